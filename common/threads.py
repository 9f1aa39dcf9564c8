"""Threads that each keep one database connection, and replace it when it dies."""

import asyncio
import selectors
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context
from typing import Any, TypeVar, TypeVarTuple

from django.db import connections

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def drop_dead_connection() -> None:
    """Django's own health check costs a query for each request. This costs none."""
    database = connections["default"]
    if database.connection is None:
        return
    if database.errors_occurred or (
        database.vendor == "postgresql" and _hung_up(database.connection)
    ):
        database.close()


def _hung_up(connection: Any) -> bool:
    """An idle connection has nothing to read, unless the server has said goodbye."""
    if connection.closed:
        return True
    with selectors.DefaultSelector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))


class DatabaseThreads:
    def __init__(self, name: str, count: int) -> None:
        self._pool = ThreadPoolExecutor(count, thread_name_prefix=name)

    def submit(self, work: Callable[[*Arguments], T], *args: *Arguments) -> Future[T]:
        def job() -> T:
            drop_dead_connection()
            return work(*args)

        # A context of its own, so that no job inherits another's language.
        return self._pool.submit(Context().run, job)

    async def run(self, work: Callable[[*Arguments], T], *args: *Arguments) -> T:
        return await asyncio.wrap_future(self.submit(work, *args))
