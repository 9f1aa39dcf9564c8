"""Storing who comes and goes. All who wait at one table are stored in one edit, and one push."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from games import notify
from games.services import presence
from games.services.presence import Socket
from hokm_site.threads import DatabaseThreads

THREADS = 2


@dataclass
class _Batch:
    arrivals: dict[Socket, asyncio.Future[bool]] = field(default_factory=dict)
    departures: list[UUID] = field(default_factory=list)


class Arrivals:
    def __init__(self, spawn: Callable[[Coroutine[Any, Any, None]], None]) -> None:
        self._spawn = spawn
        self._threads = DatabaseThreads("doors", THREADS)
        self._slots = asyncio.Semaphore(THREADS)
        self._waiting: dict[str, _Batch] = {}
        self._busy: set[str] = set()

    def is_busy(self, code: str) -> bool:
        return code in self._busy

    async def arrive(self, socket: Socket) -> bool:
        """False if this user has too many sockets. Cancelled in time, it stores nothing."""
        is_admitted = asyncio.get_running_loop().create_future()
        self._batch(socket.code).arrivals[socket] = is_admitted
        return bool(await is_admitted)

    def depart(self, socket: Socket) -> None:
        self._batch(socket.code).departures.append(socket.id)

    def _batch(self, code: str) -> _Batch:
        if code not in self._busy:
            self._busy.add(code)
            self._spawn(self._store_all(code))
        return self._waiting.setdefault(code, _Batch())

    async def _store_all(self, code: str) -> None:
        while code in self._waiting:
            async with self._slots:
                await self._store(code, self._waiting.pop(code))
        self._busy.remove(code)

    async def _store(self, code: str, batch: _Batch) -> None:
        arrivals = [socket for socket, answer in batch.arrivals.items() if not answer.done()]
        if not arrivals and not batch.departures:
            return
        stored = self._threads.submit(
            presence.record, notify.PROCESS_ID, code, arrivals, batch.departures
        )
        await asyncio.wait([result := asyncio.wrap_future(stored)])
        # A row that a failure or a cancelled arrival leaves behind is the sweep's to clear.
        error = result.exception()
        for socket, answer in batch.arrivals.items():
            if answer.done():
                continue
            if error:
                answer.set_exception(error)
            else:
                answer.set_result(socket not in result.result())
