"""Telling sockets that something changed. A notice is a hint: the database holds the truth."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

due_listeners: list[Callable[[datetime], None]] = []
"""Told when a step falls due, so that this process's runner need not wait for its next look."""

_server_loop: asyncio.AbstractEventLoop | None = None


def send_from(loop: asyncio.AbstractEventLoop) -> None:
    """Channel layers are bound to one event loop, while writers run on many threads."""
    global _server_loop
    _server_loop = loop


def table_group(code: str) -> str:
    return f"table.{code}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def table_changed(code: str, revision: int) -> None:
    _send(table_group(code), {"type": "table.changed", "revision": revision})


def login_changed(user_id: int) -> None:
    """Make each of a user's sockets check that its login still holds."""
    _send(user_group(user_id), {"type": "login.changed"})


def step_due(due_at: datetime) -> None:
    for listener in due_listeners:
        listener(due_at)


def _send(group: str, message: dict[str, Any]) -> None:
    if _server_loop and _server_loop.is_running():
        asyncio.run_coroutine_threadsafe(_group_send(group, message), _server_loop)
    else:
        async_to_sync(_group_send)(group, message)


async def _group_send(group: str, message: dict[str, Any]) -> None:
    try:
        await get_channel_layer().group_send(group, message)
    except Exception as error:
        # The change is committed, and each process's sweep will find it.
        logger.warning("A notice was lost: %r", error)
