"""Catching what no notice told of: a lost push, an ended login, a connection never cleared."""

import asyncio
import logging
from collections import deque
from contextlib import suppress

from django.conf import settings
from django.utils import timezone

from common.threads import DatabaseThreads
from games import notify, snapshots
from games.consumers import hub
from games.consumers.goodbyes import Goodbye
from games.services import presence
from games.services.editing import refresh_unlocked
from games.services.permissions import change_between
from games.services.presence import Socket

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3
# A logout's notice ends its sockets at once. This only backs that up, and checking is not cheap.
LOGINS_A_SWEEP = 100


class Sweeper:
    def __init__(self) -> None:
        self.trouble = ""
        """Why the last sweep failed, if it did. Each sweep writes, so a refusal shows here."""
        self._hurry = asyncio.Event()
        self._unchecked: deque[Socket] = deque()
        # Reporting has its own thread: behind a queue, this process could be taken for dead.
        self._reporter = DatabaseThreads("sweep", 1)
        self._undertaker = DatabaseThreads("sweep", 1)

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

    async def bury_the_dead(self) -> None:
        """Clear the connections of processes that have stopped."""
        # With no Redis there is no other process, and no lease to wait for.
        bury = presence.bury_expired if settings.REDIS_URL else presence.bury_all_but
        while True:
            try:
                await self._undertaker.run(bury, notify.PROCESS_ID)
            except Exception as error:
                logger.info("Dead processes are left for later: %r", error)
            else:
                bury = presence.bury_expired
            await asyncio.sleep(SWEEP_SECONDS)

    async def sweep(self) -> None:
        watched = await self._reporter.run(presence.report, notify.PROCESS_ID)
        for code in watched.keys() | hub.rooms.keys():
            room = hub.rooms.get(code, {})
            revision, rows = watched.get(code, (0, 0))
            if rows != len(room) and not hub.presence_changes.is_busy(code):
                await self._reconcile(code)
            if any(viewer.is_open and viewer.revision < revision for viewer in room.values()):
                hub.push_soon(code, revision)
        if outdated := [code for code in hub.rooms if _offers_are_outdated(code)]:
            await self._reporter.run(refresh_unlocked, outdated)
        await self._check_some_logins()
        snapshots.forget_idle(keep=hub.rooms)

    async def _reconcile(self, code: str) -> None:
        before = hub.rooms.get(code, {})
        were_open = {socket: viewer for socket, viewer in before.items() if viewer.is_open}
        stored = await self._reporter.run(presence.sockets_at, notify.PROCESS_ID, code)
        for socket in were_open.keys() - stored:
            await were_open[socket].end(Goodbye.TRY_AGAIN)
        for socket in stored - hub.rooms.get(code, {}).keys():
            hub.depart(socket)

    async def _check_some_logins(self) -> None:
        if not self._unchecked:
            self._unchecked.extend(socket for room in hub.rooms.values() for socket in room)
        some = (self._unchecked.popleft() for _ in range(min(LOGINS_A_SWEEP, len(self._unchecked))))
        viewers = {at: it for at in some if (it := hub.rooms.get(at.code, {}).get(at))}
        if viewers:
            await hub.check_logins(viewers)


def _offers_are_outdated(code: str) -> bool:
    """A minute's wait allows more, such as a bot for an idle player, and no edit marks it."""
    snapshot = snapshots.cached(code)
    shown = [viewer.shown_at for viewer in hub.rooms[code].values() if viewer.is_open]
    return bool(snapshot and shown and change_between(snapshot, min(shown), timezone.now()))
