"""This process's sockets, by room: a table, or a venue's page.

It is all the channel layer that one process needs. Channels' in-memory layer walks every channel
and group on each send and each receive, and forgets a group's members after a day. Here a push
costs the same however many are connected.
"""

import asyncio
import logging
from collections.abc import Coroutine
from functools import partial
from typing import Any
from uuid import UUID

from django.db import Error as DatabaseError

from common import metrics
from common.threads import DatabaseThreads
from games import notify, snapshots
from games.consumers import arrivals
from games.consumers.batches import Batches
from games.consumers.crowds import CROWD, Crowds
from games.consumers.goodbyes import Goodbye
from games.consumers.relay import Relay
from games.consumers.rooms import Room, Viewer
from games.notify import Moved, Notice
from games.presenters.frames import Frames
from games.services import moves, venues
from games.services.editing import current
from games.services.presence import Socket
from games.services.refusals import NoSuchTable
from games.snapshots import Snapshot
from games.venues import id_in

logger = logging.getLogger(__name__)

# Each kind of work has its share of the threads, so that a crowd of arrivals holds up no push.
ADMITTING_THREADS, WRITING_THREADS, READING_THREADS = 1, 2, 2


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
        self._crowds = Crowds(self.rooms, self._room_at)
        self.presence = Batches(
            arrivals.record, self._threads, WRITING_THREADS, self._crowds.gathering
        )
        self.relay = Relay(self.rooms, self._hear_other_process)
        self._loading: dict[tuple[str, int], asyncio.Future[Room]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        notify.send_from(loop)
        notify.listeners.append(partial(self._hear_own_process, loop))

    def is_crowded(self) -> bool:
        """Whether so many sockets are opening, as after a restart, that other work should wait."""
        return len(self.opening) > CROWD

    async def join(self, socket: Socket, viewer: Viewer) -> Goodbye | None:
        """The answer says why there is no room for it."""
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
        else:
            self._push_to_crowd(code)

    async def push(self, code: str, revision: int, snapshot: Snapshot | None = None) -> None:
        """Show a table's viewers this revision or a later one. A crowd comes after the players."""
        is_fresh = snapshot and snapshot.revision >= revision
        room = Frames(snapshot) if snapshot and is_fresh else await self._room_at(code, revision)
        if not isinstance(room, Frames):
            return
        viewers = self.rooms.get(code, {})
        if self._crowds.is_in(code):
            self._push_to_crowd(code)
            insiders = room.snapshot.insiders
            viewers = {socket: one for socket, one in viewers.items() if socket.user_id in insiders}
        for viewer in list(viewers.values()):
            await viewer.show(room)

    def _push_to_crowd(self, code: str) -> None:
        if self._crowds.note_news(code):
            self._spawn(self._crowds.push(code))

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

    async def _room_at(self, code: str, revision: int = 0) -> Room | None:
        """However many ask, it is read at most once. If it has gone, its sockets are ended."""
        known = snapshots.cached(code)
        if known and known.table.revision >= revision:
            return Frames(known)
        key = (code, revision)
        if key not in self._loading:
            self._loading[key] = asyncio.ensure_future(self._threads.run(_read, code))
            self._loading[key].add_done_callback(partial(self._loading.pop, key))
        try:
            return await asyncio.shield(self._loading[key])
        except NoSuchTable:
            for viewer in list(self.rooms.get(code, {}).values()):
                await viewer.end(Goodbye.NOT_ADMITTED)
            return None

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # The loop holds its tasks only weakly.
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(_report_failure)


def _read(code: str) -> Room:
    return venues.page(venue_id) if (venue_id := id_in(code)) else Frames(current(code))


def _report_failure(task: asyncio.Future[Any]) -> None:
    error = None if task.cancelled() else task.exception()
    if isinstance(error, DatabaseError):
        logger.info("Left to the sweep: %r", error)
    elif error:
        logger.error("A push failed", exc_info=error)
