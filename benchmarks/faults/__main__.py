"""Kill, restart and starve real servers while people play, then check that nothing was lost."""

import argparse
import asyncio
import sys
import time
from collections.abc import Awaitable

from benchmarks.faults import trials
from benchmarks.faults.ledger import settle
from benchmarks.faults.players import Crowd, Failure, playing
from benchmarks.faults.restart import restart_under_load
from benchmarks.faults.rolling import restart_in_turn
from benchmarks.faults.tournament import survive_kills
from benchmarks.load.server import MANAGE, Server
from hokm_site.server.addresses import allow_many_sockets
from tools.servers import Postgres, Redis, clean_up_when_terminated

# Bots pause a little, so that a kill can find one thinking, waiting or writing.
PACE = "0.05"


async def survive(site: Server, crowd: Crowd, what: str, fault: Awaitable[None]) -> None:
    await fault
    ended = time.monotonic()
    await crowd.plays_on()
    await site.until_healthy()
    print(f"{what}: every table had played on after {time.monotonic() - ended:.1f} s", flush=True)


async def on_a_laptop(kills: int) -> None:
    async with Server(HOKM_PACE=PACE) as site:
        async with playing(site.port) as crowd:
            for what, fault in {
                f"kill -9, {kills} times": lambda: trials.kill_the_server(site, crowd, kills),
                "a full disk": lambda: trials.fill_the_disk(site, crowd),
                "a client that never reads": lambda: trials.never_read(site),
                "a bot that fails": lambda: trials.break_a_bot(site, crowd),
            }.items():
                await survive(site, crowd, f"SQLite, {what}", fault())
        print(f"SQLite: {await settle(site, crowd)}", flush=True)


async def on_a_public_site(rounds: int, postgres: Postgres, redis: Redis) -> None:
    servers = {"DATABASE_URL": postgres.new_database("hokm"), "REDIS_URL": redis.url}
    async with Server((*MANAGE, "serve", "--workers", "2"), HOKM_PACE=PACE, **servers) as site:
        async with playing(site.port) as crowd:
            faults = {
                "one worker of two killed": lambda: trials.kill_a_worker(site, crowd),
                "Redis restarted": lambda: trials.restart_redis(site, crowd, redis),
                "restarted": lambda: trials.restart_postgres(site, crowd, postgres),
                "writes refused": lambda: trials.refuse_writes(site, crowd, postgres),
            }
            for what in list(faults) * rounds:
                await survive(site, crowd, f"PostgreSQL, {what}", faults[what]())
            await survive(site, crowd, "PostgreSQL, a socket that dies", trials.fall_silent(site))
            if rounds > 1:
                frozen = trials.freeze_redis(site, crowd, redis)
                await survive(site, crowd, "PostgreSQL, Redis frozen", frozen)
        print(f"PostgreSQL: {await settle(site, crowd)}", flush=True)


async def run(short: bool) -> None:
    with Postgres() as postgres, Redis() as redis:
        async with asyncio.TaskGroup() as sites:
            sites.create_task(on_a_laptop(kills=5 if short else 100))
            sites.create_task(on_a_public_site(1 if short else 5, postgres, redis))


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--short", action="store_true", help="5 kills, and each other fault once")
    parser.add_argument("--restart-only", action="store_true", help="only the restart under load")
    parser.add_argument("--tournament-only", action="store_true", help="only the tournaments")
    parser.add_argument(
        "--rolling-only", action="store_true", help="only workers restarted in turn"
    )
    arguments, status = parser.parse_args(), 0
    tables = 50 if arguments.short else 200
    allow_many_sockets()
    is_whole = not (arguments.short or arguments.restart_only or arguments.tournament_only)
    try:
        if arguments.rolling_only or is_whole:
            print(f"PostgreSQL, workers restarted in turn: {asyncio.run(restart_in_turn(PACE))}")
        if arguments.rolling_only:
            return status
        if arguments.tournament_only or not (arguments.restart_only or arguments.short):
            kills = 2 if arguments.short else 20
            print(f"SQLite, tournaments through {kills} kills: {asyncio.run(survive_kills(kills))}")
        if arguments.tournament_only:
            return status
        if not arguments.restart_only:
            asyncio.run(run(arguments.short))
        # It is timed, so it runs alone.
        print(f"SQLite, a restart at {tables} tables: {asyncio.run(restart_under_load(tables))}")
    except* Failure as group:
        print(f"FAILED. {_first(group)}", file=sys.stderr)
        status = 1
    return status


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


if __name__ == "__main__":
    clean_up_when_terminated()
    sys.exit(main())
