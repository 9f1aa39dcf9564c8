"""Pasur's surs, the count and the match."""

from dataclasses import replace
from itertools import pairwise

import pytest

from games.pasur.rules.counting import count_hand
from games.pasur.rules.options import PasurOptions
from games.rules.errors import BadOptions
from games.rules.match import match_winner
from tests.rules.table import cards, move, pasur, random_match, refusal

SEVEN_CLUBS = "3C 4C 5C 6C 7C 8C 9C"


def surs_after_clearing(players=2, **situation):
    hand = pasur("4S", ["7H", "9C", "9D", "9H"][:players], **situation)
    return move(hand, "play 7H take 4S").surs


def points(*piles, surs=None, **options):
    counts = count_hand(
        tuple(map(cards, piles)), surs or (0,) * len(piles), PasurOptions(**options)
    )
    return [count.points for count in counts]


def test_a_capture_that_empties_the_pool_is_a_sur():
    assert surs_after_clearing() == (1, 0)
    assert move(pasur("KS", ["KH", "9C"]), "play KH take KS").surs == (1, 0)


def test_a_capture_that_leaves_a_card_is_no_sur():
    assert move(pasur("4S KD", ["7H", "9C"]), "play 7H take 4S").surs == (0, 0)


def test_a_jack_makes_no_sur():
    assert move(pasur("4S", ["JH", "9C"]), "play JH take 4S").surs == (0, 0)


def test_there_is_no_sur_in_the_last_deal():
    assert surs_after_clearing(last_deal=True) == (0, 0)


def test_the_last_card_before_the_last_deal_still_makes_a_sur():
    hand = move(pasur("", ["4S", "7H"]), "play 4S", "play 7H take 4S")
    assert (hand.surs, hand.stock) == ((0, 1), ())


@pytest.mark.parametrize(
    ("score", "target", "surs"),
    [((49, 61), 62, (1, 0)), ((50, 0), 62, (0, 0)), ((8, 0), 21, (1, 0)), ((9, 0), 21, (0, 0))],
)
def test_a_side_within_twelve_of_the_target_makes_no_sur(score, target, surs):
    assert surs_after_clearing(score=score, match_target_points=target) == surs


@pytest.mark.parametrize("players", [2, 4])
def test_a_sur_cancels_one_of_the_other_sides(players):
    assert surs_after_clearing(players, surs=(0, 2)) == (0, 1)
    assert surs_after_clearing(players, surs=(1, 0)) == (2, 0)


def test_a_sur_that_does_not_count_cancels_nothing():
    assert surs_after_clearing(surs=(0, 1), score=(50, 0)) == (0, 1)


def test_surs_stand_side_by_side_with_three_players_or_with_cancelling_off():
    assert surs_after_clearing(3, surs=(0, 1, 1)) == (1, 1, 1)
    assert surs_after_clearing(surs=(0, 1), surs_cancel=False) == (1, 1)


def test_after_the_last_card_the_pool_goes_to_the_last_to_capture_and_is_no_sur():
    hand = pasur("4C 2C", ["7H", "AS"], last_deal=True)
    hand = move(replace(hand, last_taker=1), "play 7H take 4C", "play AS")
    assert hand.piles == (cards("7H 4C 2C AS"), ())
    assert (hand.pool, hand.surs, hand.result.points) == ((), (0, 0), (10, 0))
    assert refusal(hand, 0, "play 7H") == "wrong_stage"


@pytest.mark.parametrize(
    ("pile", "worth"),
    [("AS AH AD AC", 4), ("JS JH JD JC", 4), ("2C", 2), ("TD", 3), ("2D TC KS QH 7D", 0)],
)
def test_what_cards_are_worth_and_seven_for_most_clubs(pile, worth):
    assert points(pile, SEVEN_CLUBS) == [worth, 7]


def test_when_two_of_three_tie_for_most_clubs_the_third_gets_the_seven():
    assert points("3C 4C", "5C", "6C 7C") == [0, 7, 0]
    assert points("3C", "4C", "5C 6C 7C") == [0, 0, 7]


@pytest.mark.parametrize(
    ("options", "worth"), [({}, 10), ({"sur_points": 0}, 0), ({"sur_points": 10}, 20)]
)
def test_each_sur_left_standing_adds_its_points(options, worth):
    assert points("", SEVEN_CLUBS, surs=(2, 0), **options) == [worth, 7]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_hand_is_worth_twenty_with_its_surs_aside(players):
    _, histories = random_match("pasur", players, {"match_target_points": 200}, seed=20)
    ends = [states[-1] for states in histories]
    assert {sum(end.result.points) - 5 * sum(end.surs) for end in ends} == {20}
    assert any(any(end.surs) for end in ends)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_lead_passes_to_the_next_seat_each_hand(players):
    record, _ = random_match("pasur", players, {}, seed=1)
    assert {(b.first - a.first) % players for a, b in pairwise(record.hands)} == {1}


@pytest.mark.parametrize(
    ("score", "winner"),
    [((61, 60), None), ((62, 61), 0), ((63, 70), 1), ((65, 65), None), ((64, 30, 64), None)],
)
def test_the_match_ends_when_a_side_has_the_target_and_leads_alone(score, winner):
    assert match_winner(score, PasurOptions()) == winner


def test_the_default_house_rules():
    assert PasurOptions.parse({}, 2) == PasurOptions(62, sur_points=5, surs_cancel=True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("match_target_points", 20),
        ("match_target_points", 201),
        ("sur_points", -1),
        ("sur_points", 11),
        ("surs_cancel", 0),
        ("kot_enabled", True),
    ],
)
def test_any_other_option_is_refused_by_name(name, value):
    with pytest.raises(BadOptions, match=name):
        PasurOptions.parse({name: value}, 2)
