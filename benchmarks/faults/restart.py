"""A restart under load, with every page asking for its table as those of version 1 do.

They are the hardest case: they never back off, and a page that was open across an upgrade is one.
"""

import asyncio
import random
import re
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException

from benchmarks.faults.players import PLAYS_ON_WITHIN_SECONDS, Failure
from benchmarks.load.client import Line, Person, company, start_match
from benchmarks.load.server import Server

BACK_WITHIN_SECONDS = 15
TURN_SECONDS = 30
LEFT_AT_THE_KILL_SECONDS = 3
PROBE_EVERY, PROBE_LASTS, PATIENT_PROBE_LASTS, SOCKET_OPENS_WITHIN = 0.6, 2.2, 20, 5
_TIME_LEFT = re.compile(r'data-left="(\d+)"')


class OldPage:
    def __init__(self, port: int, code: str, person: Person) -> None:
        self.port, self.code, self.person = port, code, person
        self.first_frame, self.delivered_at = "", 0.0
        self._has_frame = asyncio.Event()
        self._idle_lines: list[Line] = []
        self._socket: asyncio.Task[None] | None = None
        self._opened_at = 0.0

    async def connect(self) -> None:
        self._open_socket()
        await self._has_frame.wait()

    async def come_back(self) -> None:
        """Wait to be cut off, and then probe until a new socket delivers."""
        assert self._socket
        await self._socket
        self._has_frame.clear()
        self._open_socket()
        await asyncio.sleep(random.uniform(0, PROBE_EVERY))
        patient: asyncio.Task[None] | None = None
        async with asyncio.TaskGroup() as probes:
            while not self._has_frame.is_set():
                if patient is None or patient.done():
                    patient = probes.create_task(self._probe(PATIENT_PROBE_LASTS))
                else:
                    probes.create_task(self._probe(PROBE_LASTS))
                await asyncio.sleep(PROBE_EVERY)

    def close(self) -> None:
        for line in self._idle_lines:
            line.close()
        if self._socket:
            self._socket.cancel()

    async def _probe(self, patience: float) -> None:
        line = self._idle_lines.pop() if self._idle_lines else Line(self.port)
        headers = self.person.headers | {"HX-Request": "true"}
        try:
            async with asyncio.timeout(patience):
                reply = await line.request(f"/t/{self.code}/frame/", headers=headers)
        except OSError:
            line.close()
            return
        self._idle_lines.append(line)
        assert self._socket
        is_overdue = self._socket.done() or time.monotonic() - self._opened_at > SOCKET_OPENS_WITHIN
        if reply.status < 300 and is_overdue and not self._has_frame.is_set():
            self._open_socket()

    def _open_socket(self) -> None:
        if self._socket:
            self._socket.cancel()
        self._socket, self._opened_at = asyncio.create_task(self._listen()), time.monotonic()

    async def _listen(self) -> None:
        with suppress(OSError, WebSocketException):
            async with await self.person.watch(self.port, self.code) as socket:
                self.first_frame, self.delivered_at = str(await socket.recv()), time.monotonic()
                self._has_frame.set()
                async for _ in socket:
                    pass


async def restart_under_load(tables: int) -> str:
    """Every table's timer is running, and the first have only seconds left."""
    async with Server() as site:
        await site.until_warm()
        pages = await _seated_pages(site.port, tables)
        try:
            await asyncio.gather(*(page.connect() for page in pages))
            await asyncio.sleep(
                _first_deadline(pages) - LEFT_AT_THE_KILL_SECONDS - time.monotonic()
            )
            site.kill()
            site.start()
            started = time.monotonic()
            with suppress(TimeoutError):
                async with asyncio.timeout(PLAYS_ON_WITHIN_SECONDS):
                    await asyncio.gather(*(page.come_back() for page in pages))
        finally:
            for page in pages:
                page.close()
        return _verdict(pages, started)


async def _seated_pages(port: int, tables: int) -> list[OldPage]:
    pages = []
    with Line(port) as line:
        for _ in range(tables):
            people = await company(line)
            code = await start_match(line, people, turn_seconds=TURN_SECONDS)
            pages += [OldPage(port, code, person) for person in people]
    return pages


def _first_deadline(pages: list[OldPage]) -> float:
    timers = ((page, _TIME_LEFT.search(page.first_frame)) for page in pages)
    return min(page.delivered_at + int(left[1]) / 1000 for page, left in timers if left)


def _verdict(pages: list[OldPage], started: float) -> str:
    if missing := sum(page.delivered_at < started for page in pages):
        raise Failure(f"{missing} of {len(pages)} pages did not come back from a restart.")
    if lost := sum('hx-post="back/"' in page.first_frame for page in pages):
        raise Failure(f"{lost} players came back from a restart to find a bot in their seat.")
    seconds = max(page.delivered_at for page in pages) - started
    summary = f"all {len(pages)} pages were back {seconds:.1f} s after the server was started"
    if seconds > BACK_WITHIN_SECONDS:
        raise Failure(f"Too slow: {summary}.")
    return f"{summary}, and nobody had lost a seat"
