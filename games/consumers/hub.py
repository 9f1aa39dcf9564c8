"""This process's sockets, by table. It is all the channel layer that one process needs.

Channels' in-memory layer walks every channel and group on each send and each receive, and
forgets a group's members after a day. Here a push costs the same however many are connected.
"""

import asyncio
import logging
from collections.abc import Coroutine
from datetime import datetime
from functools import partial
from typing import Any, Protocol

from django.db import Error as DatabaseError

from common import metrics
from common.threads import DatabaseThreads
from games import notify, snapshots
from games.consumers import arrivals, logins
from games.consumers.batches import Batches
from games.consumers.goodbyes import Goodbye
from games.consumers.relay import Relay
from games.notify import Moved, Notice
from games.services import moves
from games.services.editing import current
from games.services.presence import Socket
from games.services.refusals import NoSuchTable
from games.snapshots import Snapshot

logger = logging.getLogger(__name__)

CROWD = 20


class Viewer(Protocol):
    session_key: str
    revision: int
    shown_at: datetime
    is_open: bool
    """Its row is stored and its socket accepted."""
    doubts: int
    """How many checks of its login are under way. It is shown nothing meanwhile."""

    async def show(self, snapshot: Snapshot) -> None: ...

    async def end(self, goodbye: Goodbye) -> None: ...


rooms: dict[str, dict[Socket, Viewer]] = {}
"""The viewers of each table that has any."""
opening: set[Viewer] = set()
"""The sockets that have not had their first frame."""

# Channels' default is one thread for all, where a slow write would hold up every table.
admissions = Batches("admissions", 1, arrivals.admit)
presence_changes = Batches("presence", 2, arrivals.record)
_readers = DatabaseThreads("readers", 2)
_porter = DatabaseThreads("logins", 1)
_loading: dict[tuple[str, int], asyncio.Future[Snapshot]] = {}
_tasks: set[asyncio.Task[None]] = set()


def start() -> None:
    loop = asyncio.get_running_loop()
    notify.send_from(loop)
    notify.listeners.append(partial(_hear_own, loop))


def is_crowded() -> bool:
    """Whether so many sockets are opening, as after a restart, that other work should give way."""
    return len(opening) > CROWD


async def join(socket: Socket, viewer: Viewer) -> bool:
    """False if this user has too many sockets."""
    rooms.setdefault(socket.code, {})[socket] = viewer
    metrics.SOCKETS.inc()
    await relay.follow(socket.code)
    return await presence_changes.add(socket, socket.code)


def leave(socket: Socket, *, has_row: bool) -> None:
    del rooms[socket.code][socket]
    metrics.SOCKETS.dec()
    if not rooms[socket.code]:
        del rooms[socket.code]
        _spawn(relay.follow(socket.code))
    if has_row:
        depart(socket)


def depart(socket: Socket) -> None:
    """A row that a failure leaves behind is the sweep's to clear."""
    presence_changes.add(socket.id, socket.code).add_done_callback(_report_failure)


def push_soon(code: str, revision: int, snapshot: Snapshot | None = None) -> None:
    """As a task of its own, so that one table's trouble is no other's."""
    if code in rooms:
        _spawn(push(code, revision, snapshot))


async def push(code: str, revision: int, snapshot: Snapshot | None = None) -> None:
    """Show every viewer the table at this revision or later."""
    if snapshot is None or snapshot.table.revision < revision:
        try:
            snapshot = await _snapshot_at(code, revision)
        except NoSuchTable:
            for viewer in list(rooms.get(code, {}).values()):
                await viewer.end(Goodbye.NOT_ADMITTED)
            return
    for viewer in list(rooms.get(code, {}).values()):
        await viewer.show(snapshot)


async def check_logins(viewers: dict[Socket, Viewer]) -> None:
    found = await _porter.run(logins.user_ids, {it.session_key for it in viewers.values()})
    for socket, viewer in viewers.items():
        if found.get(viewer.session_key) != socket.user_id:
            await viewer.end(Goodbye.LOGGED_OUT)


def _hear_own(loop: asyncio.AbstractEventLoop, notice: Notice) -> None:
    if "code" not in notice:
        loop.call_soon_threadsafe(_hear, notice)
    elif notice["code"] in rooms:
        # Taken now, so that viewers see this very step even if the next is quick.
        loop.call_soon_threadsafe(_hear, notice, snapshots.cached(notice["code"]))


def _hear_other(notice: Notice) -> None:
    known = snapshots.cached(notice["code"]) if notice.get("move") else None
    if known and known.table.revision + 1 == notice["revision"]:
        known = moves.follow(known, Moved(*notice["move"]))
        snapshots.remember(known)
    _hear(notice, known)


def _hear(notice: Notice, snapshot: Snapshot | None = None) -> None:
    if notice["type"] == "table.changed":
        push_soon(notice["code"], notice["revision"], snapshot)
        return
    user_id = notice["user_id"]
    theirs = {at: it for room in rooms.values() for at, it in room.items() if at.user_id == user_id}
    for viewer in theirs.values():
        viewer.doubts += 1
    if theirs:
        _spawn(_settle_doubts(theirs))


async def _settle_doubts(viewers: dict[Socket, Viewer]) -> None:
    try:
        await check_logins(viewers)
    except DatabaseError:
        for viewer in viewers.values():
            await viewer.end(Goodbye.TRY_AGAIN)
    for socket, viewer in viewers.items():
        viewer.doubts -= 1
        push_soon(socket.code, 0)


async def _snapshot_at(code: str, revision: int) -> Snapshot:
    """However many ask, it is read at most once."""
    known = snapshots.cached(code)
    if known and known.table.revision >= revision:
        return known
    key = (code, revision)
    if key not in _loading:
        _loading[key] = asyncio.ensure_future(_readers.run(current, code))
        _loading[key].add_done_callback(partial(_loading.pop, key))
    return await asyncio.shield(_loading[key])


def _spawn(work: Coroutine[Any, Any, None]) -> None:
    # The loop holds its tasks only weakly.
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    task.add_done_callback(_report_failure)


def _report_failure(task: asyncio.Future[Any]) -> None:
    error = None if task.cancelled() else task.exception()
    if isinstance(error, DatabaseError):
        logger.info("Left to the sweep: %r", error)
    elif error:
        logger.error("A push failed", exc_info=error)


relay = Relay(rooms, _hear_other)
