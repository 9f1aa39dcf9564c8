"""Pushing to a venue's page, or to a table's crowd, at a pace that costs other tables little."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping

from common import priority
from games.consumers.rooms import Room, Viewer
from games.services.presence import Socket

CROWD = 20
"""A room with more sockets than this holds a crowd."""
# After a piece of work for a crowd, its room rests for this many times as long as that took.
REST = 3
LONGEST_REST_SECONDS = 1
# Each edit of a crowded table reads everybody there, and on SQLite all moves wait meanwhile.
GATHERING_SECONDS = 0.5
_LOOK_AGAIN_SECONDS = 0.1
_SOCKETS_AT_ONCE = 10


class Crowds:
    """Whatever changes during one push to a room shares the next."""

    def __init__(
        self,
        rooms: Mapping[str, Mapping[Socket, Viewer]],
        read: Callable[[str], Awaitable[Room | None]],
    ) -> None:
        self._rooms, self._read = rooms, read
        self._has_news: dict[str, bool] = {}

    def is_in(self, code: str) -> bool:
        return len(self._rooms.get(code, ())) > CROWD

    def rest(self, code: str, worked_seconds: float) -> float:
        return min(LONGEST_REST_SECONDS, REST * worked_seconds) if self.is_in(code) else 0

    def gathering(self, code: str, worked_seconds: float) -> float:
        """How long arrivals and departures wait for others, after some were stored."""
        return max(self.rest(code, worked_seconds), GATHERING_SECONDS * self.is_in(code))

    def note_news(self, code: str) -> bool:
        """True if no `push` is under way for this room, so that the caller has to start one."""
        is_first = code not in self._has_news
        self._has_news[code] = True
        return is_first

    async def push(self, code: str) -> None:
        try:
            while self._has_news[code] and code in self._rooms:
                self._has_news[code], began = False, time.monotonic()
                room = await self._read(code)
                some_wait = room is not None and await self._show(code, room)
                self._has_news[code] |= some_wait
                rest = self.rest(code, time.monotonic() - began)
                await asyncio.sleep(max(rest, _LOOK_AGAIN_SECONDS) if some_wait else rest)
        finally:
            del self._has_news[code]

    async def _show(self, code: str, room: Room) -> bool:
        """True if some viewers were left for later."""
        viewers = self._rooms.get(code, {}).values()
        behind = [one for one in viewers if one.is_open and one.revision < room.revision]
        due = [viewer for viewer in behind if not viewer.can_wait_for(room)]
        for start in range(0, len(due), _SOCKETS_AT_ONCE):
            began = time.monotonic()
            for viewer in due[start : start + _SOCKETS_AT_ONCE]:
                await viewer.show(room)
            await priority.give_way_on_the_loop(began)
        return len(due) < len(behind)
