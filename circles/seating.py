"""Who sits where. It is pure: people are numbers, and chance comes from the caller."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations
from random import Random
from typing import TypeAlias

from common.matching import best_pairs
from games.rules.game import side_of

Seats: TypeAlias = dict[int, int]
"""The people at one table, by seat. Bots take the rest."""

BOT = 0
FEWEST_PEOPLE = 2
# Matching takes cubic time, so a crowd is paired this many at a time.
MOST_MATCHED = 24
_NEVER_MET = 10**12


class Partners(StrEnum):
    DRAWN = "drawn"
    ROTATED = "rotated"
    CHOSEN = "chosen"


class AfterMatch(StrEnum):
    WINNERS_STAY = "winners_stay"
    SAME = "same"
    NEW_DRAW = "new_draw"


def table_count(people: int, players: int) -> int:
    """Those left over get a table when one bot completes it, or when there is no other."""
    full, left_over = divmod(people, players)
    return full + (left_over >= FEWEST_PEOPLE and (left_over == players - 1 or not full))


def pairs_at(seats: Mapping[int, int], players: int) -> list[frozenset[int]]:
    """Those whom a rotation keeps apart next time: partners, or in a game for two, opponents."""
    together = {4: [(0, 2), (1, 3)], 2: [(0, 1)]}.get(players, [])
    return [frozenset(seats.get(seat, BOT) for seat in pair) for pair in together]


@dataclass(frozen=True)
class Seating:
    players: int
    partners: Partners
    chance: Random
    chosen: Mapping[int, int] = field(default_factory=dict)
    met: Counter[frozenset[int]] = field(default_factory=Counter)
    """How often each pair has lately been together."""

    def seat(self, queue: Sequence[int]) -> list[Seats]:
        """Fill tables from the front of the queue. Whoever is left is the bench."""
        room = table_count(len(queue), self.players) * self.players
        order = self._in_pairs([*queue[:room], *[BOT] * (room - len(queue))])
        numbers = (0, 2, 1, 3) if self.players == 4 else range(self.players)
        tables = (order[start : start + self.players] for start in range(0, room, self.players))
        return [
            {seat: person for seat, person in zip(numbers, table, strict=True) if person != BOT}
            for table in tables
        ]

    def go_on(
        self, rule: AfterMatch, played: Seats, winner: int, bench: Sequence[int]
    ) -> list[Seats]:
        """`played` has those who can play again, in the order in which they would be missed."""
        if rule is AfterMatch.NEW_DRAW:
            return self.seat([*bench, *played.values()])
        seats = {
            seat: person
            for seat, person in played.items()
            if rule is AfterMatch.SAME or side_of(seat, self.players) == winner
        }
        queue = [*bench, *(person for person in played.values() if person not in seats.values())]
        empty = [seat for seat in range(self.players) if seat not in seats]
        seats |= dict(zip(empty, queue, strict=False))
        if len(seats) < FEWEST_PEOPLE:
            return []
        if rule is AfterMatch.SAME and self.partners is Partners.ROTATED:
            return self.seat(list(seats.values()))
        return [seats]

    def _in_pairs(self, people: list[int]) -> list[int]:
        """The same people in an order in which each two belong together."""
        self.chance.shuffle(people)
        if self.players % 2 or self.partners is Partners.DRAWN:
            return people
        if self.partners is Partners.CHOSEN:
            pairs = [(one, self.chosen[one]) for one in people if self.chosen.get(one) in people]
            paired = [person for pair in pairs if pair[0] < pair[1] for person in pair]
            return paired + [person for person in people if person not in paired]
        groups = (people[at : at + MOST_MATCHED] for at in range(0, len(people), MOST_MATCHED))
        return [person for group in groups for person in self._least_met(group)]

    def _least_met(self, people: list[int]) -> list[int]:
        weights = {}
        for one, other in combinations(range(len(people)), 2):
            times = self.met[frozenset((people[one], people[other]))]
            # Meeting for the first time counts for more than any later evening out.
            weights[one, other] = _NEVER_MET // (1 + times) ** 2
        pairs = best_pairs(len(people), weights)
        return [people[place] for pair in pairs for place in pair]
