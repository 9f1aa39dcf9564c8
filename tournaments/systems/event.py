"""An event as the systems see it. Entries are numbers."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Entrant(NamedTuple):
    id: int
    first_round: int = 1
    is_withdrawn: bool = False


class Pairing(NamedTuple):
    position: int
    """From 0. In a knockout it is the place in the bracket."""
    entries: tuple[int, ...]
    """By side. A bye has one."""


@dataclass(frozen=True, slots=True)
class Meeting:
    """A pairing, and what has come of it."""

    position: int
    entries: tuple[int, ...]
    is_over: bool = False
    winner: int | None = None
    """None also for a match that both sides forfeited."""
    lead: int = 0
    """Side 0's points at the table, less side 1's."""
    margins: Sequence[int] = ()
    """In duplicate, side 0's lead on each deal that the table finished."""
    gave_up: Sequence[int] = ()
    """The sides that resigned or forfeited."""
    awarded: Sequence[float] | None = None
    """In duplicate, by side, the points that the organiser has put in place of the deals'."""

    @property
    def is_bye(self) -> bool:
        return len(self.entries) == 1


class Standing(NamedTuple):
    entry: int
    place: int
    points: float
    tie_breaks: tuple[float, ...] = ()


@dataclass(frozen=True)
class Event:
    entrants: Sequence[Entrant]
    """In the order of the lot."""
    rounds: Sequence[Sequence[Meeting]] = ()
    planned_rounds: int = 0
    deals: int = 0
    """In each round of duplicate."""

    @property
    def meetings(self) -> Iterator[Meeting]:
        return (meeting for meetings in self.rounds for meeting in meetings)

    @cached_property
    def active(self) -> list[int]:
        return [entrant.id for entrant in self.entrants if not entrant.is_withdrawn]

    @cached_property
    def wins(self) -> Counter[int]:
        """A bye is one."""
        return Counter(meeting.winner for meeting in self.meetings if meeting.winner is not None)

    @cached_property
    def byes(self) -> Counter[int]:
        return Counter(meeting.entries[0] for meeting in self.meetings if meeting.is_bye)

    @cached_property
    def opponents(self) -> Mapping[int, Counter[int]]:
        met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for one, other in (meeting.entries for meeting in self.meetings if not meeting.is_bye):
            met[one][other] += 1
            met[other][one] += 1
        return met

    @cached_property
    def leads(self) -> Counter[int]:
        """All the points that each entry scored at its tables, less those scored against it."""
        leads: Counter[int] = Counter()
        for meeting in self.meetings:
            leads.update(dict(zip(meeting.entries, (meeting.lead, -meeting.lead), strict=False)))
        return leads

    @cached_property
    def newcomers(self) -> set[int]:
        """The late entries whose first round is the next."""
        return {one.id for one in self.entrants if one.first_round > max(1, len(self.rounds))}


class System(ABC):
    @abstractmethod
    def pair(self, event: Event) -> list[Pairing]:
        """The next round, once every match so far is over. With no pairings, the event is."""

    @abstractmethod
    def standings(self, event: Event) -> list[Standing]:
        """The best first."""

    def round_count(self, event: Event) -> int:
        """How many rounds it will take in all, as things stand."""
        return event.planned_rounds


def numbered(groups: Sequence[tuple[int, ...]]) -> list[Pairing]:
    """The byes come last."""
    return [Pairing(*one) for one in enumerate(sorted(groups, key=len, reverse=True))]


def ranked(
    event: Event, figures: Mapping[int, tuple[float, ...]], *, shares_places: bool = False
) -> list[Standing]:
    """By points and then by tie-breaks. Those who withdrew come last, and the lot decides a tie."""
    merit = {one.id: (not one.is_withdrawn, *figures[one.id]) for one in event.entrants}
    order = sorted(merit, key=merit.__getitem__, reverse=True)
    places = shared_places(merit) if shares_places else {one: n for n, one in enumerate(order, 1)}
    return [Standing(one, places[one], figures[one][0], figures[one][1:]) for one in order]


def shared_places(merit: Mapping[int, tuple[float, ...]]) -> dict[int, int]:
    first_with: dict[tuple[float, ...], int] = {}
    for place, value in enumerate(sorted(merit.values(), reverse=True), 1):
        first_with.setdefault(value, place)
    return {entry: first_with[value] for entry, value in merit.items()}
