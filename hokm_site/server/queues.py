"""Where requests wait for a thread. One whose client has gone is dropped unanswered."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

STALLED_AFTER_SECONDS = 5


class Busy(Exception):
    """The request was not started, and can be sent again."""


class Queue:
    def __init__(self, at_once: int, most_waiting: int, patience: float) -> None:
        self.at_once, self._most_waiting, self._patience = at_once, most_waiting, patience
        self._slots = asyncio.Semaphore(at_once)
        self._tables: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._waiting = 0
        self._last_turn_at = time.monotonic()

    @asynccontextmanager
    async def turn(
        self, table: str, hang_up: Callable[[], Awaitable[object]]
    ) -> AsyncIterator[None]:
        """Writes to one table go one at a time, so a locked row holds one thread and not all."""
        if self.is_full():
            raise Busy
        locks: list[asyncio.Lock | asyncio.Semaphore] = [self._slots]
        if table:
            locks.insert(0, self._tables.setdefault(table, asyncio.Lock()))
        async with AsyncExitStack() as held:
            for lock in locks:
                if lock.locked():
                    await self._wait(held.enter_async_context(lock), hang_up())
                else:
                    await held.enter_async_context(lock)
            self._last_turn_at = time.monotonic()
            yield

    def is_full(self) -> bool:
        return self._waiting >= self._most_waiting

    def is_stalled(self) -> bool:
        return (
            self._slots.locked() and time.monotonic() - self._last_turn_at > STALLED_AFTER_SECONDS
        )

    async def _wait(self, turn: Awaitable[object], hang_up: Awaitable[object]) -> None:
        has_turn, has_gone = waits = asyncio.ensure_future(turn), asyncio.ensure_future(hang_up)
        self._waiting += 1
        try:
            await asyncio.wait(waits, timeout=self._patience, return_when=asyncio.FIRST_COMPLETED)
            if has_gone.done() or not has_turn.done():
                raise Busy
        finally:
            self._waiting -= 1
            has_turn.cancel()
            has_gone.cancel()


# Apart, so that neither a slow page nor a crowd of returning pages holds up a move.
moves = Queue(at_once=3, most_waiting=1000, patience=10)
pages = Queue(at_once=6, most_waiting=1000, patience=30)
frames = Queue(at_once=1, most_waiting=16, patience=1)
