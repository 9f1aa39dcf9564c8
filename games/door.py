"""The part of a snapshot that says who has asked to come in, and whose place may be asked for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from games.models import JoinRequest, Seat, Table

Kind, Status = JoinRequest.Kind, JoinRequest.Status

LAPSES_AFTER = timedelta(minutes=10)
# How long a guest has to say that somebody else is not them.
TIME_TO_OBJECT = timedelta(seconds=30)


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    user_id: int
    kind: str
    owner_id: int | None
    status: str
    answered_by: int | None
    changed_at: datetime

    @property
    def is_open(self) -> bool:
        return self.status == Status.OPEN and self.age < LAPSES_AFTER

    @property
    def age(self) -> timedelta:
        return timezone.now() - self.changed_at


@dataclass(frozen=True, slots=True)
class Door:
    requests: tuple[Request, ...]
    guests: frozenset[int]
    """Those of the players and the host who have no password."""
    names: Mapping[int, str]
    """Of the guests, and of everybody whom a request names."""

    def granted(self, kind: str) -> list[Request]:
        return [one for one in self.requests if (one.kind, one.status) == (kind, Status.GRANTED)]

    def lets_watch(self, user_id: int) -> bool:
        return any(request.user_id == user_id for request in self.granted(Kind.WATCH))

    def changes_between(self, then: datetime, now: datetime) -> bool:
        """Whether time alone has let a request be agreed to, or made it lapse."""
        asked = (one.changed_at for one in self.requests if one.status == Status.OPEN)
        waits = (TIME_TO_OBJECT, LAPSES_AFTER)
        return any(then < since + wait <= now for since in asked for wait in waits)


def read_door(table: Table, seats: Iterable[Seat]) -> Door:
    """At most tables the host sits and nobody has asked for anything, which costs no query."""
    people = {seat.user.pk: seat.user for seat in seats if seat.user}
    if table.host_id and table.host_id not in people:
        people |= User.objects.in_bulk([table.host_id])
    guests = [user for user in people.values() if user.is_guest]
    rows = table.join_requests.select_related("user", "owner", "answered_by")
    asked = list(rows) if table.has_requests else []
    named = (user for row in asked for user in (row.user, row.owner, row.answered_by) if user)
    return Door(
        requests=tuple(map(_request, asked)),
        guests=frozenset(user.pk for user in guests),
        names={user.pk: user.name for user in (*guests, *named)},
    )


def _request(row: JoinRequest) -> Request:
    return Request(
        row.pk, row.user_id, row.kind, row.owner_id, row.status, row.answered_by_id, row.changed_at
    )
