"""Who is connected. Each socket is a row, so tabs and reconnections can overlap in any order."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Connection, Worker
from games.services.editing import editing
from games.services.refusals import NoSuchTable, TooMany
from hokm_site.accounts.models import User

MOST_SOCKETS = 20
WORKER_LEASE = timedelta(seconds=20)


class TooManySockets(TooMany):
    pass


class Socket(NamedTuple):
    id: UUID
    code: str
    user_id: int


class Watched(NamedTuple):
    revision: int
    sockets: int


def arrive(worker_id: UUID, socket: Socket) -> None:
    with editing(socket.code, new_version=False) as snapshot:
        # The user's row is what serialises their sockets at different tables.
        User.objects.select_for_update(no_key=True).filter(pk=socket.user_id).exists()
        if Connection.objects.filter(user_id=socket.user_id).count() >= MOST_SOCKETS:
            raise TooManySockets(_("You have too many tables open. Close a tab, and try again."))
        Worker.objects.get_or_create(id=worker_id)
        Connection.objects.create(
            id=socket.id, worker_id=worker_id, table=snapshot.table, user_id=socket.user_id
        )


def depart(code: str, socket_ids: Collection[UUID]) -> None:
    with suppress(NoSuchTable), editing(code, new_version=False) as snapshot:
        gone = Connection.objects.filter(id__in=socket_ids)
        snapshot.table.seats.filter(user__in=gone.values("user")).update(seen_at=timezone.now())
        gone.delete()


def report(worker_id: UUID) -> dict[str, Watched]:
    """Say that this process lives, and return the tables at which it has sockets."""
    if not Worker.objects.filter(id=worker_id).update(seen_at=timezone.now()):
        Worker.objects.get_or_create(id=worker_id)
    rows = (
        Connection.objects.filter(worker_id=worker_id)
        .values_list("table__code", F("table__version") + F("table__edits"))
        .annotate(Count("id"))
    )
    return {code: Watched(revision, sockets) for code, revision, sockets in rows}


def retire(*worker_ids: UUID) -> None:
    """End a stopping process's lease, so that whoever is left clears its connections at once."""
    Worker.objects.filter(id__in=worker_ids).update(seen_at=timezone.now() - WORKER_LEASE)


def living_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=timezone.now() - WORKER_LEASE)


def sockets_at(worker_id: UUID, code: str) -> set[Socket]:
    rows = Connection.objects.filter(worker_id=worker_id, table__code=code)
    return {Socket(id, code, user_id) for id, user_id in rows.values_list("id", "user_id")}


def bury_expired(own_id: UUID) -> None:
    # A process that was itself cut off cannot tell who else merely was.
    if living_workers().filter(id=own_id).exists():
        _bury(Worker.objects.exclude(id__in=living_workers()))


def bury_all_but(own_id: UUID) -> None:
    """For a process that knows it is the only one, and need not wait for leases to run out."""
    _bury(Worker.objects.exclude(id=own_id))


def _bury(workers: QuerySet[Worker]) -> None:
    for worker in workers:
        by_table: defaultdict[str, list[UUID]] = defaultdict(list)
        for code, socket_id in worker.connections.values_list("table__code", "id"):
            by_table[code].append(socket_id)
        for code, socket_ids in by_table.items():
            # Every living process buries, so another may have got here first.
            if Connection.objects.filter(id__in=socket_ids).exists():
                depart(code, socket_ids)
        with transaction.atomic():
            Worker.objects.filter(id=worker.id, connections=None).delete()
