from itertools import pairwise

import pytest

from games.rules.errors import BadOptions
from games.rules.match import match_winner, next_terms, score_after
from tests.rules.table import (
    HOKM,
    cards,
    hokm,
    legal,
    move,
    play,
    position,
    refusal,
    stacked,
    take_tricks,
)

LOW = "2S TH 9D 5C TC"
HIGH_TO_LOW = {"saras": "AKQJT98765432", "naras": "23456789TJQKA", "taknaras": "A23456789TJQK"}


@pytest.mark.parametrize("text", ["trump saras", "trump naras", "trump taknaras", "redeal"])
def test_a_variants_moves_do_not_exist_until_it_is_turned_on(text):
    assert refusal(hokm(LOW), 0, text) == "bad_move"


def test_the_hakem_may_name_an_order_as_well_as_a_suit():
    hand = hokm(no_trump_calls=True)
    assert legal(hand) == [f"trump {call}" for call in (*"SHDC", *HIGH_TO_LOW)]
    assert move(hand, "trump naras").stage == "play"


@pytest.mark.parametrize("order", HIGH_TO_LOW)
def test_under_an_order_each_rank_beats_the_next(order):
    for high, low in pairwise(HIGH_TO_LOW[order]):
        trick = f"{low}S {high}S"
        assert play(position(order, trick.split()), trick).past_tricks[0].winner == 1


@pytest.mark.parametrize("order", HIGH_TO_LOW)
@pytest.mark.parametrize("trick", ["8D AS 2H AC", "8C 2S AH 2D"])
def test_under_an_order_no_suit_is_trump(order, trick):
    assert play(position(order, trick.split()), trick).past_tricks[0].winner == 0


def test_under_an_order_suit_is_followed_and_a_sweep_is_still_a_kot():
    hand = position("naras", ["2S 3S", "AS KS 2H"], hand_target_tricks=2)
    assert refusal(play(hand, "2S"), 1, "play 2H") == "must_follow_suit"
    result = play(hand, "2S AS 3S KS").result
    assert (result.outcome, result.points) == ("kot", (2, 0))


def test_a_low_hand_is_shown_and_thrown_in_for_no_points_and_the_hakem_stays():
    hand = move(hokm(LOW, first=1, low_hand_redeal=True), "redeal")
    result = hand.result
    assert (result.outcome, result.points, result.next_first) == ("redeal", (0, 0), 1)
    assert set(hand.view(None).shown) == set(cards(LOW))


def test_a_low_hand_may_be_played_and_is_then_not_shown():
    hand = move(hokm(LOW, low_hand_redeal=True), "trump C")
    assert hand.view(None).shown == ()
    assert refusal(hand, 0, "redeal") == "wrong_stage"


@pytest.mark.parametrize("honour", ["JS", "QS", "KS", "AS"])
def test_one_honour_rules_out_a_redeal(honour):
    hand = hokm(f"2S 3S 4S 5S {honour}", low_hand_redeal=True)
    assert "redeal" not in legal(hand)
    assert refusal(hand, 0, "redeal") == "bad_move"


@pytest.mark.parametrize("five", [LOW, "AS KS QS JS TS"])
def test_asking_for_a_redeal_tells_another_seat_nothing_of_the_hakems_cards(five):
    assert refusal(hokm(five, low_hand_redeal=True), 2, "redeal") == "not_hakem"


def test_a_redeal_comes_at_most_twice_running_and_again_after_a_played_hand():
    hand = hokm(LOW, low_hand_redeal=True)
    for _ in range(2):
        hand = HOKM.deal(next_terms(hand.terms, move(hand, "redeal").result), stacked(LOW))
    assert refusal(hand, 0, "redeal") == "bad_move"
    while hand.result is None:
        hand = move(hand, legal(hand)[0])
    assert "redeal" in legal(HOKM.deal(next_terms(hand.terms, hand.result), stacked(LOW)))


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("winners", "options", "outcome", "points"),
    [
        ("0" * 7 + "1", {}, "kot", (2, 0)),
        ("0" * 12 + "1", {}, "kot", (2, 0)),
        ("1" * 9 + "0", {}, "hakem_kot", (0, 3)),
        ("1" + "0" * 7, {}, "normal", (1, 0)),
        ("0" * 13, {}, "baam", (7, 0)),
        ("1" * 13, {"match_target_points": 11}, "baam", (0, 11)),
        ("001", {"hand_target_tricks": 2}, "kot", (2, 0)),
        ("0" * 13, {"hand_target_tricks": 2}, "baam", (7, 0)),
    ],
)
def test_with_baam_a_sweep_goes_on_until_it_is_broken(players, winners, options, outcome, points):
    assert take_tricks(winners[:-1], players, baam=True, **options).result is None
    result = take_tricks(winners, players, baam=True, **options).result
    assert (result.outcome, result.points) == (outcome, points)


def test_the_hakem_stays_after_a_kot_though_the_losers_took_the_last_trick():
    assert take_tricks("00000001", baam=True).result.next_first == 0


def test_a_baam_wins_the_match_from_nothing():
    hand = take_tricks("1" * 13, score=(6, 0), baam=True)
    assert match_winner(score_after(hand.terms, hand.result), hand.options) == 1


def test_baam_needs_kot():
    with pytest.raises(BadOptions, match="kot_enabled"):
        hokm(baam=True, kot_enabled=False)
