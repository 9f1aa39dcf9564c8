"""Many tables at once, and many matches in a row."""

import asyncio
import random
import time
from statistics import median

import psutil

from benchmarks.load.bench import Bench, by_turns, ms, p99
from benchmarks.load.client import Line, company
from benchmarks.load.server import Server
from benchmarks.load.tables import LiveTable, close_all, live_tables, new_table

MB = 1024 * 1024
SECONDS_A_MOVE = 3
SLOWEST_P99 = 0.25
MOST_GROWTH = 5 * MB


async def many_tables(bench: Bench) -> None:
    async with bench.server() as small, bench.server() as large:
        await small.until_warm()
        await large.until_warm()
        few = await live_tables(small.port, bench.count(100))
        many = [await new_table(large.port) for _ in range(bench.count(1000))]
        # The first table also loads what all share: templates, messages and threads.
        await many[0].connect()
        await many[0].move()
        before = large.memory()
        for table in many[1:]:
            await table.connect()
        each = (large.memory() - before) / (4 * len(many[1:])) / 1024
        bench.report("Memory for an idle socket", f"{each:.0f} KB", "under 150", each < 150)

        times, fewer = await by_turns(bench.count(1000), many, few)
        what = f"With {len(many):,} tables connected, against {len(few)}"
        bench.compare(what, median(times), median(fewer), 1.25)
        began, cpu = time.monotonic(), large.cpu_seconds()
        await asyncio.sleep(15 * bench.scale)
        idle = (large.cpu_seconds() - cpu) / (time.monotonic() - began)
        bench.report(f"Upkeep of {4 * len(many):,} idle sockets", f"{idle:.1%} of a core")
        await close_all(few + many)


async def one_core(bench: Bench) -> None:
    """Add tables until the 99th percentile is too slow. Only connected tables that play count."""
    own, held = psutil.Process(), 0
    cores = own.cpu_affinity()
    async with bench.server() as site:
        await site.until_warm()
        for thread in site.process.threads():
            psutil.Process(thread.id).cpu_affinity(cores[:1])
        own.cpu_affinity(cores[1:] or cores)
        tables = await live_tables(site.port, bench.count(200))
        while len(tables) < bench.count(2000):
            tables += await live_tables(site.port, bench.count(50))
            times, busy = await _steady_play(site, tables, 24 * bench.scale)
            figure = (
                f"median {ms(median(times))}, 99th percentile {ms(p99(times))}, {busy:.0%} busy"
            )
            bench.report(f"{len(tables):,} tables on one core", figure)
            if p99(times) >= SLOWEST_P99:
                break
            held = len(tables)
        own.cpu_affinity(cores)
        bench.report("Tables that one core holds", f"{held:,}" if held else "fewer than were tried")


async def _steady_play(
    site: Server, tables: list[LiveTable], seconds: float
) -> tuple[list[float], float]:
    """Return the times of the moves, and the share of a core that the server used."""
    times: list[float] = []
    began, cpu = time.monotonic(), site.cpu_seconds()

    async def play(table: LiveTable) -> None:
        due = began + random.uniform(0, SECONDS_A_MOVE)
        while due < began + max(seconds, SECONDS_A_MOVE):
            await asyncio.sleep(due - time.monotonic())
            # A move that starts late, behind a slow one, is charged for the wait.
            late = max(0, time.monotonic() - due)
            times.append(late + await table.move())
            due += SECONDS_A_MOVE

    await asyncio.gather(*map(play, tables))
    return times, (site.cpu_seconds() - cpu) / (time.monotonic() - began)


async def many_matches(bench: Bench) -> None:
    """Matches of one hand, each with new people, a new table and new sockets."""

    async def play_match() -> None:
        with Line(site.port) as line:
            table = await new_table(site.port, await company(line), match_target_points=1)
        await table.connect()
        while await table.ready():
            await table.move()
        await table.close()

    async def play_matches(count: int) -> int:
        for _ in range(max(1, count // 4)):
            await asyncio.gather(*(play_match() for _ in range(4)))
        return site.memory()

    async with bench.server() as site:
        await site.until_warm()
        step = bench.count(100)
        sizes = [await play_matches(step) for _ in range(11)]
    megabytes = " ".join(f"{size / MB:.1f}" for size in sizes)
    bench.report(f"Memory in MB, every {step} matches", megabytes)
    growth = sizes[-1] - sizes[0]
    what, target = f"Growth over {10 * step:,} matches", f"under {MOST_GROWTH // MB} MB"
    bench.report(what, f"{growth / MB:.1f} MB", target, growth < MOST_GROWTH)
