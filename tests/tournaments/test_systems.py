"""Every system, on seeded events of 2 to 64 entries with withdrawals and late entries."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from tournaments.systems import SYSTEMS, duplicate, swiss
from tournaments.systems.event import Entrant, Event, Meeting

SIZES = range(2, 65)
DEALS = 3


def decide(rng, pairing):
    winner = rng.choice(pairing.entries)
    margins = [rng.choice((-2, -1, 1, 2)) for _ in range(DEALS * (len(pairing.entries) - 1))]
    lead = rng.randrange(1, 7) * (1 if winner == pairing.entries[0] else -1)
    return Meeting(
        *pairing, is_over=True, winner=winner, lead=lead * bool(margins), margins=margins
    )


def hold(name, size, *, upsets=False, planned=None, seed=0):
    """Yields the event before each round with that round's pairings, and last with none."""
    rng = random.Random(f"{name} {size} {seed}")
    planned = planned or swiss.usual_rounds(size) + 2
    event = Event([Entrant(n) for n in rng.sample(range(1, size + 1), size)], (), planned, DEALS)
    while pairings := SYSTEMS[name].pair(event):
        yield event, pairings
        entrants, played = list(event.entrants), len(event.rounds) + 1
        if upsets and played < 6 and rng.random() < 0.5:
            at = rng.randrange(len(entrants))
            entrants[at] = entrants[at]._replace(is_withdrawn=True)
        if upsets and played < 4 and name != "knockout" and rng.random() < 0.4:
            entrants.append(Entrant(len(entrants) + 1, first_round=played + 1))
        meetings = [decide(rng, pairing) for pairing in pairings]
        event = replace(event, entrants=entrants, rounds=[*event.rounds, meetings])
        assert played < 3 * size + 10, "It never ends."
    yield event, []


@cache
def history(name, size, upsets):
    return list(hold(name, size, upsets=upsets))


def ended(name, size, upsets=False):
    return history(name, size, upsets)[-1][0]


@pytest.mark.parametrize("upsets", [False, True])
@pytest.mark.parametrize("name", SYSTEMS)
def test_nobody_is_seated_twice_or_after_withdrawing_and_everybody_gets_a_place(name, upsets):
    for size in SIZES:
        for event, pairings in history(name, size, upsets):
            seated = [entry for pairing in pairings for entry in pairing.entries]
            assert len(seated) == len(set(seated))
            assert set(seated) <= set(event.active)
            assert len({pairing.position for pairing in pairings}) == len(pairings)
            assert len(event.active) > 1 or not pairings
        standings = SYSTEMS[name].standings(event)
        assert sorted(one.entry for one in standings) == sorted(one.id for one in event.entrants)
        places = [one.place for one in standings]
        assert places == sorted(places)
        assert places[0] == 1 or (name == "knockout" and standings[0].entry not in event.active)


@pytest.mark.parametrize("name", ["knockout", "round_robin", "swiss"])
def test_a_win_or_a_bye_is_one_point(name):
    for size in SIZES:
        event = ended(name, size, upsets=True)
        won = Counter(meeting.winner for meetings in event.rounds for meeting in meetings)
        assert all(one.points == won[one.entry] for one in SYSTEMS[name].standings(event))


@pytest.mark.parametrize("name", ["round_robin", "swiss", "duplicate"])
def test_a_late_entry_plays_from_the_next_round_with_no_points_for_those_missed(name):
    seen = 0
    for size in SIZES:
        for event, pairings in history(name, size, True):
            late = [
                one.id for one in event.entrants if one.first_round == len(event.rounds) + 1 > 1
            ]
            points = {one.entry: one.points for one in SYSTEMS[name].standings(event)}
            for entry in late if pairings else ():
                (own,) = (pairing for pairing in pairings if entry in pairing.entries)
                others_have_had_byes = all(event.byes[one] for one in event.active if one != entry)
                assert points[entry] == 0
                assert len(own.entries) == 2 or others_have_had_byes or size < 6
                seen += 1
    assert seen > 10


def test_a_knockout_has_byes_only_at_first_and_ends_with_a_final_and_a_match_for_third():
    for size in SIZES:
        event = ended("knockout", size)
        assert 2 ** (len(event.rounds) - 1) < size <= 2 ** len(event.rounds)
        assert sum(event.byes.values()) == 2 ** len(event.rounds) - size
        assert not any(meeting.is_bye for meetings in event.rounds[1:] for meeting in meetings)
        order = [one.entry for one in SYSTEMS["knockout"].standings(event)]
        places = [one.place for one in SYSTEMS["knockout"].standings(event)]
        assert places[:4] == [1, 2, 3, 4][:size]
        assert len(event.rounds[-1]) == (2 if size > 3 else 1)
        for first, meeting in zip((0, 2), event.rounds[-1], strict=False):
            assert meeting.winner == order[first]
            assert set(meeting.entries) == set(order[first : first + 2])


def test_in_a_knockout_only_the_winners_go_on():
    for size in SIZES:
        for event, pairings in history("knockout", size, True)[1:]:
            winners = {meeting.winner for meeting in event.rounds[-1]} & set(event.active)
            is_last = len(event.rounds) + 1 == SYSTEMS["knockout"].round_count(event)
            main = [one for one in pairings if not (is_last and one.position)]
            assert {entry for one in main for entry in one.entries} == winners or not pairings
            assert pairings or len(winners) < 2 or len(event.rounds) == (size - 1).bit_length()


def test_a_knockouts_byes_are_spread_over_the_bracket():
    first_round = ended("knockout", 12).rounds[0]
    assert [meeting.is_bye for meeting in first_round] == [True, False] * 4


def test_a_round_robin_takes_the_fewest_rounds_that_it_can():
    for size in SIZES:
        event = ended("round_robin", size)
        assert len(event.rounds) == size - 1 + size % 2
        assert all(event.byes[entry] == size % 2 for entry in event.active)
        first = history("round_robin", size, False)[0][0]
        assert SYSTEMS["round_robin"].round_count(first) == len(event.rounds)


@pytest.mark.parametrize("upsets", [False, True])
def test_in_a_round_robin_all_meet_once_and_have_as_many_points_to_play_for(upsets):
    for size in SIZES:
        event = ended("round_robin", size, upsets)
        assert all(event.opponents[one][other] == 1 for one, other in combinations(event.active, 2))
        founders = [entry for entry in event.active if entry <= size]
        chances = {event.opponents[entry].total() + event.byes[entry] for entry in founders}
        assert len(chances) <= 1


@pytest.mark.parametrize("upsets", [False, True])
def test_a_swiss_pairs_everybody_with_no_repeat_and_no_second_bye_before_a_first(upsets):
    for size in SIZES:
        for event, pairings in history("swiss", size, upsets)[:-1]:
            assert sorted(entry for one in pairings for entry in one.entries) == sorted(
                event.active
            )
            byes = [one.entries[0] for one in pairings if len(one.entries) == 1]
            assert len(byes) == len(event.active) % 2
            assert all(
                event.byes[bye] == min(event.byes[one] for one in event.active) for bye in byes
            )
            met = {frozenset(meeting.entries) for meeting in event.meetings if not meeting.is_bye}
            assert not met & {frozenset(one.entries) for one in pairings}


def every_pairing(event, entries):
    """By trying all of them. None stands for the bye."""
    if not entries:
        yield []
        return
    one, *rest = entries
    fewest = min(event.byes[entry] for entry in event.active)
    for other in rest:
        if event.byes[one] == fewest if other is None else not event.opponents[one].get(other):
            for more in every_pairing(event, [entry for entry in rest if entry != other]):
                yield [(one, other), *more]


@pytest.mark.parametrize("size", range(2, 11))
def test_a_swiss_finds_a_pairing_whenever_one_exists_and_the_closest_in_score(size):
    def gaps(event, pairs):
        below = min(event.wins[entry] for entry in event.active) - 1
        return sum((event.wins[a] - (event.wins[b] if b else below)) ** 2 for a, b in pairs)

    for seed in range(8):
        for event, pairings in hold("swiss", size, planned=30, seed=seed, upsets=seed % 2):
            entries = event.active + [None] * (len(event.active) % 2)
            possible = list(every_pairing(event, entries)) if len(event.active) > 1 else []
            assert bool(pairings) == bool(possible)
            if pairings and not event.newcomers:
                chosen = [(*one.entries, None)[:2] for one in pairings]
                assert gaps(event, chosen) == min(gaps(event, pairs) for pairs in possible)


def played(*rounds, system="swiss"):
    """Each match is written as its winner, its loser and the winner's lead."""
    meetings = [
        [Meeting(n, (won, lost), True, won, lead) for n, (won, lost, lead) in enumerate(matches)]
        for matches in rounds
    ]
    entries = sorted({entry for meeting in meetings[0] for entry in meeting.entries})
    return SYSTEMS[system].standings(Event(list(map(Entrant, entries)), meetings))


def test_a_swiss_breaks_ties_by_opponents_points_and_then_by_score_difference():
    standings = played([(1, 2, 1), (3, 4, 7), (5, 6, 1)], [(1, 3, 1), (2, 5, 1), (4, 6, 1)])
    assert [one.entry for one in standings] == [1, 3, 2, 5, 4, 6]
    assert [one.tie_breaks for one in standings[1:5]] == [(3, 6), (3, 0), (1, 0), (1, -6)]


def test_a_round_robin_breaks_a_tie_by_the_match_between_the_two():
    rounds = [(2, 1, 1), (3, 4, 1)], [(1, 3, 7), (4, 2, 1)], [(1, 4, 7), (2, 3, 1)]
    assert [one.entry for one in played(*rounds, system="round_robin")] == [2, 1, 3, 4]


def tables(*margins, **more):
    return [
        Meeting(n, (2 * n + 1, 2 * n + 2), True, margins=each, **(more if not n else {}))
        for n, each in enumerate(margins)
    ]


def test_in_duplicate_a_pair_is_scored_against_those_who_held_its_cards():
    points = duplicate.round_points(tables([2], [1], [1], [-1]), deals=1)
    assert points == {1: 1, 2: 0, 3: 0.5, 4: 0.5, 5: 0.5, 6: 0.5, 7: 0, 8: 1}


def test_in_duplicate_good_cards_earn_nothing():
    assert set(duplicate.round_points(tables([3, 3], [3, 3]), deals=2).values()) == {1}


def test_in_duplicate_giving_up_costs_the_deals_that_were_not_played():
    points = duplicate.round_points(tables([1], [-1, 1], [-1, -1], gave_up=[0]), deals=2)
    assert points == {1: 1, 2: 0.6, 3: 1.25, 4: 0.75, 5: 0.25, 6: 1.75}


def test_in_duplicate_a_deal_that_one_table_finished_goes_to_its_winner():
    assert duplicate.round_points(tables([1, -3, 0]), deals=4) == {1: 2, 2: 2}
    assert duplicate.round_points(tables([1, 1]), deals=2) == {1: 2, 2: 0}


def test_duplicate_plays_all_its_rounds_and_shares_out_one_point_a_deal_at_each_table():
    for size in SIZES:
        event = ended("duplicate", size)
        assert len(event.rounds) == event.planned_rounds
        total = sum(one.points for one in SYSTEMS["duplicate"].standings(event))
        assert total == pytest.approx(len(event.rounds) * DEALS * size / 2, abs=0.005 * size)
        assert max(event.byes.values(), default=0) <= -(-len(event.rounds) // size)
        assert size < 16 or max(max(met.values()) for met in event.opponents.values() if met) == 1
