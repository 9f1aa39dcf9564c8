"""A table of real sockets, at which every move is timed."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.load.client import PATIENCE_SECONDS, Frame, Line, Person, company, start_match

# Long enough that no match ends in the middle of a measurement.
LONG_MATCH = {"match_target_points": 21, "spectators": "on"}


class LiveTable:
    def __init__(self, port: int, code: str, people: list[Person]) -> None:
        self.code, self.people = code, people
        self.line = Line(port)
        self.frames = [Frame(-1, "", [], 0)] * len(people)
        self.last_move = ""
        self._heard_at = 0.0
        self._news = asyncio.Event()
        self._sockets: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []
        self._random = random.Random(code)

    async def connect(self) -> None:
        opening = (person.watch(self.line.port, self.code) for person in self.people)
        for seat, socket in enumerate(await asyncio.gather(*opening)):
            self._sockets.append(socket)
            self._readers.append(asyncio.create_task(self._read(seat, socket)))
        await self.ready()

    async def close(self) -> None:
        self.line.close()
        await asyncio.gather(*(socket.close() for socket in self._sockets), *self._readers)

    async def ready(self) -> bool:
        """Wait until somebody may move. False means that the match is over."""

        def is_settled() -> bool:
            is_over = self.frames[0].stage == "match_over"
            agree = len({frame.version for frame in self.frames}) == 1
            return agree and (is_over or any(frame.moves for frame in self.frames))

        await self._until(is_settled)
        return self.frames[0].stage != "match_over"

    async def move(self) -> float:
        """Return the seconds from the POST until the last viewer has the frame."""
        if not await self.ready():
            raise RuntimeError("The match is over.")
        seat = next(seat for seat, frame in enumerate(self.frames) if frame.moves)
        person, frame = self.people[seat], self.frames[seat]
        self.last_move = self._random.choice(frame.moves)
        began = time.perf_counter()
        path, version = f"/t/{self.code}/move/", frame.version
        sent = asyncio.create_task(person.do(self.line, path, move=self.last_move, version=version))
        try:
            await self._until(lambda: all(frame.version > version for frame in self.frames))
            return self._heard_at - began
        finally:
            await sent

    async def _until(self, is_true: Callable[[], bool]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not is_true():
                self._news.clear()
                await self._news.wait()

    async def _read(self, seat: int, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            async for html in socket:
                self._heard_at = time.perf_counter()
                self.frames[seat] = Frame.of(html)
                self._news.set()


async def new_table(port: int, people: list[Person] | None = None, **setup: Any) -> LiveTable:
    """Started, and not yet connected."""
    with Line(port) as line:
        people = people or await company(line)
        return LiveTable(port, await start_match(line, people, **(setup or LONG_MATCH)), people)


async def live_tables(port: int, count: int) -> list[LiveTable]:
    tables = [await new_table(port) for _ in range(count)]
    for table in tables:
        await table.connect()
    return tables


async def close_all(tables: list[LiveTable]) -> None:
    for table in tables:
        await table.close()
