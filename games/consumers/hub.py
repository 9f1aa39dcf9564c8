"""This process's sockets, by room: a table, or a venue's page.

It is all the channel layer that one process needs. Channels' in-memory layer walks every channel
and group on each send and each receive, and forgets a group's members after a day. Here a push
costs the same however many are connected.
"""

import asyncio
import logging
import time
from collections.abc import Coroutine
from datetime import datetime
from functools import partial
from typing import Any, Protocol
from uuid import UUID

from django.db import Error as DatabaseError

from common import metrics
from common.threads import DatabaseThreads
from games import notify, snapshots
from games.consumers import arrivals
from games.consumers.batches import Batches
from games.consumers.goodbyes import Goodbye
from games.consumers.relay import Relay
from games.notify import Moved, Notice
from games.services import moves, venues
from games.services.editing import current
from games.services.presence import Socket
from games.services.refusals import NoSuchTable
from games.snapshots import Snapshot
from games.venues import id_in

logger = logging.getLogger(__name__)

CROWD = 20
# After a push to a crowd, a venue rests for this many times as long as the push took.
VENUE_REST = 3
# Each kind of work has its share of the threads, so that a crowd of arrivals holds up no push.
ADMITTING_THREADS, WRITING_THREADS, READING_THREADS = 1, 2, 2


class Room(Protocol):
    """A table's snapshot, or a venue's page."""

    @property
    def revision(self) -> int: ...


class Viewer(Protocol):
    session_key: str
    revision: int
    shown_at: datetime
    is_open: bool
    """Its row is stored and its socket accepted."""
    login_checks: int
    """How many checks of its login are under way. It is shown nothing meanwhile."""

    async def show(self, room: Room) -> None: ...

    async def end(self, goodbye: Goodbye) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, dict[Socket, Viewer]] = {}
        """The viewers of each table that has any."""
        self.opening: set[Viewer] = set()
        """The sockets that have not had their first frame."""
        self.hidden: set[UUID] = set()
        """The ids of the sockets whose pages are out of sight."""
        threads = ADMITTING_THREADS + WRITING_THREADS + READING_THREADS
        self._threads = DatabaseThreads("sockets", threads)
        self.admissions = Batches(arrivals.admit, self._threads, ADMITTING_THREADS)
        self.presence = Batches(arrivals.record, self._threads, WRITING_THREADS)
        self.relay = Relay(self.rooms, self._hear_other_process)
        self._loading: dict[tuple[str, int], asyncio.Future[Room]] = {}
        self._has_news: dict[str, bool] = {}
        """For each venue that is being pushed, whether it has changed again since."""
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        notify.send_from(loop)
        notify.listeners.append(partial(self._hear_own_process, loop))

    def is_crowded(self) -> bool:
        """Whether so many sockets are opening, as after a restart, that other work should wait."""
        return len(self.opening) > CROWD

    async def join(self, socket: Socket, viewer: Viewer) -> bool:
        """False if this user has too many sockets."""
        self.rooms.setdefault(socket.code, {})[socket] = viewer
        metrics.SOCKETS.inc()
        await self.relay.follow(socket.code)
        return await self.presence.add(socket.code, socket)

    def leave(self, socket: Socket, *, has_row: bool) -> None:
        del self.rooms[socket.code][socket]
        self.hidden.discard(socket.id)
        metrics.SOCKETS.dec()
        if not self.rooms[socket.code]:
            del self.rooms[socket.code]
            self._spawn(self.relay.follow(socket.code))
        if has_row:
            self.depart(socket)

    def depart(self, socket: Socket) -> None:
        """A row that a failure leaves behind is the sweep's to clear."""
        self.presence.add(socket.code, socket.id).add_done_callback(_report_failure)

    def viewers(self) -> dict[Socket, Viewer]:
        return {socket: viewer for room in self.rooms.values() for socket, viewer in room.items()}

    def push_soon(self, code: str, revision: int, snapshot: Snapshot | None = None) -> None:
        """As a task of its own, so that one table's trouble is no other's."""
        if code not in self.rooms:
            return
        if id_in(code) is None:
            self._spawn(self.push(code, revision, snapshot))
            return
        if code not in self._has_news:
            self._spawn(self._push_venue(code))
        self._has_news[code] = True

    async def _push_venue(self, code: str) -> None:
        """A hundred tables may change one page, so what happens during a push shares the next."""
        try:
            while self._has_news[code] and code in self.rooms:
                self._has_news[code], began = False, time.monotonic()
                await self.push(code, 0)
                if len(self.rooms.get(code, ())) > CROWD:
                    await asyncio.sleep(VENUE_REST * (time.monotonic() - began))
        finally:
            del self._has_news[code]

    async def push(self, code: str, revision: int, snapshot: Room | None = None) -> None:
        """Show every viewer the table at this revision or later."""
        if snapshot is None or snapshot.revision < revision:
            try:
                snapshot = await self._snapshot_at(code, revision)
            except NoSuchTable:
                for viewer in list(self.rooms.get(code, {}).values()):
                    await viewer.end(Goodbye.NOT_ADMITTED)
                return
        for shown, viewer in enumerate(list(self.rooms.get(code, {}).values()), 1):
            await viewer.show(snapshot)
            if shown % CROWD == 0:
                await asyncio.sleep(0)

    def _hear_own_process(self, loop: asyncio.AbstractEventLoop, notice: Notice) -> None:
        if "code" not in notice:
            loop.call_soon_threadsafe(self._hear, notice)
        elif notice["code"] in self.rooms:
            # Taken now, so that viewers see this very step even if the next is quick.
            loop.call_soon_threadsafe(self._hear, notice, snapshots.cached(notice["code"]))

    def _hear_other_process(self, notice: Notice) -> None:
        known = snapshots.cached(notice["code"]) if notice.get("move") else None
        if known and known.table.revision + 1 == notice["revision"]:
            known = moves.follow(known, Moved(*notice["move"]))
            snapshots.remember(known)
        self._hear(notice, known)

    def _hear(self, notice: Notice, snapshot: Snapshot | None = None) -> None:
        if notice["type"] == "table.changed":
            self.push_soon(notice["code"], notice["revision"], snapshot)
            return
        for socket, viewer in self.viewers().items():
            if socket.user_id == notice["user_id"]:
                viewer.login_checks += 1
                self._spawn(self._check_login(socket, viewer))

    async def _check_login(self, socket: Socket, viewer: Viewer) -> None:
        try:
            user_id = await self._threads.run(arrivals.logged_in_user_id, viewer.session_key)
        except DatabaseError:
            await viewer.end(Goodbye.TRY_AGAIN)
        else:
            if user_id != socket.user_id:
                await viewer.end(Goodbye.LOGGED_OUT)
        viewer.login_checks -= 1
        self.push_soon(socket.code, 0)

    async def _snapshot_at(self, code: str, revision: int) -> Room:
        """However many ask, it is read at most once."""
        known = snapshots.cached(code)
        if known and known.table.revision >= revision:
            return known
        key = (code, revision)
        if key not in self._loading:
            self._loading[key] = asyncio.ensure_future(self._threads.run(_read, code))
            self._loading[key].add_done_callback(partial(self._loading.pop, key))
        return await asyncio.shield(self._loading[key])

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # The loop holds its tasks only weakly.
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(_report_failure)


def _read(code: str) -> Room:
    return venues.page(venue_id) if (venue_id := id_in(code)) else current(code)


def _report_failure(task: asyncio.Future[Any]) -> None:
    error = None if task.cancelled() else task.exception()
    if isinstance(error, DatabaseError):
        logger.info("Left to the sweep: %r", error)
    elif error:
        logger.error("A push failed", exc_info=error)
