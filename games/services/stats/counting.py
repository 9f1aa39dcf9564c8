"""Adding what has happened to the totals, exactly once, and never as part of a move."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from games.models import Hand, Participant, Table, Total
from games.models.stats import ALL_TIME
from games.rules.game import side_of
from games.services import soundness
from games.services.stats.events import RESIGNED, Event, Kind

# A batch holds SQLite's write lock, so moves wait for it.
BATCH = 200

Facts = dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Source:
    model: type[Hand] | type[Table]
    mark: str
    moment: str
    fields: tuple[str, ...]
    facts: Callable[[list[Any]], Iterable[Facts]]

    def uncounted(self) -> QuerySet[Any]:
        # On a small site, a day's totals would give a sealed deal's trump away.
        rows = Hand.objects.unsealed() if self.model is Hand else Table.objects.all()
        return rows.filter(**{self.mark: False, f"{self.moment}__isnull": False})


def catch_up() -> None:
    """Count whatever is new. Any number of processes may do so at once."""
    for source in _SOURCES:
        # Asking first keeps the usual case, with nothing new, out of a transaction.
        while source.uncounted().exists() and _count_batch(source):
            pass


def _count_batch(source: _Source) -> int:
    with transaction.atomic():
        # A row that is locked is being counted or edited, and the next look will settle it.
        free = source.uncounted().select_for_update(skip_locked=True, no_key=True)
        rows = list(free.order_by(source.moment).only(*source.fields)[:BATCH])
        damaged = [row for row in rows if soundness.unreadable_field(row)]
        _add(Event(**facts) for facts in source.facts([row for row in rows if row not in damaged]))
        batch = source.model.objects.filter(pk__in=[row.pk for row in rows])
        counted = batch.update(**{source.mark: True})
    # Marking a table waits for its lock, which must not be done while holding the totals'.
    for row in damaged:
        soundness.report(row)
    return counted


def _add(events: Iterable[Event]) -> None:
    sums: defaultdict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    for event in events:
        for day in (ALL_TIME, timezone.localdate(event.finished or event.started)):
            key = (day, event.kind.value, event.game, event.players, event.outcome, event.trump)
            sums[key].update(
                count=1,
                length=event.length,
                seconds=event.seconds,
                people=event.people,
                bots=event.bots,
                decided=int(event.won_by_first is not None),
                won_by_first=int(bool(event.won_by_first)),
            )
    # Every process makes and locks the rows in one order, so that none can deadlock.
    blanks = [Total(**dict(zip(Total.KEY, key, strict=True))) for key in sorted(sums)]
    Total.objects.bulk_create(blanks, ignore_conflicts=True)
    near = Total.objects.filter(day__in={key[0] for key in sums}, kind__in={key[1] for key in sums})
    changed = []
    for total in near.select_for_update().order_by(*Total.KEY):
        if amounts := sums.get(tuple(getattr(total, name) for name in Total.KEY)):
            for name in Total.SUMS:
                setattr(total, name, getattr(total, name) + amounts[name])
            changed.append(total)
    # An upsert, since `bulk_update` is many times slower with this many columns.
    Total.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=Total.SUMS
    )


def _finished_hands(hands: list[Hand]) -> Iterable[Facts]:
    bots = _bots_by("hand", Q(hand__in=hands))
    for hand in hands:
        won = None
        if hand.winner is not None and hand.declarer is not None:
            won = hand.winner == side_of(hand.declarer, hand.players)
        yield {
            "kind": Kind.HAND_FINISHED,
            "game": hand.game,
            "players": hand.players,
            "bots": bots[hand.pk],
            "started": hand.started_at,
            "finished": hand.ended_at,
            "outcome": hand.outcome,
            "length": hand.move_count,
            "trump": hand.trump,
            "won_by_first": won,
        }


def _started_matches(tables: list[Table]) -> Iterable[Facts]:
    return ({"kind": Kind.MATCH_STARTED, **facts} for _, facts in _matches(tables))


def _ended_matches(tables: list[Table]) -> Iterable[Facts]:
    hands = Hand.objects.finished().filter(table__in=tables)
    lengths = Counter(hands.values_list("table", flat=True))
    for table, facts in _matches(tables):
        finished = table.status == Table.Status.FINISHED
        kind = Kind.MATCH_FINISHED if finished else Kind.MATCH_ABANDONED
        facts["outcome"] = RESIGNED if table.resigned else ""
        yield {"kind": kind, "finished": table.ended_at, "length": lengths[table.pk], **facts}


def _matches(tables: list[Table]) -> Iterable[tuple[Table, Facts]]:
    """A table that was closed in its lobby was never a match."""
    bots = _bots_by("hand__table", Q(hand__table__in=tables, hand__number=1))
    for table in tables:
        if table.started_at:
            facts = {"game": table.game, "players": table.players, "bots": bots[table.pk]}
            yield table, {"started": table.started_at, **facts}


def _bots_by(owner: str, which: Q) -> Counter[int]:
    """How many seats were bots' own when play began. A stand-in's seat stays a person's."""
    seats = Participant.objects.filter(which, from_move=1).exclude(bot_level="").order_by()
    return Counter(dict(seats.values_list(owner).annotate(bots=Count("seat", distinct=True))))


_SHARED = ("game", "players", "started_at", "ended_at")
_OF_TABLE = (*_SHARED, "status", "resigned")
_OF_HAND = (*_SHARED, "declarer", "winner", "outcome", "trump", "move_count")
_SOURCES = (
    _Source(Table, "start_counted", "started_at", _OF_TABLE, _started_matches),
    _Source(Hand, "counted", "ended_at", _OF_HAND, _finished_hands),
    _Source(Table, "end_counted", "ended_at", _OF_TABLE, _ended_matches),
)
