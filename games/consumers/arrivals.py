"""Admitting sockets, and storing who comes and goes. After a restart, all of them come at once."""

import asyncio
from collections.abc import Callable
from uuid import UUID

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from common.threads import DatabaseThreads
from games import notify
from games.consumers.goodbyes import Goodbye
from games.services import presence
from games.services.presence import Socket
from games.services.refusals import NoSuchTable, Refused

Change = Socket | UUID
"""A socket that arrives, or the id of one that departs."""


def logged_in_user_id(session_key: str) -> int | None:
    """Who Django would say sent a request with this session."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return get_user(request).pk


def admit(session_key: str, check_visit: Callable[[int], None]) -> int | Goodbye:
    """The logged-in user, or why there is none who may see the page."""
    user_id = logged_in_user_id(session_key)
    if user_id is None:
        return Goodbye.LOGGED_OUT
    try:
        check_visit(user_id)
    except Refused:
        return Goodbye.NOT_ADMITTED
    return user_id


class PresenceWriter:
    """Stores all the changes that wait at one table in one transaction."""

    def __init__(self, threads: DatabaseThreads, at_once: int) -> None:
        self._threads, self._slots = threads, asyncio.Semaphore(at_once)
        self._waiting: dict[str, dict[asyncio.Future[bool], Change]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def is_busy(self, code: str) -> bool:
        return code in self._tasks

    def add(self, code: str, change: Change) -> asyncio.Future[bool]:
        """The answer is False if the user has too many sockets. Cancelling it drops the change."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(code, {})[answer] = change
        if code not in self._tasks:
            self._tasks[code] = asyncio.create_task(self._write_all(code))
        return answer

    async def _write_all(self, code: str) -> None:
        while code in self._waiting:
            async with self._slots:
                waiting = self._waiting.pop(code).items()
                if batch := {answer: change for answer, change in waiting if not answer.done()}:
                    await self._write(code, batch)
        del self._tasks[code]

    async def _write(self, code: str, batch: dict[asyncio.Future[bool], Change]) -> None:
        try:
            surplus = await self._threads.run(_record, code, list(batch.values()))
        except Exception as error:
            for answer in batch:
                if not answer.done():
                    answer.set_exception(error)
        else:
            for answer, change in batch.items():
                if not answer.done():
                    answer.set_result(change not in surplus)


def _record(code: str, changes: list[Change]) -> set[Socket]:
    arrivals = [change for change in changes if isinstance(change, Socket)]
    departures = [change for change in changes if isinstance(change, UUID)]
    try:
        return presence.record(notify.PROCESS_ID, code, arrivals, departures)
    except NoSuchTable:
        # The first push finds that too, and ends the sockets.
        return set()
