"""What is read on request, and not pushed: my tables, and the score hand by hand."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from games import snapshots
from games.models import Hand, Seat, Table
from games.presenters.tables import TableView, table_view
from games.services import soundness
from games.services.editing import current
from games.snapshots import Snapshot

MOST_LISTED = 100


class MyTable(NamedTuple):
    table: TableView
    waits_for_me: bool
    moved_at: datetime

    @property
    def is_against_bots(self) -> bool:
        table = self.table
        return table.is_host and table.is_alone and (bool(table.view) or table.starts_by_itself)


class ScoreLine(NamedTuple):
    number: int
    trump: str
    outcome: str
    points: list[int]
    tallies: dict[str, list[int]]
    is_damaged: bool = False


def my_tables(user_id: int) -> list[MyTable]:
    """Unfinished tables: first those that wait for this user, then the most recently played."""
    seated = Seat.objects.filter(user_id=user_id).values("table")
    rows = Table.objects.filter(Q(host_id=user_id) | Q(pk__in=seated), status__in=Table.UNFINISHED)
    listed = []
    for row in rows.filter(practice="").order_by("-moved_at")[:MOST_LISTED]:
        table = table_view(snapshots.caught_up(row) or current(row.code), user_id)
        listed.append(MyTable(table, _waits_for_viewer(table), row.moved_at))
    return sorted(listed, key=lambda entry: not entry.waits_for_me)


def score_lines(snapshot: Snapshot) -> list[ScoreLine]:
    table = snapshot.table
    fields = ("table", "number", "game", "players", "trump", "outcome", "points", "tallies")
    finished = Hand.objects.finished().filter(table=table).order_by("number")
    return [
        ScoreLine(hand.number, "", "", [], {}, is_damaged=True)
        if soundness.is_damaged(hand) or hand.players != table.players
        else ScoreLine(hand.number, hand.trump, hand.outcome, hand.points, hand.tallies)
        for hand in finished.only(*fields)
    ]


def _waits_for_viewer(table: TableView) -> bool:
    if table.view is None:
        is_lobby = not table.is_damaged and not table.starts_by_itself
        return is_lobby and table.is_host and not any(seat.is_empty for seat in table.seats)
    return table.actor is not None and table.actor.is_me
