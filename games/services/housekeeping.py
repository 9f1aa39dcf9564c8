"""Clearing away what nobody will come back for. A hand that counts is never touched."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.links import forget_old_links
from accounts.models import User
from games import venues
from games.models import Connection, Hand, Participant, ResultPlayer, Seat, Table
from games.services import damage, practice, receipts, tables, uploads

Row = TypeVar("Row", bound=Model)

IDLE_LOBBY = timedelta(days=14)
IDLE_MATCH = timedelta(days=60)
EMPTY_CLOSED_TABLE = timedelta(days=7)
UNUSED_GUEST = timedelta(days=30)


class Cleared(NamedTuple):
    closed_tables: int
    deleted_tables: int
    guests: int
    sessions: int


def count_due() -> Cleared:
    now = timezone.now()
    due = (_abandoned_tables(now), _empty_tables(now), _unused_guests(now), _expired_sessions(now))
    return Cleared(*(rows.count() for rows in due))


def clean_up() -> Cleared:
    """Any number of processes may do this at once, while people play."""
    uploads.forget_old_records()
    receipts.forget_old()
    forget_old_links()
    now = timezone.now()
    _each(practice.outworn(now), Table.delete)
    return Cleared(
        _each(_abandoned_tables(now), lambda table: tables.close_for_site(table.code)),
        _each(_empty_tables(now), Table.delete),
        _each(_unused_guests(now), User.delete),
        _each(_expired_sessions(now), Session.delete),
    )


def _each(due: QuerySet[Row], clear: Callable[[Row], object]) -> int:
    """One short transaction a row, which looks again: somebody may have come back meanwhile."""
    cleared = 0
    for key in list(due.values_list("pk", flat=True)):
        with damage.isolated(f"{due.model.__name__} {key}"), transaction.atomic():
            due.model._default_manager.select_for_update().filter(pk=key).exists()
            if row := due.filter(pk=key).first():
                clear(row)
                cleared += 1
    return cleared


def _abandoned_tables(now: datetime) -> QuerySet[Table]:
    def idle(status: str, since: datetime) -> Q:
        visited = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False, seen_at__gte=since)
        return Q(~Exists(visited), ~Q(host_seen_at__gte=since), status=status, moved_at__lt=since)

    return Table.objects.filter(
        idle(Table.Status.LOBBY, now - IDLE_LOBBY) | idle(Table.Status.PLAYING, now - IDLE_MATCH),
        ~Exists(Connection.objects.filter(table=OuterRef("pk"))),
    )


def _empty_tables(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(
        ~Exists(Hand.objects.finished().filter(table=OuterRef("pk"))),
        status=Table.Status.CLOSED,
        ended_at__lt=now - EMPTY_CLOSED_TABLE,
    )


def _unused_guests(now: datetime) -> QuerySet[User]:
    since, guest = now - UNUSED_GUEST, OuterRef("pk")
    live_seat = Q(table__status__in=Table.UNFINISHED) | Q(seen_at__gte=since)
    return User.objects.filter(
        ~Exists(Participant.objects.filter(user=guest, hand__ended_at__isnull=False)),
        ~Exists(ResultPlayer.objects.filter(user=guest)),
        ~Exists(Seat.objects.filter(live_seat, user=guest)),
        ~Exists(Table.objects.filter(host=guest, status__in=Table.UNFINISHED)),
        ~Exists(Connection.objects.filter(user=guest)),
        *(~kind.knows_user() for kind in venues.kinds()),
        is_guest=True,
        date_joined__lt=since,
    ).exclude(last_login__gte=since)


def _expired_sessions(now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=now)
