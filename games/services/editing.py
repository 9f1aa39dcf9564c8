"""The one way to change a table, moves aside."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import notify, snapshots
from games.models import Connection, Table
from games.services import company, damage, venues
from games.services.refusals import NoSuchTable
from games.services.schedule import reschedule
from games.snapshots import Snapshot


@contextmanager
def editing(code: str, *, new_version: bool = True) -> Iterator[Snapshot]:
    """Lock a table and yield it as it stands. Its `table` row is the caller's to change.

    Afterwards the row is rescheduled and saved, and once that commits, everybody hears of it.
    The version rises only if the next move is affected. A caller that touches neither the hand
    nor a seat's owner passes `new_version=False`, which spares reading the hand again.
    """
    with transaction.atomic():
        row = lock(code)
        before = snapshots.caught_up(row) or snapshots.read(row)
        table = copy(row)
        yield replace(before, table=table)
        table.edits += 1
        if new_version or before.is_damaged or table.rematch_id != row.rematch_id:
            after = snapshots.read(table)
        else:
            after = replace(before, table=table, **snapshots.read_people(table))
        company.follow_edit(before, after)
        if _next_step(before) != _next_step(after):
            table.version += 1
            table.due_at = None
        reschedule(after, timezone.now())
        if after.is_damaged:
            damage.report(table)
        table.save()
        transaction.on_commit(partial(publish, after))
        venues.touch(table.venue_id)


def _next_step(snapshot: Snapshot) -> object:
    """All that the next move, deal or start depends on."""
    table = snapshot.table
    occupants = {
        number: (seat.user_id, seat.bot_level, seat.rejected)
        for number, seat in snapshot.seats.items()
        if snapshot.to_act in (None, number)
    }
    setup = (table.game, table.players, table.options, table.turn_seconds, table.bot_level)
    return table.status, setup, snapshot.hand, snapshot.is_damaged, table.is_on_hold, occupants


def lock(code: str) -> Table:
    try:
        return Table.objects.select_for_update().get(code=code)
    except Table.DoesNotExist:
        raise no_such_table() from None


def current(code: str) -> Snapshot:
    try:
        snapshot = snapshots.load(code)
    except Table.DoesNotExist:
        raise no_such_table() from None
    if snapshot.is_damaged and (snapshot.table.due_at or not snapshot.table.damaged_at):
        # An edit, even of nothing, stops the table's clock and tells its viewers and the admin.
        with editing(code):
            pass
        return snapshots.load(code)
    return snapshot


def publish(snapshot: Snapshot, move: notify.Moved | None = None) -> None:
    table = snapshot.table
    snapshots.remember(snapshot)
    notify.table_changed(table.code, table.revision, move)
    if table.due_at:
        notify.step_due(table.due_at)


def refresh(tables: QuerySet[Table]) -> None:
    """Show a change that was made beside these tables, such as a new name."""
    with transaction.atomic():
        # Locks are taken on users before tables, and on tables in this order, or two could jam.
        rows = Table.objects.filter(pk__in=tables.values("pk")).order_by("pk").only("pk")
        tables = Table.objects.filter(pk__in=[row.pk for row in rows.select_for_update()])
        tables.update(edits=F("edits") + 1)
    for table in tables.filter(connections__isnull=False).distinct():
        transaction.on_commit(partial(notify.table_changed, table.code, table.revision))


def refresh_tables_of(venue_id: int) -> None:
    """After the commit, have a venue's tables read their `About` again."""
    unfinished = Table.objects.filter(venue=venue_id, status__in=Table.UNFINISHED).values("pk")
    watched = Connection.objects.filter(table__venue=venue_id).values("table")
    transaction.on_commit(partial(refresh, Table.objects.filter(pk__in=unfinished.union(watched))))


def refresh_unlocked(codes: list[str]) -> None:
    with transaction.atomic():
        rows = Table.objects.filter(code__in=codes).select_for_update(skip_locked=True)
        refresh(Table.objects.filter(pk__in=[row.pk for row in rows.only("pk")]))


def no_such_table() -> NoSuchTable:
    return NoSuchTable(_("No table has that code. Check it with whoever invited you."))
