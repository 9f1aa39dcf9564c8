"""Everybody meets everybody once.

Those who began together all have the same number of points to play for. So each has one bye if
their number is odd, and one in place of each opponent who withdrew before meeting them.
"""

from collections import Counter
from itertools import combinations

from common.matching import best_pairs
from tournaments.systems.event import Event, Pairing, Standing, System, numbered, ranked

# A pairing that keeps to the timetable, or gives a newcomer a match, outweighs all the others.
_DUE = 10**6


class RoundRobin(System):
    def round_count(self, event: Event) -> int:
        to_meet, byes = _opponents_to_meet(event), _byes_owed(event)
        left = max((to_meet[entry] + byes[entry] for entry in event.active), default=0)
        return len(event.rounds) + (left if len(event.active) > 1 else 0)

    def pair(self, event: Event) -> list[Pairing]:
        entries, to_meet, timetable = event.active, _opponents_to_meet(event), _timetable(event)
        if len(entries) < 2:
            return []
        weights = {}
        for (a, one), (b, other) in combinations(enumerate(entries), 2):
            if other not in event.opponents[one]:
                is_due = timetable.get(one) == other or bool(event.newcomers & {one, other})
                weights[a, b] = _DUE * is_due + to_meet[one] + to_meet[other]
        chosen = best_pairs(len(entries), weights, as_many_as_possible=not timetable)
        pairs: list[tuple[int, ...]] = [(entries[a], entries[b]) for a, b in chosen]
        free = _byes_owed(event).keys() - {entry for pair in pairs for entry in pair}
        return numbered(pairs + [(entry,) for entry in entries if entry in free])

    def standings(self, event: Event) -> list[Standing]:
        wins = event.wins
        among_equals = Counter(
            meeting.winner
            for meeting in event.meetings
            if not meeting.is_bye and len({wins[entry] for entry in meeting.entries}) == 1
        )
        entries = (entrant.id for entrant in event.entrants)
        return ranked(
            event, {one: (wins[one], among_equals[one], event.leads[one]) for one in entries}
        )


def _timetable(event: Event) -> dict[int | None, int | None]:
    """The next round's opponents by the circle method, which a late entry puts an end to."""
    if any(entrant.first_round > 1 for entrant in event.entrants):
        return {}
    fixed, *ring = [entrant.id for entrant in event.entrants] + [None] * (len(event.entrants) % 2)
    turn = len(event.rounds)
    circle = [fixed, *ring[turn:], *ring[:turn]]
    return dict(zip(circle, reversed(circle), strict=True))


def _opponents_to_meet(event: Event) -> dict[int, int]:
    active = set(event.active)
    return {entry: len(active - event.opponents[entry].keys()) - 1 for entry in active}


def _byes_owed(event: Event) -> Counter[int]:
    founders = [entrant for entrant in event.entrants if entrant.first_round == 1]
    gone = {entrant.id for entrant in event.entrants if entrant.is_withdrawn}
    due = {
        entrant.id: len(founders) % 2 + len(gone - event.opponents[entrant.id].keys())
        for entrant in founders
        if not entrant.is_withdrawn
    }
    return Counter(due) - event.byes
