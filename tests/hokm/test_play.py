import pytest

from tests.rules.table import cards, hokm, legal, move, play, position, refusal, take_tricks


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        pytest.param("9S KS AS 2S", 2, id="the ace is high"),
        pytest.param("9S TS 2S 3S", 1, id="the ten beats the nine"),
        pytest.param("AS 2H KS QS", 1, id="a low trump beats the ace of the suit led"),
        pytest.param("AS 2H KS 3H", 3, id="a higher trump beats a lower"),
        pytest.param("2S AD AC KD", 0, id="another suit never wins"),
        pytest.param("5H AS 4H AD", 0, id="a led trump holds"),
    ],
)
def test_who_takes_a_trick_when_hearts_are_trump(trick, winner):
    assert play(position("H", trick.split()), trick).past_tricks[-1].winner == winner


def test_the_hakem_leads_and_play_passes_to_rising_seats():
    hand = position("H", ["2S", "3S", "4S", "5S"], first=2)
    order = [play(hand, played).to_act for played in ("", "4S", "4S 5S", "4S 5S 2S")]
    assert order == [2, 3, 0, 1]


def test_the_winner_of_a_trick_leads_any_card_to_the_next():
    hand = play(position("H", ["2S 2D", "3S 3D", "4S 4D", "AS 5H 5C"]), "2S 3S 4S AS")
    assert (hand.to_act, legal(hand)) == (3, ["play 5H", "play 5C"])


def test_a_player_who_can_follow_suit_must_but_need_not_win():
    hand = play(position("H", ["9S", "AS 2S AH 3D", "4S", "5S"]), "9S")
    assert legal(hand) == ["play AS", "play 2S"]
    assert refusal(hand, 1, "play AH") == refusal(hand, 1, "play 3D") == "must_follow_suit"


def test_a_player_who_cannot_follow_may_trump_or_not():
    hand = play(position("H", ["9S", "AH 3D", "4S", "5S"]), "9S")
    assert legal(hand) == ["play AH", "play 3D"]


def test_the_suit_to_follow_is_the_one_led_even_after_a_ruff():
    assert legal(play(position("H", ["9S", "2H", "4S AH", "5S"]), "9S 2H")) == ["play 4S"]


def test_partners_tricks_count_together():
    assert take_tricks("02131").tallies() == {"tricks": (2, 3)}


def test_the_hand_ends_at_the_target_with_cards_still_unplayed():
    hands = ["AS KS QS", "2S 3S 4S", "5S 6S 7S", "8S 9S TS"]
    hand = play(position("H", hands, hand_target_tricks=2), "AS 2S 5S 8S KS 3S 6S 9S")
    assert (hand.stage, hand.to_act, legal(hand)) == ("hand_over", None, [])
    assert refusal(hand, 0, "play QS") == "wrong_stage"


def test_a_players_cards_are_shown_trumps_first_and_high_to_low():
    hand = position("D", ["2S 3D AH AS KD 9C", "", "", ""])
    assert hand.view(0).cards == cards("KD 3D AS 2S AH 9C")


@pytest.mark.parametrize(
    ("seat", "text", "code"),
    [
        (2, "play 1X", "bad_move"),
        (1, "play 2S take 9S", "bad_move"),
        (2, "trump S", "wrong_stage"),
        (2, "discard 7C", "wrong_stage"),
        (2, "keep", "wrong_stage"),
        (2, "play 7C", "not_your_turn"),
        (1, "play 7C", "card_not_held"),
        (1, "play 9S", "card_not_held"),
        (1, "play 3D", "must_follow_suit"),
    ],
)
def test_of_several_faults_in_play_the_first_code_is_given(seat, text, code):
    hand = play(position("H", ["9S", "2S 3D", "4S", "5S"]), "9S")
    assert refusal(hand, seat, text) == code


@pytest.mark.parametrize(
    ("text", "code"),
    [("trump X", "bad_move"), ("play AC", "wrong_stage"), ("trump S", "not_hakem")],
)
def test_of_several_faults_before_trump_the_first_code_is_given(text, code):
    assert refusal(hokm(), 1, text) == code


def test_a_move_leaves_the_position_before_it_as_it_was():
    before = move(hokm(), "trump H")
    assert play(before, "2S") != before
    assert before == move(hokm(), "trump H")
