"""Database work that costs less in bulk. Whatever waits under one key is done in one call."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from common.threads import DatabaseThreads

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Batches(Generic[Item, Answer]):
    def __init__(
        self, name: str, threads: int, work: Callable[[str, list[Item]], list[Answer]]
    ) -> None:
        self._work = work
        self._threads = DatabaseThreads(name, threads)
        self._slots = asyncio.Semaphore(threads)
        self._waiting: dict[str, dict[asyncio.Future[Answer], Item]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def is_busy(self, key: str) -> bool:
        return key in self._tasks

    def add(self, item: Item, key: str = "") -> asyncio.Future[Answer]:
        """An item whose future is cancelled before its batch starts is left out of it."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(key, {})[answer] = item
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run_all(key))
        return answer

    async def _run_all(self, key: str) -> None:
        while key in self._waiting:
            async with self._slots:
                waiting = self._waiting.pop(key)
                if batch := {future: item for future, item in waiting.items() if not future.done()}:
                    await self._run(key, batch)
        del self._tasks[key]

    async def _run(self, key: str, batch: dict[asyncio.Future[Answer], Item]) -> None:
        try:
            answers = await self._threads.run(self._work, key, list(batch.values()))
        except Exception as error:
            for future in batch:
                if not future.done():
                    future.set_exception(error)
        else:
            for future, answer in zip(batch, answers, strict=True):
                if not future.done():
                    future.set_result(answer)
