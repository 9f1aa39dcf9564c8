"""Work that waits by room, and is done a room at a time."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from common.threads import DatabaseThreads

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Batches(Generic[Item, Answer]):
    """Hands all the items that wait at one room to one call of `work`, which answers each."""

    def __init__(
        self,
        work: Callable[[str, list[Item]], Sequence[Answer]],
        threads: DatabaseThreads,
        at_once: int,
        rest: Callable[[str, float], float] = lambda code, seconds: 0,
    ) -> None:
        """`rest` says how long a room gathers items, after a batch that took so many seconds."""
        self._rest = rest
        self._work, self._threads, self._slots = work, threads, asyncio.Semaphore(at_once)
        self._waiting: dict[str, dict[asyncio.Future[Answer], Item]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def is_busy(self, code: str) -> bool:
        return code in self._tasks

    def add(self, code: str, item: Item) -> asyncio.Future[Answer]:
        """Cancelling the answer drops the item."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(code, {})[answer] = item
        if code not in self._tasks:
            self._tasks[code] = asyncio.create_task(self._do_all(code))
        return answer

    async def _do_all(self, code: str) -> None:
        while code in self._waiting:
            async with self._slots:
                waiting, began = self._waiting.pop(code).items(), time.monotonic()
                if batch := {answer: item for answer, item in waiting if not answer.done()}:
                    await self._do(code, batch)
            if rest := self._rest(code, time.monotonic() - began):
                await asyncio.sleep(rest)
        del self._tasks[code]

    async def _do(self, code: str, batch: dict[asyncio.Future[Answer], Item]) -> None:
        try:
            results = await self._threads.run(self._work, code, list(batch.values()))
        except Exception as error:
            for answer in batch:
                if not answer.done():
                    answer.set_exception(error)
        else:
            for answer, result in zip(batch, results, strict=True):
                if not answer.done():
                    answer.set_result(result)
