"""People who go on playing through anything, and note every move that they send."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

from websockets.exceptions import WebSocketException

from benchmarks.load.client import Frame, Line, Person, company, start_match

THINKING_SECONDS = 0.1
A_MOVE_SECONDS = 0.008
RETRY_SECONDS = 0.2
DOUBLE_TAPS = 0.1
PLAYS_ON_WITHIN_SECONDS = 60
# How many people, and their table. Bots take the other seats.
COMPANIES: list[tuple[int, dict[str, Any]]] = [
    (4, {"game": "hokm", "match_target_points": 2}),
    (4, {"game": "hokm", "turn_seconds": 300}),
    (1, {"game": "hokm", "bot_level": "casual"}),
    (2, {"game": "hokm", "players": 3, "bot_level": "strong"}),
    (2, {"game": "pasur", "players": 2}),
    (1, {"game": "pasur", "players": 2, "bot_level": "casual"}),
]


class Failure(Exception):
    """The site broke a promise."""


class Sent(NamedTuple):
    seat: int
    move: str
    status: int | None
    """None if no answer came."""


class Match:
    def __init__(self, code: str) -> None:
        self.code = code
        self.sent: defaultdict[int, list[Sent]] = defaultdict(list)
        """By the version that each move named."""
        self.frames: dict[int, Frame] = {}
        self.cut_off_at: dict[int, float] = {}
        """By seat, while it has no socket."""


class Party:
    """One company, which opens a new table whenever its match ends."""

    def __init__(
        self, port: int, people: list[Person], setup: dict[str, Any], tapping: asyncio.Event
    ) -> None:
        self.port, self.people, self.setup, self.tapping = port, people, setup, tapping
        self.matches: list[Match] = []
        self.answers: Counter[int | None] = Counter()
        self.moves_seen = [0] * len(people)
        """How often each one's socket has brought a newer version."""
        self.blinks: list[float] = []
        """The seconds from each loss of a socket to the next one's first frame."""

    async def play(self) -> None:
        while True:
            match = Match(await self._open_table())
            self.matches.append(match)
            async with asyncio.TaskGroup() as seats:
                for seat in range(len(self.people)):
                    seats.create_task(self._sit(match, seat))

    async def _open_table(self) -> str:
        while True:
            with Line(self.port) as line, suppress(OSError, RuntimeError):
                return await start_match(line, self.people, **self.setup)
            await asyncio.sleep(1)

    async def _sit(self, match: Match, seat: int) -> None:
        async with asyncio.TaskGroup() as tasks:
            moving = tasks.create_task(self._keep_moving(match, seat))
            while seat not in match.frames or match.frames[seat].stage != "match_over":
                with suppress(OSError, WebSocketException):
                    await self._listen(match, seat)
                match.cut_off_at.setdefault(seat, time.monotonic())
                await asyncio.sleep(RETRY_SECONDS)
            await moving

    async def _listen(self, match: Match, seat: int) -> None:
        async with await self.people[seat].watch(self.port, match.code) as socket:
            async for html in socket:
                frame, known = Frame.of(html), match.frames.get(seat)
                if known and frame.version < known.version:
                    raise Failure(f"Table {match.code} showed a version that it then lost.")
                self.moves_seen[seat] += known is not None and frame.version > known.version
                match.frames[seat] = frame
                if seat in match.cut_off_at:
                    self.blinks.append(time.monotonic() - match.cut_off_at.pop(seat))
                if frame.stage == "match_over":
                    return

    async def _keep_moving(self, match: Match, seat: int) -> None:
        """A move that got no clear answer is chosen afresh, and sent with the same version."""
        while (frame := match.frames.get(seat)) is None or frame.stage != "match_over":
            if frame and frame.moves and not _is_settled(match.sent[frame.version]):
                taps = 2 if random.random() < DOUBLE_TAPS else 1
                await asyncio.gather(*(self._tap(match, seat, frame) for _ in range(taps)))
            await asyncio.sleep(random.uniform(0, 2 * THINKING_SECONDS))

    async def _tap(self, match: Match, seat: int, frame: Frame) -> None:
        move, status = random.choice(frame.moves), None
        self.tapping.set()
        try:
            # A new connection for each, so that moves are spread over the workers.
            with Line(self.port) as line, suppress(OSError):
                path = f"/t/{match.code}/move/"
                reply = await self.people[seat].post(line, path, move=move, version=frame.version)
                status = reply.status
        finally:
            match.sent[frame.version].append(Sent(seat, move, status))
            self.answers[status] += 1


def _is_settled(sent: list[Sent]) -> bool:
    return any(attempt.status in (204, 409) for attempt in sent)


class Crowd:
    def __init__(self, parties: list[Party], tapping: asyncio.Event) -> None:
        self.parties, self.tapping = parties, tapping

    @property
    def answers(self) -> Counter[int | None]:
        return sum((party.answers for party in self.parties), Counter())

    @property
    def blinks(self) -> list[float]:
        return [blink for party in self.parties for blink in party.blinks]

    async def plays_on(self) -> None:
        """Wait until every person's socket has brought new moves, with no help."""
        before = [list(party.moves_seen) for party in self.parties]

        def stuck() -> list[str]:
            return [
                party.matches[-1].code if party.matches else "(not opened)"
                for party, had in zip(self.parties, before, strict=True)
                # The first may be only the catching up of a socket that came back.
                if any(now < then + 3 for now, then in zip(party.moves_seen, had, strict=True))
            ]

        try:
            async with asyncio.timeout(PLAYS_ON_WITHIN_SECONDS):
                while stuck():
                    await asyncio.sleep(0.05)
        except TimeoutError:
            raise Failure(f"These tables did not play on: {', '.join(stuck())}") from None

    async def mid_move(self) -> None:
        """Return at a random moment in the life of a move's request."""
        self.tapping.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.tapping.wait(), 1)
        await asyncio.sleep(random.uniform(0, A_MOVE_SECONDS))

    async def gets(self, status: int) -> None:
        """Wait until some move is given this answer."""
        before = self.answers[status]
        try:
            async with asyncio.timeout(PLAYS_ON_WITHIN_SECONDS):
                while self.answers[status] == before:
                    await asyncio.sleep(0.02)
        except TimeoutError:
            raise Failure(f"No move was answered with {status}.") from None


@asynccontextmanager
async def playing(port: int) -> AsyncIterator[Crowd]:
    tapping = asyncio.Event()
    with Line(port) as line:
        parties = [
            Party(port, await company(line, count), setup, tapping) for count, setup in COMPANIES
        ]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(party.play()) for party in parties]
        crowd = Crowd(parties, tapping)
        await crowd.plays_on()
        yield crowd
        for task in tasks:
            task.cancel()
