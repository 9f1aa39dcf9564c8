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
from games.models import Table
from games.services.refusals import Conflict, Forbidden, NoSuchTable
from games.services.schedule import reschedule
from games.snapshots import Snapshot


@contextmanager
def editing(code: str, *, new_version: bool = True) -> Iterator[Snapshot]:
    """Lock a table and yield it as it stands. Its `table` row is the caller's to change.

    Afterwards the row is rescheduled and saved, and once that commits, everybody hears of it.
    """
    with transaction.atomic():
        row = lock(code)
        before = snapshots.caught_up(row) or snapshots.read(row)
        table = copy(row)
        yield replace(before, table=table)
        table.edits += 1
        table.version += new_version
        after = snapshots.read(table)
        reschedule(after, timezone.now())
        table.save()
        transaction.on_commit(partial(publish, after))


def lock(code: str) -> Table:
    try:
        return Table.objects.select_for_update().get(code=code)
    except Table.DoesNotExist:
        raise no_such_table() from None


def current(code: str) -> Snapshot:
    try:
        return snapshots.load(code)
    except Table.DoesNotExist:
        raise no_such_table() from None


def publish(snapshot: Snapshot, move: notify.Moved | None = None) -> None:
    table = snapshot.table
    snapshots.remember(snapshot)
    notify.table_changed(table.code, table.revision, move)
    if table.due_at:
        notify.step_due(table.due_at)


def refresh(tables: QuerySet[Table]) -> None:
    """Show a change that was made beside these tables, such as a new name."""
    tables.update(edits=F("edits") + 1)
    for table in tables.filter(connections__isnull=False).distinct():
        transaction.on_commit(partial(notify.table_changed, table.code, table.revision))


def no_such_table() -> NoSuchTable:
    return NoSuchTable(_("No table has that code. Check it with whoever invited you."))


def require_host(snapshot: Snapshot, user_id: int) -> None:
    if snapshot.table.host_id != user_id:
        raise Forbidden(_("Only the host can do that."))


def require_seat(snapshot: Snapshot, user_id: int) -> int:
    seat = snapshot.seat_of(user_id)
    if seat is None:
        raise Forbidden(_("You have no seat at this table."))
    return seat


def require_unfinished(snapshot: Snapshot) -> None:
    if snapshot.table.status not in Table.UNFINISHED:
        raise Conflict(_("This match is over."))


def require_lobby(snapshot: Snapshot) -> None:
    require_unfinished(snapshot)
    if snapshot.table.status != Table.Status.LOBBY:
        raise Conflict(_("The match has already started."))
