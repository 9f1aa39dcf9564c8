"""Keeping timers true when the site has been away, or its clock has been set back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import venues
from games.models import Heartbeat, Seat, Table, Worker

BEAT = timedelta(seconds=1)
# With no beat for this long, the machine slept or the database was away.
OUTAGE = timedelta(seconds=5)
# How long after an outage a player's page may take to find the site again.
TIME_TO_RECONNECT = timedelta(seconds=30)
TIME_TO_MOVE = timedelta(seconds=10)
_LONG_AGO = timedelta(days=3650)


def beat(outage: timedelta = OUTAGE) -> None:
    """Note that the site works now. Of all runners, only the first to see a jump acts on it."""
    with transaction.atomic():
        now = timezone.now()
        never = {"beat_at": now - _LONG_AGO, "resumed_at": now - _LONG_AGO}
        heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults=never)
        now = timezone.now()
        if now - heartbeat.beat_at > outage:
            _give_time_back(heartbeat.beat_at, now)
            for kind in venues.kinds():
                kind.give_time_back(heartbeat.beat_at, now)
            heartbeat.resumed_at = now
        elif heartbeat.beat_at - now > BEAT:
            _bring_forward(now)
            heartbeat.resumed_at = min(heartbeat.resumed_at, now)
        heartbeat.beat_at = now
        heartbeat.save()


def has_run_until() -> datetime:
    """Now, unless the site has been away and no runner has yet given that time back."""
    now, beat_at = timezone.now(), Heartbeat.objects.values_list("beat_at", flat=True).first()
    return beat_at if beat_at and now - beat_at > OUTAGE else now


def waits_for_return(table: Table, user_id: int | None) -> datetime | None:
    """Until when a player whom an outage cut off, and who is not back yet, keeps their seat."""
    since = timezone.now() - TIME_TO_RECONNECT
    outage = Heartbeat.objects.filter(resumed_at__gt=since).filter(resumed_at__gt=table.started_at)
    resumed_at = outage.values_list("resumed_at", flat=True).first()
    # The connections of a process that died stay until its lease has run out.
    back = table.connections.filter(user=user_id)
    if resumed_at is None or back.filter(worker__seen_at__gte=resumed_at).exists():
        return None
    return resumed_at + TIME_TO_RECONNECT


def note_return(table: Table, user_id: int) -> None:
    """A timer that ran low while its player's page was finding the site leaves time to move."""
    soonest = timezone.now() + min(TIME_TO_MOVE, timedelta(seconds=table.turn_seconds))
    if table.deadline and table.deadline < soonest and waits_for_return(table, user_id):
        table.deadline = soonest


def _give_time_back(since: datetime, now: datetime) -> None:
    running = Q(paused_at=None) | Q(paused_at__gt=since)
    tables = list(_unlocked(running, deadline__isnull=False))
    for table in tables:
        _set_timer(table, now, later_by=now - since)
    Table.objects.bulk_update(tables, ["deadline", "due_at", "edits"], batch_size=100)


def _bring_forward(now: datetime) -> None:
    """Nothing has happened later than now, and nothing is due later than a whole turn from now."""
    tables = list(_unlocked(Q(due_at__isnull=False) | Q(moved_at__gt=now) | Q(paused_at__gt=now)))
    for table in tables:
        if table.due_at and table.due_at != table.deadline:
            table.due_at = min(table.due_at, now)
        table.moved_at = min(table.moved_at, now)
        table.paused_at = table.paused_at and min(table.paused_at, now)
        _set_timer(table, now)
    fields = ["deadline", "due_at", "edits", "moved_at", "paused_at"]
    Table.objects.bulk_update(tables, fields, batch_size=100)
    Seat.objects.filter(table__in=_unlocked(Q()), seen_at__gt=now).update(seen_at=now)
    Worker.objects.filter(seen_at__gt=now).update(seen_at=now)


def _unlocked(condition: Q, **conditions: object) -> QuerySet[Table]:
    """A row that some other machine holds must not keep the others waiting."""
    tables = Table.objects.filter(condition, status__in=Table.UNFINISHED, **conditions)
    return tables.select_for_update(skip_locked=True)


def _set_timer(table: Table, now: datetime, later_by: timedelta = timedelta()) -> None:
    table.edits += 1
    if table.deadline:
        deadline = min(table.deadline + later_by, now + timedelta(seconds=table.turn_seconds))
        if table.due_at == table.deadline:
            table.due_at = deadline
        table.deadline = deadline
