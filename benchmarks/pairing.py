"""What pairing 256 entries costs, beside a move: `python -m benchmarks.pairing`.

Both are timed through one real server. A round's time is that of the organiser's request that
begins it, which pairs the entries and opens all their tables.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import time

from benchmarks.load.bench import Bench, by_turns, ms
from benchmarks.load.client import Line, Person
from benchmarks.load.server import Server
from benchmarks.load.tables import close_all, live_tables
from tools.servers import clean_up_when_terminated

ENTRIES, MOST_MOVES = 256, 50
ROUNDS = {"swiss": 8, "duplicate": 3, "round_robin": 3, "knockout": 2}


async def time_rounds(
    line: Line, organiser: Person, people: list[Person], system: str
) -> list[float]:
    plan = {"system": system, "rounds": ROUNDS[system], "break_seconds": 3600}
    made = await organiser.do(line, "/tournaments/new/", name=system, **plan)
    path, times = made.headers["location"], []
    for person in people:
        await person.do(line, f"{path}enter/")
    for number in range(ROUNDS[system]):
        began = time.perf_counter()
        await organiser.do(line, path + ("next/" if number else "start/"))
        times.append(time.perf_counter() - began)
        state = json.loads((await line.request(f"{path}state.json", None, organiser.headers)).text)
        assert len(state["rounds"]) == number + 1 and len(state["entries"]) == ENTRIES
        # Forfeits by lot spread the scores as play would.
        await organiser.do(line, f"{path}pause/")
        for match in state["rounds"][-1] if number + 1 < ROUNDS[system] else []:
            loser = random.choice(match["entries"])
            await organiser.do(line, f"{path}forfeit/", match=match["id"], entry=loser)
    return times


async def run(bench: Bench, systems: list[str]) -> None:
    async with Server() as site:
        await site.until_warm()
        tables = await live_tables(site.port, 2)
        with Line(site.port) as line:
            organiser, *people = [
                await Person.arrive(line, f"P{n}") for n in range(2 * ENTRIES + 1)
            ]
            for system in systems:
                times = await time_rounds(line, organiser, people, system)
                move = statistics.median(*await by_turns(100, tables))
                print(f"{system}, each round: {', '.join(map(ms, times))}")
                bench.compare(f"{system}, the slowest round", max(times), move, MOST_MOVES)
        await close_all(tables)


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.pairing", description=__doc__)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=", ".join(ROUNDS))
    bench = Bench(scale=1)
    asyncio.run(run(bench, parser.parse_args().systems or list(ROUNDS)))
    return bool(bench.misses)


if __name__ == "__main__":
    clean_up_when_terminated()
    sys.exit(main())
