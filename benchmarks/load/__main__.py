"""Time moves over real HTTP and sockets, on loopback. It exits with 1 if a target is missed."""

import argparse
import asyncio
import gc
import sys
from contextlib import ExitStack

from benchmarks.load import capacity, crowds, neighbours, speed
from benchmarks.load.bench import Bench
from hokm_site.server.addresses import allow_many_sockets
from tools.servers import Postgres, Redis, clean_up_when_terminated

PARTS = {
    "floor": speed.against_the_floor,
    "queries": speed.queries,
    "match": speed.late_in_a_match,
    "stored": speed.with_hands_stored,
    "tables": crowds.many_tables,
    "workers": speed.more_workers,
    "bots": capacity.with_bots,
    "evening": capacity.an_evening,
    "spectators": neighbours.spectators,
    "download": neighbours.download,
    "history": neighbours.history,
    "reconnect": neighbours.reconnections,
    "memory": crowds.many_matches,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default all"
    )
    parser.add_argument("--postgres", action="store_true", help="use PostgreSQL and Redis")
    parser.add_argument("--scale", type=float, default=1, help="multiply every count by this")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"There is no part {unknown.pop()!r}. The parts are {', '.join(PARTS)}.")
    if not 0.02 <= arguments.scale <= 2:
        parser.error("--scale is from 0.02 to 2.")

    allow_many_sockets()
    # A full collection in this process would be timed as the server's.
    gc.set_threshold(10_000, 10, 1_000_000)
    with ExitStack() as servers:
        bench = Bench(arguments.scale)
        if arguments.postgres:
            bench.postgres, bench.redis = map(servers.enter_context, (Postgres(), Redis()))
        for part in arguments.parts or PARTS:
            asyncio.run(PARTS[part](bench))
            gc.collect()
    return 1 if bench.misses else 0


if __name__ == "__main__":
    clean_up_when_terminated()
    sys.exit(main())
