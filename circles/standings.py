"""What a season's matches of one game add up to. It knows members by their ids alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple, TypeAlias

from circles import ratings
from circles.ratings import Skill

Who: TypeAlias = tuple[int, ...]
"""One member, or a pair with the lower id first."""

MOST_NEEDED_FOR_A_PLACE = 5
MOST_MOMENTS = 48


class Part(NamedTuple):
    """One player of one match. With no member and no bot's level, it is a visitor."""

    seat: int
    side: int
    member: int | None
    bot_level: str = ""
    has_left: bool = False
    counts: bool = True


class Played(NamedTuple):
    at: float
    winner: int
    feats: Sequence[int]
    """By side."""
    parts: Sequence[Part]

    def entrants(self) -> dict[Who, int]:
        """The side of each member and each pair for whom the match counts."""
        counted = sorted((part.member, part) for part in self.parts if part.member and part.counts)
        sides: dict[Who, int] = {(member,): part.side for member, part in counted}
        for (one, first), (other, second) in combinations(counted, 2):
            if first.side == second.side and first.seat != second.seat:
                sides[one, other] = first.side
        return sides


class Record(NamedTuple):
    matches: int = 0
    won: int = 0
    given: int = 0
    taken: int = 0
    streak: int = 0
    """The wins running, or below zero, the losses."""
    best_streak: int = 0

    @property
    def lost(self) -> int:
        return self.matches - self.won

    def after(self, match: Played, side: int) -> "Record":
        has_won, given = side == match.winner, match.feats[side]
        streak = max(self.streak, 0) + 1 if has_won else min(self.streak, 0) - 1
        return Record(
            matches=self.matches + 1,
            won=self.won + has_won,
            given=self.given + given,
            taken=self.taken + sum(match.feats) - given,
            streak=streak,
            best_streak=max(self.best_streak, streak),
        )


class Moment(NamedTuple):
    matches: int
    at: float
    ratings: Mapping[int, int]


class Row(NamedTuple):
    who: Who
    record: Record
    rating: int | None = None
    place: int | None = None


@dataclass(slots=True)
class Standings:
    matches: int = 0
    last_at: float = 0
    skills: dict[int, Skill] = field(default_factory=dict)
    people: dict[Who, Record] = field(default_factory=dict)
    pairs: dict[Who, Record] = field(default_factory=dict)
    moments: list[Moment] = field(default_factory=list)
    """Evenly spread, and thinned as the season grows."""

    def add(self, match: Played) -> None:
        self.matches, self.last_at = self.matches + 1, match.at
        for who, side in match.entrants().items():
            records = self.people if len(who) == 1 else self.pairs
            records[who] = records.get(who, Record()).after(match, side)
        self._rate(match)
        if self.matches == 1:
            self.moments = [Moment(0, match.at, {})]
        stride = 1 << ((self.matches - 1) // MOST_MOMENTS).bit_length()
        if self.matches % stride == 0:
            kept = (moment for moment in self.moments if moment.matches % stride == 0)
            self.moments = [*kept, self.now]

    def _rate(self, match: Played) -> None:
        seats = {part.seat: self._skill(part) for part in match.parts if not part.has_left}
        rated = ratings.after_match(seats, match.winner)
        for part in match.parts:
            if part.member and part.counts and part.has_left:
                had_they_stayed = seats | {part.seat: self._skill(part)}
                skill = ratings.after_match(had_they_stayed, match.winner)[part.seat]
                self.skills[part.member] = skill
            elif part.member and part.counts:
                self.skills[part.member] = rated[part.seat]

    def _skill(self, part: Part) -> Skill:
        if part.bot_level:
            return ratings.of_bot(part.bot_level)
        return self.skills.get(part.member or 0, Skill())

    @property
    def now(self) -> Moment:
        shown = {member: round(skill.mu) for member, skill in self.skills.items()}
        return Moment(self.matches, self.last_at, shown)

    @property
    def needed_for_a_place(self) -> int:
        """So that one lucky match wins no season, and yet a first evening has its leader."""
        most = max((record.matches for record in self.people.values()), default=0)
        return min(MOST_NEEDED_FOR_A_PLACE, (most + 1) // 2)

    def by_person(self) -> list[Row]:
        shown, needed = self.now.ratings, self.needed_for_a_place
        rows = [Row(who, record, shown[who[0]]) for who, record in self.people.items()]
        rows.sort(key=lambda row: (-shown[row.who[0]], -row.record.won, row.who))
        placed = _placed((row for row in rows if row.record.matches >= needed), lambda r: r.rating)
        return placed + [row for row in rows if row.record.matches < needed]

    def by_pair(self) -> list[Row]:
        rows = [Row(who, record) for who, record in self.pairs.items()]
        rows.sort(key=lambda row: (-row.record.won, row.record.matches, row.who))
        return _placed(rows, lambda row: (row.record.won, row.record.matches))


def _placed(rows: Iterable[Row], merit: Callable[[Row], object]) -> list[Row]:
    """Those who are level share a place."""
    places: dict[object, int] = {}
    return [
        row._replace(place=places.setdefault(merit(row), number))
        for number, row in enumerate(rows, 1)
    ]


def head_to_head(who: Who, matches: Iterable[Played]) -> list[Row]:
    """A person against each person, or a pair against each pair, the most often met first."""
    records: defaultdict[Who, Record] = defaultdict(Record)
    for match in matches:
        sides = match.entrants()
        own = sides.get(who)
        for other, side in sides.items():
            # Of three players, the two who lost have settled nothing between them.
            if own not in (None, side) and len(other) == len(who) and match.winner in (own, side):
                records[other] = records[other].after(match, sides[who])
    rows = [Row(other, record) for other, record in records.items()]
    return sorted(rows, key=lambda row: (-row.record.matches, row.who))
