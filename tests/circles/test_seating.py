"""The pure part: who sits where."""

import random
from collections import Counter
from itertools import combinations

import pytest

from circles.seating import AfterMatch, Partners, Seating, pairs_at


def seating(partners=Partners.DRAWN, players=4, seed=0, **more):
    return Seating(players, partners, random.Random(seed), **more)


def people(count):
    return list(range(1, count + 1))


@pytest.mark.parametrize(
    ("players", "here", "sizes"),
    [
        (4, 9, [4, 4]),
        (4, 5, [4]),
        (4, 3, [3]),
        (4, 7, [3, 4]),
        (4, 6, [4]),
        (4, 2, [2]),
        (4, 1, []),
        (3, 5, [2, 3]),
        (3, 4, [3]),
        (2, 5, [2, 2]),
    ],
)
@pytest.mark.parametrize("partners", Partners)
def test_tables_are_filled_from_the_front_of_the_queue(players, here, sizes, partners):
    tables = seating(partners, players).seat(people(here))
    assert sorted(map(len, tables)) == sizes
    assert sorted(person for table in tables for person in table.values()) == people(sum(sizes))


@pytest.mark.parametrize("seed", range(20))
def test_chosen_partners_sit_opposite_and_jump_no_queue(seed):
    chosen = {1: 5, 5: 1, 2: 7, 7: 2, 3: 9, 9: 3}
    tables = seating(Partners.CHOSEN, seed=seed, chosen=chosen).seat(people(9))
    pairs = [pair for table in tables for pair in pairs_at(table, 4)]
    assert {1, 5} in pairs and {2, 7} in pairs
    assert set().union(*pairs) == set(people(8))


@pytest.mark.parametrize(("here", "rounds"), [(4, 3), (5, 9), (8, 9), (9, 14)])
@pytest.mark.parametrize("seed", range(5))
def test_a_rotation_lets_everybody_play_with_everybody(here, rounds, seed):
    met, queue, rng = Counter(), people(here), random.Random(seed)
    for _ in range(rounds):
        tables = Seating(4, Partners.ROTATED, rng, met=met).seat(queue)
        met.update(pair for table in tables for pair in pairs_at(table, 4))
        queue = queue[4 * len(tables) :] + queue[: 4 * len(tables)]
    assert set(met) == set(map(frozenset, combinations(people(here), 2)))


PLAYED = {0: 1, 1: 2, 2: 3, 3: 4}


@pytest.mark.parametrize(
    ("rule", "played", "bench", "expected"),
    [
        (AfterMatch.WINNERS_STAY, PLAYED, [5, 6, 7], {0: 1, 2: 3, 1: 5, 3: 6}),
        (AfterMatch.WINNERS_STAY, PLAYED, [5], {0: 1, 2: 3, 1: 5, 3: 2}),
        (AfterMatch.WINNERS_STAY, PLAYED, [], PLAYED),
        (AfterMatch.WINNERS_STAY, {1: 2, 2: 3, 3: 4}, [5], {2: 3, 0: 5, 1: 2, 3: 4}),
        (AfterMatch.SAME, PLAYED, [5], PLAYED),
        (AfterMatch.SAME, {0: 1, 1: 2, 3: 4}, [5, 6], {0: 1, 1: 2, 2: 5, 3: 4}),
        (AfterMatch.SAME, {0: 1, 3: 4}, [], {0: 1, 3: 4}),
    ],
)
def test_a_table_goes_on_by_its_rule(rule, played, bench, expected):
    assert seating().go_on(rule, played, 0, bench) == [expected]


def test_a_new_draw_takes_the_bench_first_and_may_open_more_tables():
    (table,) = seating().go_on(AfterMatch.NEW_DRAW, PLAYED, 0, [5, 6])
    assert sorted(table.values()) == [1, 2, 5, 6]
    assert len(seating().go_on(AfterMatch.NEW_DRAW, PLAYED, 0, [5, 6, 7, 8])) == 2


@pytest.mark.parametrize("rule", AfterMatch)
def test_nobody_is_dealt_in_alone_with_bots(rule):
    assert seating().go_on(rule, {0: 1}, 0, []) == []
