"""What runs beside the ASGI application, once in each process."""

import asyncio
import logging
import threading
from contextlib import suppress
from contextvars import Context
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from games import notify
from games.consumers import hub
from games.consumers.sweep import Sweeper
from games.runner import Runner
from games.services import housekeeping, presence
from games.services.stats import counting
from hokm_site import metrics
from hokm_site.threads import DatabaseThreads

logger = logging.getLogger(__name__)

FIRST_CLEAN_UP_SECONDS = 10 * 60
CLEAN_UP_SECONDS = 6 * 60 * 60
COUNT_SECONDS = 60

runner = Runner()
sweeper = Sweeper()
_chores = DatabaseThreads("chores", 1)
_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Call it on the event loop. Only the first call does anything."""
    if _tasks:
        return
    connection_created.connect(_count_queries)
    hub.start()
    runner.start()
    work = [sweeper.run(), sweeper.bury_the_dead(), _keep_cleaning_up(), _keep_counting()]
    if settings.REDIS_URL:
        work.append(hub.relay.run(on_return=sweeper.hurry))
    _tasks.extend(asyncio.create_task(it, context=Context()) for it in work)


async def stop() -> None:
    for task in _tasks:
        task.cancel()
    await asyncio.to_thread(runner.stop)
    with suppress(DatabaseError):
        await _chores.run(presence.retire, notify.PROCESS_ID)


async def _keep_cleaning_up() -> None:
    await asyncio.sleep(FIRST_CLEAN_UP_SECONDS)
    while True:
        try:
            await _chores.run(housekeeping.clean_up)
        except Exception:
            logger.exception("The clean-up failed")
        await asyncio.sleep(CLEAN_UP_SECONDS)


async def _keep_counting() -> None:
    """So that whoever next reads the statistics finds little left to count."""
    while True:
        await asyncio.sleep(COUNT_SECONDS)
        try:
            await _chores.run(counting.catch_up)
        except Exception:
            logger.exception("Counting the statistics failed")


def _count_queries(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    counter = metrics.QUERIES.labels(threading.current_thread().name.partition("_")[0])

    def counted(execute: Any, *args: Any) -> Any:
        counter.inc()
        return execute(*args)

    if not connection.execute_wrappers:
        connection.execute_wrappers.append(counted)
