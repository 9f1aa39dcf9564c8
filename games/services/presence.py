"""Who is connected. Each socket is a row, so tabs and reconnections can overlap in any order."""

from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import BigIntegerField, Count, F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import lock_users
from games import notify
from games.models import Connection, Table, Venue, Worker
from games.services import clock, venues
from games.services.damage import isolated
from games.services.editing import editing
from games.services.refusals import NoSuchTable
from games.snapshots import Snapshot
from games.venues import id_in, room_of

MOST_SOCKETS = 20
WORKER_LEASE = timedelta(seconds=20)


class Socket(NamedTuple):
    id: UUID
    code: str
    """A table's, or what `room_of` gives for a venue."""
    user_id: int
    login: str = ""


class Surplus(NamedTuple):
    """The sockets that were not stored, by whose limit they were over."""

    of_users: Collection[Socket]
    of_the_table: Collection[Socket] = ()


class Watched(NamedTuple):
    revision: int
    sockets: int


def record(
    worker_id: UUID, code: str, arrivals: Collection[Socket], departures: Collection[UUID]
) -> Surplus:
    """Store who came to a table and who went, in one edit."""
    with transaction.atomic():
        # A user's row is what serialises their sockets at different tables.
        user_ids = [user.pk for user in lock_users(pk__in={socket.user_id for socket in arrivals})]
        if venue_id := id_in(code):
            with venues.editing(venue_id) as venue:
                venue.connections.filter(id__in=departures).delete()
                return Surplus(_add(worker_id, arrivals, user_ids, venue=venue))
        with editing(code, new_version=False) as snapshot:
            if (actor := snapshot.actor) and actor.user_id in user_ids:
                clock.note_return(snapshot.table, actor.user_id)
            if departures:
                _remove(snapshot.table, departures)
            too_late = _beyond_the_limit(snapshot, arrivals)
            in_time = [socket for socket in arrivals if socket not in too_late]
            return Surplus(_add(worker_id, in_time, user_ids, table=snapshot.table), too_late)


def _beyond_the_limit(snapshot: Snapshot, arrivals: Collection[Socket]) -> set[Socket]:
    """A player, the host and somebody who is here already always have room."""
    here = snapshot.insiders.union(snapshot.present)
    newcomers = list(dict.fromkeys(one.user_id for one in arrivals if one.user_id not in here))
    too_late = set(newcomers[snapshot.room_for_spectators :])
    return {socket for socket in arrivals if socket.user_id in too_late}


def _add(
    worker_id: UUID, arrivals: Collection[Socket], user_ids: list[int], **place: Table | Venue
) -> set[Socket]:
    if not arrivals:
        return set()
    held = Counter(Connection.objects.filter(user__in=user_ids).values_list("user", flat=True))
    admitted = []
    for socket in arrivals:
        held[socket.user_id] += 1
        if socket.user_id in user_ids and held[socket.user_id] <= MOST_SOCKETS:
            admitted.append(socket)
    Worker.objects.bulk_create([Worker(id=worker_id)], ignore_conflicts=True)
    Connection.objects.bulk_create(
        Connection(
            id=socket.id, worker_id=worker_id, user_id=socket.user_id, login=socket.login, **place
        )
        for socket in admitted
    )
    return set(arrivals).difference(admitted)


def _remove(table: Table, socket_ids: Collection[UUID]) -> None:
    gone, now = Connection.objects.filter(id__in=socket_ids), timezone.now()
    user_ids = set(gone.values_list("user", flat=True))
    table.seats.filter(user__in=user_ids).update(seen_at=now)
    if table.host_id in user_ids:
        table.host_seen_at = now
    gone.delete()


def depart(code: str, socket_ids: Collection[UUID]) -> None:
    with suppress(NoSuchTable):
        record(notify.PROCESS_ID, code, (), socket_ids)


def report(worker_id: UUID) -> dict[str, Watched]:
    """Say that this process lives, and return the rooms in which it has sockets."""
    if not Worker.objects.filter(id=worker_id).update(seen_at=timezone.now()):
        Worker.objects.get_or_create(id=worker_id)
    revision = Coalesce(
        F("table__version") + F("table__edits"), "venue__revision", output_field=BigIntegerField()
    )
    own = Connection.objects.filter(worker_id=worker_id)
    rows = own.values_list("table__code", "venue", revision).annotate(Count("id"))
    return {code or room_of(venue_id): Watched(*watched) for code, venue_id, *watched in rows}


def retire(*worker_ids: UUID) -> None:
    """End a stopping process's lease, so that whoever is left clears its connections at once."""
    Worker.objects.filter(id__in=worker_ids).update(seen_at=timezone.now() - WORKER_LEASE)


def living_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=timezone.now() - WORKER_LEASE)


def sockets_at(worker_id: UUID, code: str) -> set[Socket]:
    room = Q(venue=venue_id) if (venue_id := id_in(code)) else Q(table__code=code)
    rows = Connection.objects.filter(room, worker_id=worker_id)
    return {Socket(row.id, code, row.user_id, row.login) for row in rows}


def bury_expired(own_id: UUID) -> None:
    # A process that was itself cut off cannot tell who else merely was.
    if living_workers().filter(id=own_id).exists():
        _bury(Worker.objects.exclude(id__in=living_workers()))


def bury_all_but(own_id: UUID) -> None:
    """For a process that knows it is the only one, and need not wait for leases to run out."""
    _bury(Worker.objects.exclude(id=own_id))


def _bury(workers: QuerySet[Worker]) -> None:
    for worker in workers:
        by_room: defaultdict[str, list[UUID]] = defaultdict(list)
        for code, venue_id, socket_id in worker.connections.values_list(
            "table__code", "venue", "id"
        ):
            by_room[code or room_of(venue_id)].append(socket_id)
        for code, socket_ids in by_room.items():
            # Every living process buries, so another may have got here first.
            if Connection.objects.filter(id__in=socket_ids).exists():
                with isolated(f"Room {code}"):
                    depart(code, socket_ids)
        with transaction.atomic():
            Worker.objects.filter(id=worker.id, connections=None).delete()
