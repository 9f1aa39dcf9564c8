"""Hearing other processes through Redis, on one channel for all of this process's sockets."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress

from channels.layers import get_channel_layer

from games import notify
from games.notify import REDIS_PATIENCE_SECONDS, Notice

logger = logging.getLogger(__name__)

PULSE_SECONDS = 1
PULSE_PATIENCE_SECONDS = 5
RETRY_SECONDS = 0.5


class Relay:
    """A subscription can die in silence, so it sends itself a pulse, and starts over without."""

    def __init__(self, codes: Collection[str], hear: Callable[[Notice], None]) -> None:
        self.is_working = False
        self._codes, self._hear = codes, hear
        self._channel: str | None = None
        self._pulse = asyncio.Event()
        self._broken = False

    async def follow(self, code: str) -> None:
        """Join or leave a table's group, as this process now has viewers of it or not."""
        if self._channel is None:
            return
        layer = get_channel_layer()
        change = layer.group_add if code in self._codes else layer.group_discard
        try:
            async with asyncio.timeout(REDIS_PATIENCE_SECONDS):
                await change(notify.table_group(code), self._channel)
        except Exception:
            self._broken = True

    async def run(self, on_return: Callable[[], None]) -> None:
        """`on_return` is called whenever notices may have been missed."""
        has_complained = False
        while True:
            try:
                await self._listen(on_return)
            except* Exception as errors:
                if self.is_working or not has_complained:
                    logger.warning("Redis does not answer: %r", errors.exceptions[0])
                has_complained = True
            self._channel, self.is_working = None, False
            with suppress(Exception):
                await asyncio.wait_for(get_channel_layer().flush(), REDIS_PATIENCE_SECONDS)
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, on_return: Callable[[], None]) -> None:
        layer = get_channel_layer()
        channel = await layer.new_channel()
        self._channel, self._broken = channel, False
        await layer.group_add(notify.LOGINS_GROUP, channel)
        for code in list(self._codes):
            await self.follow(code)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._receive(channel))
            await self._feel_pulse(channel)
            self.is_working = True
            on_return()
            while not self._broken:
                await asyncio.sleep(PULSE_SECONDS)
                await self._feel_pulse(channel)
            raise ConnectionError("A subscription was not taken.")

    async def _feel_pulse(self, channel: str) -> None:
        self._pulse.clear()
        async with asyncio.timeout(PULSE_PATIENCE_SECONDS):
            await get_channel_layer().send(channel, {"type": "pulse"})
            await self._pulse.wait()

    async def _receive(self, channel: str) -> None:
        layer = get_channel_layer()
        while True:
            notice = await layer.receive(channel)
            if notice["type"] == "pulse":
                self._pulse.set()
            elif notice["sender"] != notify.PROCESS_ID.hex:
                self._hear(notice)
