"""Matches that last a number of hands."""

import pytest

from games.pasur.rules.counting import may_make_sur
from games.rules.errors import BadOptions
from games.rules.game import Result
from games.rules.match import (
    counts_towards_length,
    match_winner,
    next_terms,
    opening_terms,
    winner_at_the_last_hand,
)
from games.rules.registry import GAMES
from games.rules.vocabulary import Outcome

HOKM = GAMES["hokm"].options_type.parse({}, 4)


@pytest.mark.parametrize(
    ("score", "tricks", "first", "winner"),
    [
        ((2, 1), [(7, 6), (0, 7), (7, 6)], 0, 0),
        ((1, 1), [(7, 5), (6, 7)], 0, 0),
        ((1, 1), [(7, 6), (5, 7)], 1, 1),
        ((1, 1), [(7, 6), (6, 7)], 2, 1),
        ((1, 1), [(7, 6), (6, 7)], 3, 0),
    ],
)
def test_points_decide_then_tricks_and_then_who_went_first(score, tricks, first, winner):
    tallies = [{"tricks": hand} for hand in tricks]
    assert winner_at_the_last_hand(score, tallies, opening_terms(4, HOKM, first)) == winner


def test_no_score_ends_the_match_or_bars_a_sur():
    assert match_winner((9, 0), HOKM) == 0
    assert match_winner((9, 0), HOKM.for_event(fixed_length=True)) is None
    pasur = GAMES["pasur"].options_type.parse({}, 2)
    assert not may_make_sur(60, pasur) and may_make_sur(60, pasur.for_event(fixed_length=True))


def test_in_duplicate_a_hand_that_is_thrown_in_counts_and_the_next_seat_goes_first():
    thrown_in, shared = Result(Outcome.REDEAL, None, (0, 0), 3), HOKM.for_event(duplicate=True)
    assert not counts_towards_length(thrown_in, HOKM) and counts_towards_length(thrown_in, shared)
    following = next_terms(opening_terms(4, shared, 3), thrown_in)
    assert (following.first, following.redeals) == (0, 0)


def test_an_events_options_are_written_only_when_on_and_are_checked():
    assert not {"fixed_length", "duplicate"} & HOKM.as_json().keys()
    shared = HOKM.for_event(duplicate=True)
    assert type(HOKM).parse(shared.as_json(), 4) == shared
    with pytest.raises(BadOptions):
        type(HOKM).parse({"duplicate": "yes"}, 4)
