"""What runs beside the ASGI application, or alone in `hokm runner`, once in each process."""

import asyncio
import gc
import logging
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any
from weakref import WeakSet

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from accounts import mail
from circles.services import evenings, reminders
from common import metrics, priority
from common.threads import DatabaseThreads
from games import notify
from games.consumers.hub import Hub
from games.consumers.sweep import Sweeper
from games.rules import compiler
from games.runner import Runner, warm_up
from games.services import accounts, housekeeping, presence
from games.services.stats import counting
from hokm_site import sqlite
from hokm_site.postgresql.base import DatabaseWrapper as PostgreSQL
from practice.services import choosing
from push import keys, looking, outbox, turns
from tournaments.services import expert, rounds

logger = logging.getLogger(__name__)

FIRST_CLEAN_UP_SECONDS = 10 * 60
CLEAN_UP_SECONDS = 6 * 60 * 60
COUNT_SECONDS = 60
MAIL_SECONDS = 2
PUSH_SECONDS = 2
REMINDER_SECONDS = 5
ROUND_SECONDS = 0.5
EXPERT_SECONDS = 3
DAILY_DEAL_SECONDS = 1
PAGES_RETURN_SECONDS = 1.5
# A runner alone learns of people's moves only by looking. This is under a bot's shortest pause.
LONE_RUNNER_SECONDS = 0.1
# After a restart, nobody is passed over for a seat before their page has had time to return.
MEMBERS_RETURN_SECONDS = 15 * min(1, settings.HOKM_PACE)

# A thread starts only when all are busy, and there are more than the loops below can use. So a
# silent mail server cannot delay the sweep, without whose reports a process is taken for dead.
_threads = DatabaseThreads("background", 24)
hub = Hub()
runner = Runner()
sweeper = Sweeper(hub, _threads)
_tasks: list[asyncio.Task[None]] = []
_wrapped: WeakSet[BaseDatabaseWrapper] = WeakSet()


def start() -> None:
    """Call it on the event loop. Only the first call does anything."""
    if _tasks:
        return
    work = [
        _repeat(housekeeping.clean_up, first=FIRST_CLEAN_UP_SECONDS, then=CLEAN_UP_SECONDS),
        # So that whoever next reads the statistics finds little left to count.
        _repeat(counting.catch_up, first=COUNT_SECONDS, then=COUNT_SECONDS),
        _repeat(accounts.unseat_disabled, first=COUNT_SECONDS, then=CLEAN_UP_SECONDS),
        _repeat(mail.forget_old, first=FIRST_CLEAN_UP_SECONDS, then=CLEAN_UP_SECONDS),
        _repeat(evenings.go_on_when_due, first=MEMBERS_RETURN_SECONDS, then=1),
        _repeat(rounds.run_due, first=ROUND_SECONDS, then=ROUND_SECONDS),
        _repeat(reminders.follow_timetables, first=MEMBERS_RETURN_SECONDS, then=REMINDER_SECONDS),
    ]
    if settings.HOKM_PUSH:
        work += [
            _repeat(keys.site_key, first=0, then=CLEAN_UP_SECONDS),
            _repeat(_tell_unseen_turns, first=MEMBERS_RETURN_SECONDS, then=PUSH_SECONDS),
            _repeat(
                reminders.call_for_fourths, first=MEMBERS_RETURN_SECONDS, then=REMINDER_SECONDS
            ),
            _repeat(outbox.send_due, first=PUSH_SECONDS, then=PUSH_SECONDS),
            _repeat(outbox.forget_old, first=FIRST_CLEAN_UP_SECONDS, then=CLEAN_UP_SECONDS),
            _repeat(turns.forget_old, first=FIRST_CLEAN_UP_SECONDS, then=CLEAN_UP_SECONDS),
        ]
    if settings.HOKM_EMAIL:
        work.append(_repeat(mail.send_due, first=0, then=MAIL_SECONDS))
    _start(work)


def start_runner_alone() -> None:
    """Call it on the event loop, in place of `start`."""
    global runner
    runner = Runner(longest_sleep=LONE_RUNNER_SECONDS)
    _start([])


def _start(work: list[Coroutine[Any, Any, None]]) -> None:
    PostgreSQL.share_connections()
    connection_created.connect(_wrap_queries)
    priority.change_threads_sooner()
    hub.start()
    work += [sweeper.run(), _when_pages_are_back()]
    if settings.HOKM_RUNNER:
        runner.start()
        work += [
            _repeat(expert.play_one_deal, first=EXPERT_SECONDS, then=EXPERT_SECONDS),
            _repeat(choosing.choose_one_deal, first=DAILY_DEAL_SECONDS, then=DAILY_DEAL_SECONDS),
        ]
    if settings.REDIS_URL:
        work.append(hub.relay.run(on_return=sweeper.hurry))
    _tasks.extend(asyncio.create_task(job, context=Context()) for job in work)


async def stop() -> None:
    # The runner first, so that sockets still hear of other processes while a bot finishes.
    try:
        if settings.HOKM_RUNNER:
            await asyncio.to_thread(runner.stop)
    finally:
        for task in _tasks:
            task.cancel()
    with suppress(DatabaseError):
        await _threads.run(presence.retire, notify.PROCESS_ID)


def load_bots() -> None:
    """It blocks for seconds, or for a minute if they must be compiled."""
    if settings.WARM_UP_BOTS and compiler.is_available():
        warm_up()
        # The compiler leaves so many objects that full collections would be long and rare, and
        # closed sockets would pile up between them.
        gc.collect()
        gc.freeze()


async def _when_pages_are_back() -> None:
    """These take seconds of processor time, which after a restart the returning pages need."""
    await asyncio.sleep(PAGES_RETURN_SECONDS)
    while hub.is_crowded():
        await asyncio.sleep(PAGES_RETURN_SECONDS)
    threading.Thread(target=load_bots, name="bot-warm-up", daemon=True).start()
    await sweeper.clear_stopped_processes()


def _tell_unseen_turns() -> None:
    looking.note_hidden(notify.PROCESS_ID, hub.hidden.copy())
    turns.tell_unseen()


async def _repeat(chore: Callable[[], object], first: float, then: float) -> None:
    await asyncio.sleep(first)
    while True:
        try:
            await _threads.run(chore)
        except DatabaseError as error:
            logger.warning("The chore %s could not use the database: %r", chore.__name__, error)
        except Exception:
            logger.exception("The chore %s failed", chore.__name__)
        await asyncio.sleep(then)


def _wrap_queries(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection in _wrapped:
        return
    _wrapped.add(connection)
    pool = threading.current_thread().name.partition("_")[0]

    def counted(execute: Any, *args: Any) -> Any:
        metrics.QUERIES.labels(metrics.queue_name.get(pool)).inc()
        return execute(*args)

    # Beneath any that a caller has added for a while, since Django takes those off the end.
    connection.execute_wrappers.insert(0, counted)
    if connection.vendor == "sqlite":
        connection.execute_wrappers.insert(0, sqlite.write_in_turn)
