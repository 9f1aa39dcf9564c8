"""Threads for database work. Channels has one for all, where a slow write stops every table."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections, connection

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def release_connection() -> None:
    """Call it before a long wait, since a process has few connections to PostgreSQL.

    The next query takes one again. A transaction keeps its own, and so does a thread on SQLite.
    """
    if not connection.in_atomic_block:
        close_old_connections()


class DatabaseThreads:
    """A job holds a connection from its first query until it ends."""

    def __init__(self, name: str, count: int) -> None:
        self._pool = ThreadPoolExecutor(count, thread_name_prefix=name)

    def submit(self, work: Callable[[*Arguments], T], *args: *Arguments) -> Future[T]:
        def job() -> T:
            try:
                return work(*args)
            finally:
                close_old_connections()

        # A context of its own, so that no job inherits another's language.
        return self._pool.submit(Context().run, job)

    async def run(self, work: Callable[[*Arguments], T], *args: *Arguments) -> T:
        return await asyncio.wrap_future(self.submit(work, *args))
