"""Threads for database work. Channels has one for all, where a slow write stops every table."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class DatabaseThreads:
    """Each thread keeps its connection, and replaces it when it dies."""

    def __init__(self, name: str, count: int) -> None:
        self._pool = ThreadPoolExecutor(count, thread_name_prefix=name)

    def submit(self, work: Callable[[*Arguments], T], *args: *Arguments) -> Future[T]:
        def job() -> T:
            close_old_connections()
            return work(*args)

        # A context of its own, so that no job inherits another's language.
        return self._pool.submit(Context().run, job)

    async def run(self, work: Callable[[*Arguments], T], *args: *Arguments) -> T:
        return await asyncio.wrap_future(self.submit(work, *args))
