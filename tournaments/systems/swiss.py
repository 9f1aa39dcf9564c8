"""A set number of rounds, in which entries meet others of their own score."""

from collections.abc import Mapping
from itertools import combinations

from common.matching import best_pairs
from tournaments.systems.event import Event, Pairing, Standing, System, numbered, ranked

# Each of these outweighs any sum of what comes after it.
_A_PAIRING, _A_REPEAT, _A_NEWCOMERS_BYE = 10**18, 10**16, 10**14


class Swiss(System):
    def pair(self, event: Event) -> list[Pairing]:
        return pair_by_score(event, event.wins, allows_repeats=False)

    def standings(self, event: Event) -> list[Standing]:
        wins, entries = event.wins, (entrant.id for entrant in event.entrants)
        figures = {
            one: (wins[one], sum(wins[other] for other in event.opponents[one]), event.leads[one])
            for one in entries
        }
        return ranked(event, figures)


def usual_rounds(entries: int) -> int:
    """Enough to leave at most one entry unbeaten."""
    return max(1, entries - 1).bit_length()


def most_rounds(entries: int) -> int:
    """After these, everybody has met everybody."""
    return entries - 1 + entries % 2


def pair_by_score(
    event: Event, scores: Mapping[int, int], *, allows_repeats: bool
) -> list[Pairing]:
    """Of all the ways to pair everybody, the one with the least sum of squared gaps in score."""
    entries = sorted(event.active, key=lambda entry: -scores[entry])
    if len(entries) < 2 or len(event.rounds) >= event.planned_rounds:
        return []
    weights = {}
    for (a, one), (b, other) in combinations(enumerate(entries), 2):
        times = event.opponents[one].get(other, 0)
        if allows_repeats or not times:
            weights[a, b] = _A_PAIRING - _A_REPEAT * times - (scores[one] - scores[other]) ** 2
    if len(entries) % 2:
        # The bye is one more opponent, whose score is below everybody's.
        fewest, below = min(event.byes[entry] for entry in entries), scores[entries[-1]] - 1
        for a, entry in enumerate(entries):
            if event.byes[entry] == fewest:
                cost = _A_NEWCOMERS_BYE * (entry in event.newcomers) + (scores[entry] - below) ** 2
                weights[a, len(entries)] = _A_PAIRING - cost
    count = len(entries) + len(entries) % 2
    pairs = best_pairs(count, weights)
    if 2 * len(pairs) < count:
        return []
    return numbered([tuple(entries[at] for at in pair if at < len(entries)) for pair in pairs])
