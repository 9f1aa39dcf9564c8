"""What this process's sockets share: one read of each table, and a sweep that repairs losses."""

import asyncio
import logging
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from games import snapshots
from games.consumers import logins
from games.models import Table
from games.services import presence
from games.services.editing import current
from games.services.presence import Socket
from games.snapshots import Snapshot

logger = logging.getLogger(__name__)
T = TypeVar("T")

SWEEP_SECONDS = 5
WORKER_ID = uuid.uuid4()

# Channels' default is one thread for all, where a slow write would hold up every table.
_database_threads = ThreadPoolExecutor(4, thread_name_prefix="sockets")
_loading: dict[tuple[str, int], asyncio.Future[Snapshot]] = {}


class Listener(Protocol):
    channel_name: str
    session_key: str
    revision: int


listeners: dict[Socket, Listener] = {}
arriving: set[Socket] = set()
"""Sockets whose row may be written already, but which are not listening yet."""


async def in_database(work: Callable[..., T], *args: object) -> T:
    call = database_sync_to_async(work, thread_sensitive=False, executor=_database_threads)
    result: T = await call(*args)
    return result


async def snapshot_at(code: str, revision: int) -> Snapshot:
    """The table at this revision or later. However many ask, it is read at most once."""
    known = snapshots.cached(code)
    if known and known.table.revision >= revision:
        return known
    key = (code, revision)
    if key not in _loading:
        _loading[key] = asyncio.ensure_future(in_database(current, code))
        _loading[key].add_done_callback(partial(_loading.pop, key))
    return await asyncio.shield(_loading[key])


class _Findings(NamedTuple):
    stored: set[Socket]
    revisions: dict[str, int]
    logins: dict[str, int]


async def sweep() -> None:
    """Catch what no notice told of: a lost push, an ended login, a connection never cleared."""
    watching = dict(listeners)
    found = await in_database(_survey, watching)
    for socket in found.stored - watching.keys() - listeners.keys() - arriving:
        await in_database(presence.depart, socket)
    layer = get_channel_layer()
    for socket, listener in watching.items():
        if socket not in listeners:
            continue
        if found.logins.get(listener.session_key) != socket.user_id:
            await layer.send(listener.channel_name, {"type": "login.changed"})
        elif socket not in found.stored:
            await layer.send(listener.channel_name, {"type": "presence.lost"})
        elif (revision := found.revisions.get(socket.code, 0)) > listener.revision:
            await layer.send(listener.channel_name, {"type": "table.changed", "revision": revision})


async def keep_sweeping() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        try:
            await sweep()
        except Exception as error:
            logger.warning("The sweep failed: %r", error)


def _survey(watching: dict[Socket, Listener]) -> _Findings:
    stored = presence.report(WORKER_ID)
    watched = Table.objects.filter(connections__worker_id=WORKER_ID)
    return _Findings(
        stored,
        {
            code: version + edits
            for code, version, edits in watched.values_list("code", "version", "edits").distinct()
        },
        logins.user_ids({listener.session_key for listener in watching.values()}),
    )
