"""Telling sockets that something changed. A notice is a hint: the database holds the truth.

This process hears of it directly. Other processes hear through the Redis channel layer.
"""

import asyncio
import logging
import uuid
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

from common import metrics

logger = logging.getLogger(__name__)

Notice = dict[str, Any]

PROCESS_ID = uuid.uuid4()
LOGINS_GROUP = "logins"
REDIS_PATIENCE_SECONDS = 2

listeners: list[Callable[[Notice], None]] = []
"""Called on the writer's own thread, for each of this process's notices."""
due_listeners: list[Callable[[datetime], None]] = []
"""Told when a step falls due, so that this process's runner need not wait for its next look."""

_server_loop: asyncio.AbstractEventLoop | None = None


class Moved(NamedTuple):
    """Enough for a process that knows the table to follow a move without asking the database."""

    seat: int
    text: str
    at: str


def send_from(loop: asyncio.AbstractEventLoop) -> None:
    """Channel layers are bound to one event loop, while writers run on many threads."""
    global _server_loop
    _server_loop = loop


def table_group(code: str) -> str:
    return f"table.{code}"


def table_changed(code: str, revision: int, move: Moved | None = None) -> None:
    notice = {"type": "table.changed", "code": code, "revision": revision, "move": move}
    _send(table_group(code), notice)


def login_changed(user_id: int) -> None:
    """Make each of a user's sockets check that its login still holds."""
    _send(LOGINS_GROUP, {"type": "login.changed", "user_id": user_id})


def step_due(due_at: datetime) -> None:
    for listener in due_listeners:
        listener(due_at)


def _send(group: str, notice: Notice) -> None:
    for listener in listeners:
        listener(notice)
    if not settings.REDIS_URL:
        return
    signed = notice | {"sender": PROCESS_ID.hex}
    if _server_loop and _server_loop.is_running():
        asyncio.run_coroutine_threadsafe(_broadcast(group, signed), _server_loop)
    else:
        async_to_sync(_broadcast)(group, signed)


async def _broadcast(group: str, notice: Notice) -> None:
    try:
        async with asyncio.timeout(REDIS_PATIENCE_SECONDS):
            await get_channel_layer().group_send(group, notice)
    except Exception as error:
        # The change is committed, and each process's sweep will find it.
        metrics.LOST_NOTICES.inc()
        logger.info("A notice was lost: %r", error)
