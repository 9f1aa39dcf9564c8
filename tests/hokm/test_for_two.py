from tests.rules.table import cards, hokm, legal, move, refusal, take_tricks

TOP = "AS KS 2D 3D 4D  AH KH QH 2C 3C  QS 5C  6C JH"
DISCARDS = [f"discard {card}" for card in cards("2D 3D 4D 2C 3C")]


def after(*moves):
    """Seat 1 is the Hakem."""
    return move(hokm(TOP, players=2, first=1), *moves)


def drawing(*moves):
    return after("trump S", *DISCARDS, *moves)


def test_the_other_seat_gets_five_only_once_trump_is_named():
    assert after().hands == ((), cards("AS KS 2D 3D 4D"))
    assert after("trump S").hands == (cards("AH KH QH 2C 3C"), cards("AS KS 2D 3D 4D"))


def test_the_hakem_discards_three_and_then_the_other_seat_two():
    steps = [after("trump S", *DISCARDS[:done]) for done in range(6)]
    assert [step.to_act for step in steps] == [1, 1, 1, 0, 0, 1]
    assert [step.stage for step in steps] == ["discard"] * 5 + ["draw"]


def test_a_discard_is_ones_own_card_on_ones_own_turn():
    hand = after("trump S", "discard 2D")
    assert refusal(hand, 0, "discard 2C") == "not_your_turn"
    assert refusal(hand, 1, "discard 2C") == refusal(hand, 1, "discard 2D") == "card_not_held"
    assert refusal(hand, 1, "keep") == refusal(hand, 1, "play AS") == "wrong_stage"


def test_only_the_player_sees_the_first_card_and_nobody_yet_the_second():
    hand = drawing()
    assert legal(hand) == ["keep", "pass"]
    assert [hand.view(seat).offered for seat in (1, 0, None)] == ["QS", None, None]
    assert "5C" not in hand.view(1).seen


def test_keep_takes_the_first_card_and_shows_the_second_as_it_is_thrown():
    view = drawing("keep").view(1)
    assert (view.cards, view.draws[-1].thrown) == (cards("AS KS QS"), "5C")


def test_pass_throws_the_first_card_and_the_second_must_be_taken():
    view = drawing("keep", "pass").view(0)
    assert (view.cards, view.draws[-1].thrown) == (cards("AH KH QH JH"), "6C")


def test_the_seats_draw_in_turn_and_nothing_else_is_possible():
    hand = drawing("keep")
    assert refusal(hand, 1, "keep") == "not_your_turn"
    assert refusal(hand, 0, "discard AH") == refusal(hand, 0, "play AH") == "wrong_stage"


def test_keeping_or_passing_is_public_but_the_cards_are_not():
    hand = drawing("keep", "pass")
    assert [hand.view(seat).kept for seat in (0, 1, None)] == [(True, False)] * 3
    assert hand.view(None).seen == set()
    assert hand.view(0).seen == set(cards("AH KH QH 2C 3C 6C JH"))


def test_after_21_turns_each_holds_thirteen_and_the_hakem_leads():
    assert drawing(*["keep"] * 20).stage == "draw"
    hand = drawing(*["keep"] * 21)
    assert (hand.stage, hand.view(None).counts, hand.to_act) == ("play", (13, 13), 1)


def test_the_hand_is_scored_as_for_four():
    result = take_tricks("0" * 7, players=2, first=1).result
    assert (result.outcome, result.points, result.next_first) == ("hakem_kot", (3, 0), 0)
