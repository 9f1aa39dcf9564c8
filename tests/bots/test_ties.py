"""In Hokm for three, a tie for most tricks gives the hand to the third seat. Hearts are trumps."""

from dataclasses import replace
from itertools import product

import pytest

from games.bots import choose
from games.bots.engine import engine_for
from games.hokm.bots.reading import Reading
from tests.rules.table import hokm, play, position

searching = pytest.mark.parametrize("level", ["strong", "expert"])
# Each trick has its winning card first. All fifteen leave A K Q J T 2 of spades.
TRICKS = [
    *("8S 7S 6S", "5S 4S 3S", "AC KC QC", "JC TC 9C", "8C 7C 6C", "5C 4C 3C"),
    *("AD KD QD", "JD TD 9D", "8D 7D 6D", "5D 4D 3D"),
    *("AH KH QH", "JH TH 9H", "8H 7H 6H", "5H 4H 3H", "2H 2D 9S"),
]


def after_tricks(winners, cards_left):
    """The first of `TRICKS` have gone to these seats."""
    hands, played, leader = [hand.split() for hand in cards_left], [], 0
    for trick, winner in zip(TRICKS, map(int, winners), strict=False):
        by_seat = {(winner + step) % 3: card for step, card in enumerate(trick.split())}
        played += [by_seat[(leader + step) % 3] for step in range(3)]
        for seat, card in by_seat.items():
            hands[seat].append(card)
        leader = winner
    return play(position("H", [" ".join(hand) for hand in hands]), " ".join(played))


def choices(level, state):
    return {choose(level, state.view(state.to_act), seed).card for seed in range(8)}


@searching
def test_it_throws_its_king_under_the_ace_to_stay_on_five_tricks(level):
    state = play(after_tricks("020202020221111", ["KS 2S", "AS QS", "JS TS"]), "AS TS")
    assert state.view(0).tricks == (5, 4, 6)
    assert play(state, "KS QS JS 2S").result.winner == 0
    assert play(state, "2S QS JS KS").result.winner == 1
    assert choices(level, state) == {"KS"}


@searching
def test_it_keeps_its_king_to_come_to_five_tricks(level):
    state = play(after_tricks("020202022211111", ["KS 2S", "AS QS", "JS TS"]), "AS TS")
    assert state.view(0).tricks == (4, 5, 6)
    assert len(engine_for("hokm").candidates(state.view(0))) == 2
    assert choices(level, state) == {"2S"}


@searching
def test_it_throws_a_winner_that_it_cannot_lead_and_keeps_its_king_guarded(level):
    state = play(after_tricks("02020000011111", ["KS 2S 2D", "2H AS QS", "JS TS 9S"]), "2H 9S")
    assert state.view(0).tricks == (7, 5, 2)
    assert play(state, "2D AS TS 2S QS JS KS").result.winner == 0
    assert play(state, "2S AS TS KS QS JS 2D").result.winner == 1
    assert choices(level, state) == {"2D"}


def test_a_tie_is_thought_possible_exactly_where_some_ending_gives_one():
    level_finishes = [(5, 6, 6), (3, 7, 7), (1, 8, 8)]
    for tricks in product(range(9), repeat=3):
        view = replace(hokm(players=3).view(0), tricks=tricks)
        reachable = any(all(map(int.__le__, tricks, finish)) for finish in level_finishes)
        assert Reading(view).can_win_by_a_tie == reachable, tricks
