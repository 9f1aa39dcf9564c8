"""Who is here, and who of them is free to be seated."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from circles.models import Member, NextMatch
from games.models import Connection, Seat, Table

# Somebody who comes back within this long keeps their place on the bench.
PLACE_KEPT_FOR = timedelta(minutes=30)
# How long a new table waits for its players' pages to reach it.
ON_THE_WAY = timedelta(minutes=2)


@dataclass(frozen=True, slots=True)
class Attendance:
    members: list[Member]
    """Those who are here, in the order of the bench."""
    tables: list[Table]
    """The circle's unfinished tables and those about to go on, with their seats."""
    playing: dict[int, Table | None]
    """By user id, the circle's table that they are at, or None for a table elsewhere."""

    @property
    def bench(self) -> list[Member]:
        return [
            member
            for member in self.members
            if member.user_id not in self.playing and not member.is_resting
        ]


def note_comings_and_goings(circle_id: int) -> None:
    """A member is here while they have the circle's page open, or that of one of its tables."""
    members, now = Member.objects.filter(circle=circle_id), timezone.now()
    sockets = Connection.objects.filter(user__in=members.current().values("user"))
    places = sockets.values_list("user", "venue", "table__venue")
    here = {user_id for user_id, *venues in places if circle_id in venues}
    arrived = members.filter(user__in=here, is_here=False)
    arrived.filter(Q(last_here_at=None) | Q(last_here_at__lt=now - PLACE_KEPT_FOR)).update(
        waiting_since=now, is_resting=False, matches_running=0
    )
    arrived.update(is_here=True)
    members.filter(is_here=True).exclude(user__in=here).update(is_here=False, last_here_at=now)


def read(circle_id: int) -> Attendance:
    here = Member.objects.current().filter(circle=circle_id, is_here=True).select_related("user")
    members = list(here.order_by("waiting_since", "matches_running", "pk"))
    tables = live_tables(circle_id)
    own_seat = Seat.objects.filter(table=OuterRef("table"), user=OuterRef("user"))
    seated = Connection.objects.filter(Exists(own_seat), user__in=here.values("user"))
    playing: dict[int, Table | None] = {}
    by_id = {table.pk: table for table in tables}
    for table in filter(holds_its_players, tables):
        seats = table.seats.all()
        playing |= {seat.user_id: table for seat in seats if seat.user_id and not seat.bot_level}
    for user_id, table_id, status in seated.values_list("user", "table", "table__status"):
        if status in Table.UNFINISHED:
            playing[user_id] = by_id.get(table_id)
    return Attendance(members, tables, playing)


def live_tables(circle_id: int) -> list[Table]:
    unfinished = Table.objects.filter(venue=circle_id, status__in=Table.UNFINISHED).values("pk")
    going_on = NextMatch.objects.filter(circle=circle_id).values("table")
    player = Seat.objects.filter(table=OuterRef("table"), user=OuterRef("user"))
    attended = Connection.objects.filter(Exists(player), table=OuterRef("pk"))
    tables = Table.objects.filter(pk__in=unfinished.union(going_on)).order_by("pk")
    return list(tables.annotate(is_attended=Exists(attended)).prefetch_related("seats__user"))


def holds_its_players(table: Table) -> bool:
    """A table that all of its players have walked away from keeps nobody from another."""
    is_attended: bool = table.is_attended  # type: ignore[attr-defined]
    return is_attended or is_new(table) or table.status == Table.Status.FINISHED


def is_new(table: Table) -> bool:
    """Whether the circle has just seated people here, whose pages should follow."""
    is_recent = timezone.now() - table.created_at < ON_THE_WAY
    return table.hostless and is_recent and table.status in Table.UNFINISHED


def new_seats(tables: Iterable[Table]) -> dict[int, str]:
    """By user id, the address of the table that they have just been seated at."""
    return {
        seat.user_id: table.get_absolute_url()
        for table in filter(is_new, tables)
        for seat in table.seats.all()
        if seat.user_id
    }
