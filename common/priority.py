"""Letting moves go first.

Python runs one thread at a time, and a move changes threads a dozen times. At each change it waits
for whichever thread is busy. So long work stops between its pieces while a move is under way.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

# Work waits up to this many times as long as its last piece took, so a busy site never stops it.
PATIENCE = 4
SHORTEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.01, 0.05
_LOOK_SECONDS = 0.002

_urgent = 0
_all_done = threading.Condition()
# Threads wait in turn, or several that each took a small share would together take all.
_one_at_a_time = threading.Lock()


def change_threads_sooner() -> None:
    """By default a thread waits 5 ms for a busy one, which is a third of a whole move."""
    sys.setswitchinterval(0.0005)


@contextmanager
def urgent() -> Iterator[None]:
    global _urgent
    with _all_done:
        _urgent += 1
    try:
        yield
    finally:
        with _all_done:
            _urgent -= 1
            if not _urgent:
                _all_done.notify_all()


def give_way(seconds: float = LONGEST_WAIT_SECONDS) -> None:
    """Wait until nothing urgent is under way, or for this long."""
    with _one_at_a_time, _all_done:
        _all_done.wait_for(lambda: not _urgent, seconds)


async def give_way_on_the_loop(worked_since: float) -> None:
    """As `give_way`, for a piece that began then, by `time.monotonic`."""
    until = time.monotonic() + _allowance(worked_since)
    await asyncio.sleep(0)
    while _urgent and time.monotonic() < until:
        await asyncio.sleep(_LOOK_SECONDS)


@contextmanager
def giving_way() -> Iterator[None]:
    """This thread gives way before each query, but never in a transaction, which holds locks."""
    began = time.monotonic()

    def before_query(execute: Any, sql: str, *rest: Any) -> Any:
        nonlocal began
        # By its BEGIN, a transaction on SQLite already has its turn to write.
        if _urgent and not (connection.in_atomic_block or sql.startswith("BEGIN")):
            give_way(_allowance(began))
        began = time.monotonic()
        return execute(sql, *rest)

    with connection.execute_wrapper(before_query):
        yield


def _allowance(worked_since: float) -> float:
    earned = PATIENCE * (time.monotonic() - worked_since)
    return min(LONGEST_WAIT_SECONDS, max(SHORTEST_WAIT_SECONDS, earned))
