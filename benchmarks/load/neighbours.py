"""What one table's crowd, one long history and a wave of reconnections cost everybody else."""

import asyncio
import multiprocessing
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import Any

from benchmarks.load.bench import Bench, ms, p99
from benchmarks.load.client import Line, Person, company
from benchmarks.load.server import MANAGE, Server
from benchmarks.load.tables import LiveTable, close_all, live_tables, new_table

SECONDS_BETWEEN_MOVES = 0.03
ARRIVALS_A_SECOND = 50
MOVES_WATCHED = 15


async def spectators(bench: Bench) -> None:
    async with bench.server() as site:
        await site.until_warm()
        final = await new_table(site.port)
        with Line(site.port) as line:
            crowd = [
                await Person.arrive(line, f"Fan {n}", ("en", "fa")[n % 2])
                for n in range(bench.count(500))
            ]
            # A running site has compiled this page's templates long before.
            for person in final.people:
                await line.request(f"/t/{final.code}/", None, person.headers)
        what = f"{len(crowd)} spectators come, watch and go"
        work = (_come_watch_and_go, site.port, final.code, final.people, crowd)
        frames = await _beside(bench, site, what, *work)
        bench.report("Frames that they were sent", f"{frames:,}, for {MOVES_WATCHED} moves")


async def download(bench: Bench) -> None:
    async with bench.server() as site:
        matches = bench.count(500)
        person = await _veteran(site, matches)
        await site.until_warm()
        what = f"{matches} matches are downloaded"
        seconds, size = await _beside(bench, site, what, _download, site.port, person)
        bench.report("The download", f"{size / 2**20:.1f} MB in {seconds:.1f} s")


async def history(bench: Bench) -> None:
    async def page(site: Server, person: Person) -> float:
        with Line(site.port) as line:
            began = time.perf_counter()
            reply = await line.request("/history/", None, person.headers)
        assert reply.status == 200 and "data-profile" in reply.text
        return time.perf_counter() - began

    many, few = bench.count(5000), 50
    async with bench.server() as long, bench.server() as short:
        sides = [(long, await _veteran(long, many)), (short, await _veteran(short, few))]
        await asyncio.gather(long.until_warm(), short.until_warm())
        first, _ = [await page(*side) for side in sides]
        bench.report(f"The first visit to a history of {many:,} matches", ms(first))
        times = [[await page(*side) for side in sides] for _ in range(100)]
        what = f"/history/ with {many:,} matches, against {few}"
        bench.compare(what, *map(median, zip(*times, strict=True)), 1.5)


async def reconnections(bench: Bench) -> None:
    """After a restart, when the server remembers no table and must clear the old sockets too."""
    async with bench.server() as site:
        tables = await live_tables(site.port, bench.count(200))
        await site.until_warm()
        cpu = site.cpu_seconds()
        for table in 2 * tables:
            await table.move()
        move = (site.cpu_seconds() - cpu) / (2 * len(tables))
        site.kill()
        await close_all(tables)
        site.start()
        await site.until_healthy()
        tables = [LiveTable(site.port, table.code, table.people) for table in tables]
        began, cpu = time.monotonic(), site.cpu_seconds()
        await asyncio.gather(*(table.connect() for table in tables))
        took, each = time.monotonic() - began, (site.cpu_seconds() - cpu) / (4 * len(tables))
        bench.report(f"Reconnecting {4 * len(tables)} sockets", f"{took:.1f} s")
        bench.compare("Processor time for a socket, against a move", each, move, 1.5)
        await close_all(tables)


async def _veteran(site: Server, matches: int) -> Person:
    with Line(site.port) as line:
        (person,) = await company(line, 1)
    fill = f"from benchmarks.archive import fill_career; fill_career({matches})"
    await site.run(*MANAGE, "shell", "-c", fill)
    return person


async def _beside(
    bench: Bench, site: Server, what: str, work: Callable[..., Coroutine[Any, Any, Any]], *args: Any
) -> Any:
    """Time other tables' moves before, during and after some work, and return its answer.

    The work has a process of its own, or this client's delays would be counted as the server's.
    """
    tables = await live_tables(site.port, 8)

    async def play(until: Callable[[], bool]) -> list[float]:
        times: list[float] = []
        while not until():
            times.append(await tables[len(times) % len(tables)].move())
            await asyncio.sleep(SECONDS_BETWEEN_MOVES)
        return times

    async def play_quietly() -> list[float]:
        end = time.monotonic() + 12 * bench.scale
        return await play(lambda: time.monotonic() > end)

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        await asyncio.wrap_future(pool.submit(_run, asyncio.sleep, 0))
        await play_quietly()
        quiet = await play_quietly()
        working = pool.submit(_run, work, *args)
        during = await play(working.done)
        quiet += await play_quietly()
    bench.compare(f"Another table's 99th percentile while {what}", p99(during), p99(quiet), 3)
    bench.report("Its median", f"{ms(median(during))} against {ms(median(quiet))}")
    await close_all(tables)
    return working.result()


def _run(work: Callable[..., Coroutine[Any, Any, Any]], *args: Any) -> Any:
    return asyncio.run(work(*args))


async def _come_watch_and_go(
    port: int, code: str, players: list[Person], crowd: list[Person]
) -> int:
    """Each loads the page and opens a socket, and at the end all leave at once."""
    frames, here = 0, asyncio.Semaphore(0)

    async def watch(number: int, person: Person) -> None:
        nonlocal frames
        await asyncio.sleep(number / ARRIVALS_A_SECOND)
        with Line(port) as line:
            assert (await line.request(f"/t/{code}/", None, person.headers)).status == 200
        async with await person.watch(port, code) as socket:
            await socket.recv()
            frames += 1
            here.release()
            async for _frame in socket:
                frames += 1

    table = LiveTable(port, code, players)
    await table.connect()
    async with asyncio.TaskGroup() as group:
        watching = [group.create_task(watch(*one)) for one in enumerate(crowd)]
        for _ in crowd:
            await here.acquire()
        for _ in range(MOVES_WATCHED):
            await table.move()
            await asyncio.sleep(1)
        for task in watching:
            task.cancel()
    # The server is still storing their departures.
    await asyncio.sleep(3)
    await table.close()
    return frames


async def _download(port: int, person: Person) -> tuple[float, int]:
    began = time.monotonic()
    with Line(port, patience=600) as line:
        reply = await line.request("/history/data.json", None, person.headers)
    assert reply.status == 200 and reply.text.endswith("}\n")
    return time.monotonic() - began, len(reply.text)
