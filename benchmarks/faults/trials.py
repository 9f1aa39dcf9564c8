"""Each fault. After it, every table must play on by itself."""

import asyncio
import random
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import psutil

from benchmarks.faults.ledger import DATABASE_AWAY, SAVED
from benchmarks.faults.players import PLAYS_ON_WITHIN_SECONDS, Crowd, Failure
from benchmarks.load.client import Line, company
from benchmarks.load.server import MANAGE, Server
from benchmarks.load.tables import new_table
from tools.servers import Postgres, Redis

KILLS_WHILE_STARTING = 0.15
DEAD_SOCKET_SECONDS = 30
MOST_GROWTH = 20 * 1024 * 1024


async def kill_the_server(site: Server, crowd: Crowd, times: int) -> None:
    for number in range(1, times + 1):
        if random.random() > KILLS_WHILE_STARTING:
            await crowd.gets(SAVED)
        await asyncio.sleep(random.uniform(0, 0.5))
        await crowd.mid_move()
        site.kill()
        site.start()
        if number % 10 == 0:
            await crowd.plays_on()


async def fill_the_disk(site: Server, crowd: Crowd) -> None:
    """To the server, whose every write to a file now fails."""
    unlimited = psutil.RLIM_INFINITY
    site.process.rlimit(psutil.RLIMIT_FSIZE, (0, unlimited))
    await crowd.gets(DATABASE_AWAY)
    await _health_fails(site)
    site.process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))


async def kill_a_worker(site: Server, crowd: Crowd) -> None:
    victim = random.choice(site.workers())
    await crowd.mid_move()
    victim.kill()
    async with asyncio.timeout(PLAYS_ON_WITHIN_SECONDS):
        while victim in site.workers() or len(site.workers()) < 2:
            await asyncio.sleep(0.05)


async def restart_redis(site: Server, crowd: Crowd, redis: Redis) -> None:
    await asyncio.to_thread(redis.stop)
    await crowd.gets(SAVED)
    await _health_fails(site)
    await asyncio.to_thread(redis.start)


async def freeze_redis(site: Server, crowd: Crowd, redis: Redis) -> None:
    """Its connections stay open and say nothing, as when a network fails."""
    assert redis.process
    redis.process.send_signal(signal.SIGSTOP)
    await crowd.plays_on()
    await _health_fails(site)
    redis.process.send_signal(signal.SIGCONT)


async def restart_postgres(site: Server, crowd: Crowd, postgres: Postgres) -> None:
    await asyncio.to_thread(postgres.stop)
    await crowd.gets(DATABASE_AWAY)
    await _health_fails(site)
    await asyncio.to_thread(postgres.start)


async def refuse_writes(site: Server, crowd: Crowd, postgres: Postgres) -> None:
    def set_read_only(value: str) -> None:
        change = f"ALTER SYSTEM SET default_transaction_read_only = {value}"
        postgres.execute(change, "SELECT pg_reload_conf()")

    await asyncio.to_thread(set_read_only, "on")
    await crowd.gets(DATABASE_AWAY)
    await _health_fails(site)
    await asyncio.to_thread(set_read_only, "off")


async def never_read(site: Server) -> None:
    """A client that keeps its socket alive, and reads nothing, must be cut off."""
    table = await new_table(site.port)
    await table.connect()
    await site.until_warm()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", site.port))
    deaf = await table.people[0].watch(site.port, table.code, sock=narrow)
    deaf.transport.pause_reading()
    async with _without_growth(site):
        for _ in range(30):
            await deaf.send("ping")
            for _ in range(10):
                await table.move()
            if await site.count("hokm_dropped_sockets_total"):
                break
        else:
            raise Failure("A client that never reads is still connected after 300 moves.")
    deaf.transport.abort()
    await table.close()


async def fall_silent(site: Server) -> None:
    """A socket that is dead at the far end, with nothing being sent to it."""
    table = await new_table(site.port)
    dead, witness = [await person.watch(site.port, table.code) for person in table.people[:2]]
    dead.transport.pause_reading()
    await witness.recv()
    try:
        # Nothing else changes at this table, so the next frame tells of the absence.
        await asyncio.wait_for(witness.recv(), DEAD_SOCKET_SECONDS)
    except TimeoutError:
        raise Failure(f"A dead socket went unnoticed for {DEAD_SOCKET_SECONDS} seconds.") from None
    dead.transport.abort()
    await witness.close()


async def break_a_bot(site: Server, crowd: Crowd) -> None:
    """Its table must wait, and not try again and again."""
    with Line(site.port) as line:
        table = await new_table(site.port, await company(line, 1), bot_level="casual")
    seats = f"Seat.objects.filter(table__code='{table.code}', user=None)"
    spoil = (
        "from games.services.editing import editing\n"
        f"with editing('{table.code}'): {seats}.update(bot_level='missing')"
    )
    # A step may also have failed while the disk was full.
    before = await site.count("hokm_failed_steps_total")
    await site.run(*MANAGE, "shell", "-c", spoil)
    await table.connect()
    await site.until_warm()
    async with _without_growth(site), asyncio.timeout(PLAYS_ON_WITHIN_SECONDS):
        while not await site.count("hokm_rejected_bots"):
            with suppress(TimeoutError, RuntimeError):
                await asyncio.wait_for(table.move(), 1)
        await crowd.plays_on()
    if (failures := await site.count("hokm_failed_steps_total") - before) != 1:
        raise Failure(f"One bot failed once, and the server counts {failures} failures.")
    await table.close()


async def _health_fails(site: Server) -> None:
    try:
        async with asyncio.timeout(PLAYS_ON_WITHIN_SECONDS):
            while await site.health() != DATABASE_AWAY:
                await asyncio.sleep(0.1)
    except TimeoutError:
        raise Failure("/healthz did not notice.") from None


@asynccontextmanager
async def _without_growth(site: Server) -> AsyncIterator[None]:
    before = site.memory()
    yield
    if (growth := site.memory() - before) > MOST_GROWTH:
        raise Failure(f"The server grew by {growth:,} bytes.")
