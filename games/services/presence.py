"""Who is connected. Each socket is a row, so tabs and reconnections can overlap in any order."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Connection, Worker
from games.services.editing import editing
from games.services.refusals import TooMany

MOST_SOCKETS = 20
WORKER_LEASE = timedelta(seconds=20)


class Socket(NamedTuple):
    id: UUID
    code: str
    user_id: int


def arrive(worker_id: UUID, socket: Socket) -> None:
    if Connection.objects.filter(user_id=socket.user_id).count() >= MOST_SOCKETS:
        raise TooMany(_("You have too many tables open. Close a tab, and try again."))
    with editing(socket.code, new_version=False) as snapshot:
        Worker.objects.get_or_create(id=worker_id)
        Connection.objects.create(
            id=socket.id, worker_id=worker_id, table=snapshot.table, user_id=socket.user_id
        )


def depart(socket: Socket) -> None:
    with editing(socket.code, new_version=False) as snapshot:
        Connection.objects.filter(id=socket.id).delete()
        snapshot.table.seats.filter(user_id=socket.user_id).update(seen_at=timezone.now())


def report(worker_id: UUID) -> set[Socket]:
    """Say that this process lives, clear up after dead ones, and return this one's sockets."""
    now = timezone.now()
    Worker.objects.filter(id=worker_id).update(seen_at=now)
    _bury(Worker.objects.filter(seen_at__lt=now - WORKER_LEASE))
    return set(_sockets(Connection.objects.filter(worker_id=worker_id)))


def bury_all_but(worker_id: UUID) -> None:
    """For a process that knows it is the only one, and need not wait for leases to run out."""
    _bury(Worker.objects.exclude(id=worker_id))


def _bury(workers: QuerySet[Worker]) -> None:
    for worker in workers:
        for socket in list(_sockets(worker.connections.all())):
            depart(socket)
        with transaction.atomic():
            Worker.objects.filter(id=worker.id, connections=None).delete()


def _sockets(connections: QuerySet[Connection]) -> Iterable[Socket]:
    return map(Socket._make, connections.values_list("id", "table__code", "user_id"))
