"""What an app above this one supplies to own tables. See docs/contributors/tables.md."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, runtime_checkable

from django.db.models import Q

from games.models import Result, Table, Venue

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_ROOM_PREFIX = "v"
_kinds: dict[str, "Kind"] = {}


@dataclass(frozen=True, slots=True)
class About:
    """What a table knows of its venue. It is read again after `refresh_tables_of`."""

    name: "StrOrPromise"
    path: str
    """The venue's page. It may be an invitation, so only the audience is shown it."""
    audience: frozenset[int]
    """The ids of the users who may watch the table, and replay its finished hands."""
    new_seats: Mapping[int, str]
    """By user id, the address of another table that they have just been seated at."""
    afterwards: str
    """The template of what the table offers its audience once the match is over."""
    _: KW_ONLY
    numbers: tuple[int, int] | None = None
    """The round's and the table's, where tables are numbered."""
    time_is_up_at: datetime | None = None
    """When the hand in play becomes the last."""
    outgoing: frozenset[int] = frozenset()
    """The ids of the users whom a substitute replaces at the next deal."""

    def singles_out(self, user_id: int) -> bool:
        """Whether this user is shown something that the rest of the audience is not."""
        return user_id in self.new_seats


class Page(Protocol):
    """A venue's live page at one revision, for all of its viewers."""

    @property
    def revision(self) -> int: ...

    def admits(self, user_id: int) -> bool: ...

    def render(self, user_id: int) -> str:
        """The whole of `#venue`. It runs on the event loop, so it makes no query."""


@runtime_checkable
class PageWithScreen(Protocol):
    def render_screen(self) -> str:
        """`#venue` for a projector, which a socket asks for with `?screen=on`."""


class Kind(ABC):
    name: ClassVar[str]

    @abstractmethod
    def about(self, table: Table) -> About: ...

    @abstractmethod
    def page(self, venue: Venue) -> Page: ...

    @abstractmethod
    def follow_edit(self, venue: Venue) -> None:
        """Called under the venue's lock, after any change to it, its visitors or its tables."""

    @abstractmethod
    def follow_result(self, venue: Venue, result: Result) -> None:
        """Called under the venue's lock, in the transaction that ends a match."""

    def admits(self, venue: Venue, user_id: int) -> bool:
        """What its page would say, for a kind that can tell without reading all of it."""
        return self.page(venue).admits(user_id)

    def substitutes(self, table: Table) -> Mapping[int, int | str]:
        """By seat, the user's id or the bot's level that is to sit there from the next deal."""
        return {}

    def give_time_back(self, since: datetime, until: datetime) -> None:
        """Called once after the site has been away, in the transaction that mends the timers."""
        return

    def knows_user(self) -> Q:
        """A condition on users. A guest who meets it is never cleared away as idle."""
        return Q()

    def user_data(self, user_id: int) -> dict[str, Any]:
        """More keys for the download of a user's data."""
        return {}


def register(kind: Kind) -> None:
    _kinds[kind.name] = kind


def kinds() -> list[Kind]:
    return list(_kinds.values())


def kind_of(venue: Venue) -> Kind:
    return _kinds[venue.kind]


def about(table: Table) -> About | None:
    return kind_of(table.venue).about(table) if table.venue else None


def room_of(venue_id: int) -> str:
    """Among sockets, this stands where a table has its code."""
    return f"{_ROOM_PREFIX}{venue_id}"


def id_in(room: str) -> int | None:
    return int(room.removeprefix(_ROOM_PREFIX)) if room.startswith(_ROOM_PREFIX) else None
