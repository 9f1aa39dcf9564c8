"""Many tables at once, and many matches in a row."""

import asyncio
import itertools
import time
from statistics import median

from benchmarks.load.bench import Bench, by_turns
from benchmarks.load.client import Line, Person
from benchmarks.load.tables import close_all, live_tables, new_table

MB = 1024 * 1024
MOST_GROWTH = 2 * MB
SHORTEST_MATCH = {"match_target_points": 1, "hand_target_tricks": 2, "bot_level": "casual"}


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


async def many_matches(bench: Bench) -> None:
    """Matches to two tricks against bots, each with a new guest, a new table and a new socket."""
    numbers = itertools.count()

    async def play_match() -> None:
        with Line(site.port) as line:
            person = await Person.arrive(line, f"Guest {next(numbers)}")
        table = await new_table(site.port, [person], **SHORTEST_MATCH)
        await table.connect()
        while await table.ready():
            await table.move()
        await table.close()

    async def play_matches(count: int) -> int:
        for _ in range(max(1, count // 4)):
            await asyncio.gather(*(play_match() for _ in range(4)))
        bench.report(f"After {count * (len(sizes) + 1):,} matches", f"{site.memory() / MB:.1f} MB")
        return site.memory()

    async with bench.server() as site:
        await site.until_warm()
        step, sizes = bench.count(1000), []
        while len(sizes) < 10:
            sizes.append(await play_matches(step))
    # The system may take back pages at any time, which must not hide growth.
    growth = max(sizes[5:]) - sizes[4]
    what = f"Growth from match {5 * step:,} to match {10 * step:,}"
    bench.report(
        what, f"{growth / MB:.1f} MB", f"under {MOST_GROWTH // MB} MB", growth < MOST_GROWTH
    )
