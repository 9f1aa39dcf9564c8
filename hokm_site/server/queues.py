"""Where requests wait for a thread. One whose client has gone is dropped unanswered."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

from common import metrics, priority

STALLED_AFTER_SECONDS = 5
_AT_TABLE = re.compile(r"/t/([^/]+)/(.*)")


class Busy(Exception):
    """The request was not started, and can be sent again."""


class Queue:
    def __init__(self, name: str, at_once: int, most_waiting: int, patience: float) -> None:
        self.name, self.at_once = name, at_once
        self._most_waiting, self._patience = most_waiting, patience
        self._slots = asyncio.Semaphore(at_once)
        self._tables: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._waiting = 0
        self._last_turn_at = time.monotonic()

    @asynccontextmanager
    async def turn(self, table: str, hang_up: asyncio.Future[Any]) -> AsyncIterator[None]:
        """Writes to one table go one at a time, so a locked row holds one thread and not all."""
        if self.is_full():
            raise Busy
        locks: list[asyncio.Lock | asyncio.Semaphore] = [self._slots]
        if table:
            locks.insert(0, self._tables.setdefault(table, asyncio.Lock()))
        async with AsyncExitStack() as held:
            for lock in locks:
                if lock.locked():
                    await self._wait(held.enter_async_context(lock), hang_up)
                else:
                    await held.enter_async_context(lock)
            self._last_turn_at = time.monotonic()
            metrics.queue_name.set(self.name)
            if self is moves:
                held.enter_context(priority.urgent())
            yield

    def is_full(self) -> bool:
        return self._waiting >= self._most_waiting

    def is_stalled(self) -> bool:
        return (
            self._slots.locked() and time.monotonic() - self._last_turn_at > STALLED_AFTER_SECONDS
        )

    async def _wait(self, turn: Awaitable[object], hang_up: asyncio.Future[Any]) -> None:
        has_turn = asyncio.ensure_future(turn)
        waits = (has_turn, hang_up)
        self._waiting += 1
        try:
            await asyncio.wait(waits, timeout=self._patience, return_when=asyncio.FIRST_COMPLETED)
            if hang_up.done() or not has_turn.done():
                raise Busy
        finally:
            self._waiting -= 1
            has_turn.cancel()


# Apart, so that no slow page, hint or crowd of returning pages holds up a move, or each other.
moves = Queue("moves", at_once=3, most_waiting=1000, patience=10)
pages = Queue("pages", at_once=4, most_waiting=1000, patience=30)
frames = Queue("frames", at_once=1, most_waiting=16, patience=1)
hints = Queue("hints", at_once=1, most_waiting=100, patience=10)
AT_ONCE = sum(queue.at_once for queue in (moves, pages, frames, hints))


def queue_of(path: str) -> Queue:
    part = at_table[2] if (at_table := _AT_TABLE.match(path)) else ""
    return {"move/": moves, "frame/": frames, "hint/": hints}.get(part, pages)


def turn(method: str, path: str, hang_up: asyncio.Future[Any]) -> AbstractAsyncContextManager[None]:
    """Wait in the queue that this request belongs to. Raises `Busy`."""
    at_table = _AT_TABLE.match(path) if method == "POST" else None
    return queue_of(path).turn(at_table[1] if at_table else "", hang_up)
