"""The totals, read back. Nothing here touches a table, a hand or a user."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, TypedDict

from django.db.models import Sum

from games.models import Total
from games.models.stats import ALL_TIME
from games.rules.registry import GAMES
from games.services.stats.counting import catch_up
from games.services.stats.events import RESIGNED, VERSION, Kind


class Sums(NamedTuple):
    """A `Total`, over some days."""

    kind: str
    game: str
    players: int
    outcome: str
    trump: str
    events: int
    length: int
    seconds: int
    people: int
    bots: int
    decided: int
    won_by_first: int


@dataclass(frozen=True, slots=True)
class Totals:
    rows: tuple[Sums, ...]

    def of(self, **wanted: object) -> "Totals":
        rows: Iterable[Sums] = self.rows
        for name, value in wanted.items():
            rows = [row for row in rows if getattr(row, name) == value]
        return Totals(tuple(rows))

    def sum(self, name: str = "events") -> int:
        return sum(getattr(row, name) for row in self.rows)

    def by(self, name: str) -> Counter[Any]:
        counts: Counter[Any] = Counter()
        for row in self.rows:
            counts[getattr(row, name)] += row.events
        return counts


class Length(TypedDict):
    hands_in_finished_matches: int
    seconds_in_finished_matches: int
    moves_in_hands: int
    seconds_in_hands: int


class Summary(TypedDict):
    started: int
    finished: int
    resigned: int
    abandoned: int
    hands: int
    outcomes: dict[str, int]
    length: Length
    people: int
    bots: int


class SizeSummary(Summary):
    players: int


class GameSummary(Summary):
    game: str
    by_players: list[SizeSummary]


class Telemetry(TypedDict):
    version: int
    games: list[GameSummary]


def totals(since: date | None = None) -> Totals:
    """Everything from this day on, or for all time."""
    catch_up()
    rows = Total.objects.filter(day__gte=since) if since else Total.objects.filter(day=ALL_TIME)
    summed = rows.values_list(*Total.KEY[1:]).annotate(*(Sum(name) for name in Total.SUMS))
    return Totals(tuple(Sums(*row) for row in summed))


def hands_a_day(since: date) -> dict[str, Counter[date]]:
    """By game, as far as they are counted."""
    rows = Total.objects.filter(day__gte=since, kind=Kind.HAND_FINISHED)
    days: dict[str, Counter[date]] = defaultdict(Counter)
    for day, game, hands in rows.values_list("day", "game").annotate(hands=Sum("count")):
        days[game][day] = hands
    return days


def telemetry() -> Telemetry:
    everything = totals()
    return {"version": VERSION, "games": [_game(name, everything.of(game=name)) for name in GAMES]}


def _game(name: str, played: Totals) -> GameSummary:
    sizes: list[SizeSummary] = [
        {"players": players, **_summary(played.of(players=players))}
        for players in sorted(GAMES[name].player_counts)
    ]
    return {"game": name, **_summary(played), "by_players": sizes}


def _summary(played: Totals) -> Summary:
    started, finished = played.of(kind=Kind.MATCH_STARTED), played.of(kind=Kind.MATCH_FINISHED)
    hands = played.of(kind=Kind.HAND_FINISHED)
    return {
        "started": started.sum(),
        "finished": finished.sum(),
        "resigned": finished.of(outcome=RESIGNED).sum(),
        "abandoned": played.of(kind=Kind.MATCH_ABANDONED).sum(),
        "hands": hands.sum(),
        "outcomes": dict(hands.by("outcome").most_common()),
        "length": {
            "hands_in_finished_matches": finished.sum("length"),
            "seconds_in_finished_matches": finished.sum("seconds"),
            "moves_in_hands": hands.sum("length"),
            "seconds_in_hands": hands.sum("seconds"),
        },
        "people": started.sum("people"),
        "bots": started.sum("bots"),
    }
