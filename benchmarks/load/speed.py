"""A move against the floor, and a move's cost as a match and the database grow."""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from statistics import mean, median
from typing import NamedTuple

from benchmarks.load.bench import PAUSE_SECONDS, Bench, by_turns, ms, p99
from benchmarks.load.client import Line, Person, company
from benchmarks.load.server import MANAGE, Server
from benchmarks.load.tables import LiveTable, close_all, live_tables, new_table
from tools.servers import Postgres, Redis

TABLES = 20


class Speed(NamedTuple):
    times: list[float]
    rate: float
    cpu: float

    def __str__(self) -> str:
        saturated = f"{self.rate:.0f} moves a second at {ms(self.cpu)} each"
        return (
            f"median {ms(median(self.times))}, 99th percentile {ms(p99(self.times))}, {saturated}"
        )


async def against_the_floor(bench: Bench) -> None:
    async with AsyncExitStack() as running:
        site = await running.enter_async_context(bench.server())
        await site.until_warm()
        ours, sizes = await live_tables(site.port, TABLES), []
        for table in ours[:4]:
            for _ in range(40):
                await table.move()
                sizes += [frame.size for frame in table.frames]
        bench.report("A frame", f"{mean(sizes):,.0f} bytes on average, {max(sizes):,} at most")
        size = f"--frame-bytes={mean(sizes):.0f}"
        floor, unrendered = [
            await running.enter_async_context(bench.server((sys.executable, "-m", module, size)))
            for module in ("benchmarks.load.floor", "benchmarks.load.unrendered")
        ]
        await unrendered.until_warm()
        sides = [
            (site, ours),
            (floor, await _tables_of_the_floor(floor)),
            (unrendered, await live_tables(unrendered.port, TABLES)),
        ]
        own, least, ready_made = await _measure(bench, sides, moves=2000)
    bench.compare("Median move, against the floor", median(own.times), median(least.times), 1.75)
    bench.compare("99th percentile, against the floor", p99(own.times), p99(least.times), 3)
    figure = f"{own.rate:.0f} against {least.rate:.0f}, {own.rate / least.rate:.2f} of the floor"
    bench.report("Moves a second, saturated", figure, "0.45", own.rate >= 0.45 * least.rate)
    bench.report("Processor time for a move", f"{ms(own.cpu)} against {ms(least.cpu)}")
    bench.report("The site with ready-made frames", str(ready_made))


async def more_workers(bench: Bench) -> None:
    """On PostgreSQL and Redis, whatever the other parts use."""
    floor = (sys.executable, "-m", "benchmarks.load.floor", "--frame-bytes=4100")
    commands = {
        "The floor": floor,
        "One worker": (*MANAGE, "serve"),
        "Two workers": (*MANAGE, "serve", "--workers", "2"),
    }
    async with AsyncExitStack() as running:
        if not bench.postgres:
            postgres, redis = map(running.enter_context, (Postgres(), Redis()))
            bench = replace(bench, postgres=postgres, redis=redis)
        sides = []
        for command in commands.values():
            server = await running.enter_async_context(bench.server(command))
            if command is floor:
                tables = await _tables_of_the_floor(server)
            else:
                await server.until_warm(max(1, len(server.workers())))
                tables = await live_tables(server.port, TABLES)
            sides.append((server, tables))
        for name, speed in zip(commands, await _measure(bench, sides, moves=500), strict=True):
            bench.report(name, str(speed))


async def _tables_of_the_floor(floor: Server) -> list[LiveTable]:
    tables = [LiveTable(floor.port, f"table{n}", [Person()] * 4) for n in range(TABLES)]
    for table in tables:
        await table.connect()
        await table.move()
    return tables


async def _measure(
    bench: Bench, sides: list[tuple[Server, list[LiveTable]]], moves: int
) -> list[Speed]:
    """Single moves, and then as many as each side can take. It closes the tables."""
    times = await by_turns(bench.count(moves), *(tables for _server, tables in sides))
    turns = [[await _saturate(*side, 3 * bench.scale) for side in sides] for _ in range(3)]
    await close_all([table for _server, tables in sides for table in tables])
    return [
        Speed(own, *map(mean, zip(*runs, strict=True)))
        for own, runs in zip(times, zip(*turns, strict=True), strict=True)
    ]


async def _saturate(server: Server, tables: list[LiveTable], seconds: float) -> tuple[float, float]:
    """Return the moves a second, and the processor time for each."""
    began, cpu, moves = time.monotonic(), server.cpu_seconds(), 0

    async def play(table: LiveTable) -> None:
        nonlocal moves
        while not moves or time.monotonic() < began + seconds:
            await table.move()
            moves += 1

    await asyncio.gather(*map(play, tables))
    return moves / (time.monotonic() - began), (server.cpu_seconds() - cpu) / moves


async def late_in_a_match(bench: Bench) -> None:
    """Each move of a whole match is paired with one in another table's first hand."""
    last_hands: list[tuple[float, float]] = []
    async with bench.server() as site:
        await site.until_warm()
        fresh = await _connected(site, points=1)
        for _ in range(bench.count(4)):
            table, pairs = await _connected(site, points=7), []
            while await table.ready():
                if not await fresh.ready():
                    await fresh.close()
                    fresh = await _connected(site, points=1)
                pair = (await _at_rest(table), await _at_rest(fresh))
                if table.last_move.startswith("trump"):
                    pairs = []
                pairs.append(pair)
            last_hands += pairs
            await table.close()
        await fresh.close()
    last, first = map(median, zip(*last_hands, strict=True))
    bench.compare("A match's last hand, against a first", last, first, 1.25)


async def with_hands_stored(bench: Bench) -> None:
    async with bench.server() as empty, bench.server() as full:
        hands = bench.count(100_000)
        fill = f"from benchmarks.archive import fill; fill({hands})"
        await full.run(*MANAGE, "shell", "-c", fill)
        sides = []
        for site in (full, empty):
            await site.until_warm()
            sides.append(await live_tables(site.port, 10))
        times, bare = await by_turns(bench.count(1000), *sides)
        what = f"With {hands:,} hands stored, against none"
        bench.compare(what, median(times), median(bare), 1.25)
        await close_all(sides[0] + sides[1])


async def queries(bench: Bench) -> None:
    async def counted() -> float:
        pools = ("moves", "sockets")
        return sum([await site.count("hokm_queries_total", pool=pool) for pool in pools])

    async with bench.server() as site:
        for watchers in (0, 50):
            table = await new_table(site.port, match_target_points=1, spectators="on")
            with Line(site.port) as line:
                viewers = table.people + await company(line, watchers)
            table = LiveTable(site.port, table.code, viewers)
            await table.connect()
            counts = []
            while await table.ready():
                before = await counted()
                await table.move()
                counts.append(await counted() - before)
            what = f"Queries for a move and its pushes, with {watchers} watching"
            figure = f"{median(counts):.0f} usually, {max(counts):.0f} at most"
            bench.report(what, figure, "8 or fewer", max(counts) <= 8)
            await table.close()


async def _connected(site: Server, points: int) -> LiveTable:
    table = await new_table(site.port, match_target_points=points)
    await table.connect()
    return table


async def _at_rest(table: LiveTable) -> float:
    await asyncio.sleep(PAUSE_SECONDS)
    return await table.move()
