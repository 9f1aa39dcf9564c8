"""What the measurements share: their servers, their timing and their report."""

import asyncio
import itertools
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from benchmarks.load.server import Server
from benchmarks.load.tables import LiveTable
from tools.servers import Postgres, Redis

# Between the moves of a light load, so that each finds the server at rest.
PAUSE_SECONDS = 0.005
MOVES_A_TURN = 50


@dataclass
class Bench:
    scale: float
    """Every count is multiplied by this."""
    postgres: Postgres | None = None
    redis: Redis | None = None
    misses: list[str] = field(default_factory=list)
    _numbers = itertools.count()

    def count(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def server(self, *args: Any, **environment: str) -> Server:
        if self.postgres and self.redis:
            name = f"site{next(self._numbers)}"
            environment |= {
                "DATABASE_URL": self.postgres.new_database(name),
                "REDIS_URL": self.redis.url,
                "HOKM_REDIS_PREFIX": name,
            }
        return Server(*args, **environment)

    def report(self, what: str, figure: str, target: str = "", is_met: bool = True) -> None:
        verdict = f" [{target}: {'met' if is_met else 'MISSED'}]" if target else ""
        print(f"{what}: {figure}{verdict}", flush=True)
        if not is_met:
            self.misses.append(what)

    def compare(self, what: str, seconds: float, against: float, within: float) -> None:
        figure = f"{ms(seconds)} against {ms(against)}, {seconds / against:.2f} times"
        self.report(what, figure, f"within {within}", seconds <= within * against)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms"


def p99(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[-1]


async def by_turns(moves: int, *sides: list[LiveTable]) -> list[list[float]]:
    """Time one move at a time on each side. They take turns, so noise falls on all alike."""
    times: list[list[float]] = [[] for _ in sides]
    rounds = [itertools.cycle(tables) for tables in sides]
    while len(times[-1]) < moves:
        for own, tables in zip(times, rounds, strict=True):
            for table in itertools.islice(tables, MOVES_A_TURN):
                own.append(await table.move())
                await table.ready()
                await asyncio.sleep(PAUSE_SECONDS)
    return times
