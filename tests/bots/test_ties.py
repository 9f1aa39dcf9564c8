"""In Hokm for three, a tie for most tricks gives the hand to the third seat. Hearts are trumps."""

from dataclasses import replace
from itertools import product

import pytest

from games.bots import choose
from games.bots.hokm.reading import Reading
from tests.rules.table import hokm, play, position

searching = pytest.mark.parametrize("level", ["strong", "expert"])
# Fifteen tricks, each with its winning card first. They leave A K Q 4 3 2 of spades.
TRICKS = [
    *("JS TS 9S", "8S 7S 6S", "AC KC QC", "JC TC 9C", "8C 7C 6C", "5C 4C 3C"),
    *("AD KD QD", "JD TD 9D", "8D 7D 6D", "5D 4D 3D"),
    *("AH KH QH", "JH TH 9H", "8H 7H 6H", "5H 4H 3H", "2H 2D 5S"),
]


def with_two_tricks_left(winners, last_cards):
    """The fifteen tricks go to these seats. The last two must go to the same one."""
    hands, played, leader = [it.split() for it in last_cards], [], 0
    for trick, winner in zip(TRICKS, map(int, winners), strict=True):
        by_seat = {(winner + step) % 3: card for step, card in enumerate(trick.split())}
        played += [by_seat[(leader + step) % 3] for step in range(3)]
        for seat, card in by_seat.items():
            hands[seat].append(card)
        leader = winner
    return play(position("H", [" ".join(it) for it in hands]), " ".join(played))


def choices(level, state):
    return {choose(level, state.view(state.to_act), seed).card for seed in range(8)}


@searching
def test_it_throws_its_king_under_the_ace_to_stay_on_five_tricks(level):
    state = play(with_two_tricks_left("020202020221111", ["KS 2S", "AS QS", "4S 3S"]), "AS 3S")
    assert state.view(0).tricks == (5, 4, 6)
    assert choices(level, state) == {"KS"}
    assert play(state, "KS QS 4S 2S").result.winner == 0
    assert play(state, "2S QS 4S KS").result.winner == 1


@searching
def test_it_keeps_its_king_when_that_is_the_seventh_trick(level):
    state = play(with_two_tricks_left("020202020201111", ["KS 2S", "AS QS", "4S 3S"]), "AS 3S")
    assert state.view(0).tricks == (6, 4, 5)
    assert choices(level, state) == {"2S"}


def test_a_tie_is_thought_possible_exactly_where_some_ending_gives_one():
    level_finishes = [(5, 6, 6), (3, 7, 7), (1, 8, 8)]
    for tricks in product(range(9), repeat=3):
        view = replace(hokm(players=3).view(0), tricks=tricks)
        reachable = any(all(map(int.__le__, tricks, finish)) for finish in level_finishes)
        assert Reading(view).can_win_by_a_tie == reachable, tricks
