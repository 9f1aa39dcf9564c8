"""Restarting two workers in turn, again and again, while people play."""

import asyncio
import signal
import statistics
import time

from benchmarks.faults.ledger import DATABASE_AWAY, settle
from benchmarks.faults.players import RETRY_SECONDS, Failure, playing
from benchmarks.load.server import MANAGE, PATIENCE_SECONDS, Server
from tools.servers import Postgres, Redis

ROUNDS = 3


async def restart_in_turn(pace: str) -> str:
    """Return a summary. Raises `Failure`."""
    with Postgres() as postgres, Redis() as redis:
        servers = {"DATABASE_URL": postgres.new_database("hokm"), "REDIS_URL": redis.url}
        async with Server((*MANAGE, "serve", "--workers", "2"), HOKM_PACE=pace, **servers) as site:
            await site.until_warm()
            async with playing(site.port) as crowd:
                took = []
                for _ in range(ROUNDS):
                    took.append(await _restart(site))
                    await crowd.plays_on()
                unanswered = crowd.answers[None] + crowd.answers[DATABASE_AWAY]
            if unanswered:
                raise Failure(f"{unanswered} moves had to be sent again.")
            return (
                f"{ROUNDS} times, in {statistics.median(took):.0f} s each. "
                f"{len(crowd.blinks)} sockets had their next frame after a median of "
                f"{statistics.median(crowd.blinks):.2f} s and at most {max(crowd.blinks):.2f} s, "
                f"of which their own pause was {RETRY_SECONDS} s. {await settle(site, crowd)}"
            )


async def _restart(site: Server) -> float:
    old, began = site.workers(), time.monotonic()
    site.process.send_signal(signal.SIGHUP)
    while any(worker.is_running() for worker in old):
        if time.monotonic() - began > PATIENCE_SECONDS:
            raise Failure("The old workers are still there.")
        await asyncio.sleep(0.1)
    return time.monotonic() - began
