"""Catching what no notice told of: a lost push, an ended login, a connection never cleared."""

import asyncio
import logging
from collections import deque
from contextlib import suppress

from django.conf import settings
from django.utils import timezone

from common.threads import DatabaseThreads
from games import notify, snapshots
from games.consumers.arrivals import logged_in_user_id
from games.consumers.goodbyes import Goodbye
from games.consumers.hub import Hub
from games.services import presence
from games.services.editing import refresh_unlocked
from games.services.permissions import change_between
from games.services.presence import Socket

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3
# A logout's notice ends its sockets at once. This only backs that up, and checking is not cheap.
LOGINS_A_SWEEP = 20


class Sweeper:
    def __init__(self, hub: Hub, threads: DatabaseThreads) -> None:
        self._hub, self._threads = hub, threads
        self.trouble = ""
        """Why the last sweep failed, if it did. Each sweep writes, so a refusal shows here."""
        self._hurry = asyncio.Event()
        self._unchecked: deque[Socket] = deque()

    def hurry(self) -> None:
        self._hurry.set()

    async def run(self) -> None:
        while True:
            self._hurry.clear()
            try:
                await self.sweep()
            except Exception as error:
                if not self.trouble:
                    logger.warning("The sweep cannot work: %r", error)
                self.trouble = type(error).__name__
            else:
                self.trouble = ""
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), SWEEP_SECONDS)

    async def clear_stopped_processes(self) -> None:
        """Clear the connections of processes that have stopped."""
        # With no Redis there is no other process, and no lease to wait for.
        bury = presence.bury_expired if settings.REDIS_URL else presence.bury_all_but
        while True:
            try:
                await self._threads.run(bury, notify.PROCESS_ID)
            except Exception as error:
                logger.info("Dead processes are left for later: %r", error)
            else:
                bury = presence.bury_expired
            await asyncio.sleep(SWEEP_SECONDS)

    async def sweep(self) -> None:
        hub = self._hub
        watched = await self._threads.run(presence.report, notify.PROCESS_ID)
        for code in watched.keys() | hub.rooms.keys():
            room = hub.rooms.get(code, {})
            revision, rows = watched.get(code, (0, 0))
            if rows != len(room) and not hub.presence.is_busy(code):
                await self._reconcile(code)
            if any(viewer.is_open and viewer.revision < revision for viewer in room.values()):
                hub.push_soon(code, revision)
        if outdated := [code for code in hub.rooms if self._offers_are_outdated(code)]:
            await self._threads.run(refresh_unlocked, outdated)
        await self._check_some_logins()
        snapshots.forget_idle(keep=hub.rooms)

    async def _reconcile(self, code: str) -> None:
        before = self._hub.rooms.get(code, {})
        were_open = {socket: viewer for socket, viewer in before.items() if viewer.is_open}
        stored = await self._threads.run(presence.sockets_at, notify.PROCESS_ID, code)
        for socket in were_open.keys() - stored:
            await were_open[socket].end(Goodbye.TRY_AGAIN)
        for socket in stored - self._hub.rooms.get(code, {}).keys():
            self._hub.depart(socket)

    async def _check_some_logins(self) -> None:
        if not self._unchecked:
            self._unchecked.extend(self._hub.viewers())
        for _ in range(min(LOGINS_A_SWEEP, len(self._unchecked))):
            socket = self._unchecked.popleft()
            if viewer := self._hub.rooms.get(socket.code, {}).get(socket):
                user_id = await self._threads.run(logged_in_user_id, viewer.session_key)
                if user_id != socket.user_id:
                    await viewer.end(Goodbye.LOGGED_OUT)

    def _offers_are_outdated(self, code: str) -> bool:
        """A minute's wait allows more, such as a bot for an idle player, and no edit marks it."""
        snapshot = snapshots.cached(code)
        shown = [viewer.shown_at for viewer in self._hub.rooms[code].values() if viewer.is_open]
        return bool(snapshot and shown and change_between(snapshot, min(shown), timezone.now()))
