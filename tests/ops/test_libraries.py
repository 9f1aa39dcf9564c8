"""What we found in the libraries, and built around. If one of these fails, look again."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from inspect import signature

import pytest
import redis
from channels.db import database_sync_to_async
from channels.layers import InMemoryChannelLayer
from channels_redis.core import RedisChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings

from common.threads import DatabaseThreads


def run(coroutine):
    """On a thread of its own, since a browser test may have left a loop on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_the_in_memory_layer_looks_at_every_channel_on_each_send():
    looked_at = []

    class Watched(asyncio.Queue):
        def empty(self):
            looked_at.append(self)
            return True

    layer = InMemoryChannelLayer()
    layer.channels = {f"stranger{number}": Watched() for number in range(100)}
    run(layer.group_send("table", {"type": "moved"}))
    assert len(looked_at) == 100


def test_the_in_memory_layer_forgets_a_table_that_waits_a_day(time_machine):
    layer = InMemoryChannelLayer()
    time_machine.move_to(1_800_000_000)
    run(layer.group_add("table", "player"))
    time_machine.shift(24 * 60 * 60 + 2)
    run(layer.group_send("table", {"type": "moved"}))
    assert "player" not in layer.channels


def test_channels_does_all_database_work_on_one_thread_and_we_do_not(db):
    async def theirs():
        return await asyncio.gather(*(database_sync_to_async(threading.get_ident)() for _ in "ab"))

    assert len(set(run(theirs()))) == 1
    ours, both = DatabaseThreads("test", 2), threading.Barrier(2, timeout=20)
    assert {job.result() for job in [ours.submit(both.wait), ours.submit(both.wait)]} == {0, 1}


def test_daphne_ends_sockets_after_a_day_and_takes_messages_of_a_mebibyte():
    from daphne.server import Server

    defaults = {name: it.default for name, it in signature(Server).parameters.items()}
    assert defaults["websocket_timeout"] == 24 * 60 * 60
    assert defaults["websocket_max_message_size"] == 1024 * 1024
    assert defaults["ping_interval"] + defaults["ping_timeout"] > 30


@pytest.mark.servers
def test_only_the_pub_sub_layer_outlasts_the_clients_read_timeout():
    async def hear_after_silence(layer_type):
        host = {"address": settings.REDIS_URL, "socket_timeout": 0.5}
        layer = layer_type(hosts=[host], prefix=f"{settings.HOKM_REDIS_PREFIX}-silence")
        channel = await layer.new_channel()
        hearing = asyncio.create_task(layer.receive(channel))
        await asyncio.wait([hearing], timeout=1)
        await layer.send(channel, {"type": "moved"})
        return await asyncio.wait_for(hearing, 20)

    assert run(hear_after_silence(RedisPubSubChannelLayer)) == {"type": "moved"}
    with pytest.raises(redis.TimeoutError):
        run(hear_after_silence(RedisChannelLayer))
