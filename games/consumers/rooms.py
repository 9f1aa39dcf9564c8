"""What the hub asks of a room, and of each socket in it."""

from datetime import datetime
from typing import Protocol

from games.consumers.goodbyes import Goodbye


class Room(Protocol):
    """A table's frames, or a venue's page."""

    @property
    def revision(self) -> int: ...


class Viewer(Protocol):
    session_key: str
    revision: int
    shown_at: datetime
    is_open: bool
    """Its row is stored and its socket accepted."""
    login_checks: int
    """How many checks of its login are under way. It is shown nothing meanwhile."""

    def can_wait_for(self, room: Room) -> bool:
        """Whether this is news that a crowd need not have at once."""

    async def show(self, room: Room) -> None: ...

    async def end(self, goodbye: Goodbye) -> None: ...
