"""People who play at a human pace, each on their own, and what they have to wait for."""

import asyncio
import random
import re
import time
from dataclasses import dataclass, field
from statistics import median

from websockets.exceptions import WebSocketException

from benchmarks.load.bench import ms, p99
from benchmarks.load.client import Frame, Line, Person
from benchmarks.load.server import Server, total

THINKING_SECONDS = (2, 4)
SLOWEST_SECONDS = 0.25
_NEW_SEAT = re.compile(r'data-new-seat="/t/(\d+)/"')


@dataclass
class Habits:
    hints: float = 0
    """The share of their turns on which they ask for a hint."""
    reconnects_after: float = 10**6
    """On average, in seconds."""


@dataclass
class Trial:
    waits: list[float]
    late_steps: float
    """The share of bots' moves and deals that began too late."""
    moves_a_second: float
    busy: float
    """In cores."""
    failures: int

    @property
    def holds(self) -> bool:
        return p99(self.waits) < SLOWEST_SECONDS and self.late_steps <= 0.01 and not self.failures

    def __str__(self) -> str:
        return (
            f"median {ms(median(self.waits))}, 99th percentile {ms(p99(self.waits))}, "
            f"{self.late_steps:.1%} of steps late, {self.moves_a_second:.0f} moves a second, "
            f"{self.busy:.2f} cores, {self.failures} failures"
        )


@dataclass
class Players:
    site: Server
    waits: list[float] = field(default_factory=list)
    """From each move's POST until its maker has the frame."""
    failures: int = 0
    _tasks: list[asyncio.Task[None]] = field(default_factory=list)
    _playing: asyncio.Event = field(default_factory=asyncio.Event)

    def seat(self, person: Person, code: str, habits: Habits | None = None) -> None:
        self._tasks.append(asyncio.create_task(self._attend(person, code, habits or Habits())))

    def open_page(self, person: Person, socket_path: str) -> None:
        async def listen() -> None:
            async with await person.listen(self.site.port, socket_path) as socket:
                async for _frame in socket:
                    pass

        self._tasks.append(asyncio.create_task(listen()))

    async def trial(self, seconds: float) -> Trial:
        """People move only during a trial, so that the next tables are set up on a quiet server."""
        self._playing.set()
        # The tables all begin at once, and take a few turns to spread out.
        await asyncio.sleep(2 * max(THINKING_SECONDS))
        self.waits, self.failures = [], 0
        before = await self._counters()
        await asyncio.sleep(seconds)
        waits, after = list(self.waits), await self._counters()
        self._playing.clear()
        took, cpu, moves, steps, on_time = (b - a for a, b in zip(before, after, strict=True))
        late = max(0, 1 - on_time / steps) if steps else 0
        return Trial(waits, late, moves / took, cpu / took, self.failures)

    async def leave(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _counters(self) -> list[float]:
        samples, late = await self.site.samples(), "hokm_runner_late_seconds"
        return [
            time.monotonic(),
            self.site.cpu_seconds(),
            total(samples, "hokm_moves_total"),
            total(samples, f"{late}_count"),
            total(samples, f"{late}_bucket", le=str(SLOWEST_SECONDS)),
        ]

    async def _attend(self, person: Person, code: str, habits: Habits) -> None:
        with Line(self.site.port) as line:
            while True:
                try:
                    stay = random.expovariate(1 / habits.reconnects_after)
                    code = await self._play(person, line, code, habits, time.monotonic() + stay)
                except (OSError, RuntimeError, WebSocketException):
                    self.failures += 1
                    await asyncio.sleep(1)

    async def _play(
        self, person: Person, line: Line, code: str, habits: Habits, until: float
    ) -> str:
        """One socket's life. Returns the code of the table to connect to next."""
        async with await person.watch(self.site.port, code, max_queue=None) as socket:
            moved_from, sent_at = -1, 0.0
            async for html in socket:
                frame = Frame.of(html)
                if sent_at and frame.version > moved_from:
                    self.waits.append(time.perf_counter() - sent_at)
                    sent_at = 0
                if new_seat := _NEW_SEAT.search(str(html)):
                    return new_seat[1]
                if time.monotonic() > until and not sent_at:
                    return code
                if frame.moves and frame.version > moved_from:
                    await self._think(person, line, code, frame, habits)
                    moved_from, sent_at = frame.version, time.perf_counter()
                    move = random.choice(frame.moves)
                    await person.do(line, f"/t/{code}/move/", move=move, version=frame.version)
        raise ConnectionError("The server closed the socket.")

    async def _think(
        self, person: Person, line: Line, code: str, frame: Frame, habits: Habits
    ) -> None:
        if not self._playing.is_set():
            await self._playing.wait()
            await asyncio.sleep(random.uniform(0, max(THINKING_SECONDS)))
        else:
            await asyncio.sleep(random.uniform(*THINKING_SECONDS))
        if random.random() < habits.hints:
            await person.do(line, f"/t/{code}/hint/", version=frame.version)
