"""Which bots come to a table, and which of two namesakes there is the second."""

import random
from collections.abc import Container, Iterable

from django.db.models import QuerySet

from accounts.models import User, shown_name
from common.names import number_namesakes
from games.models import ChatLine, Connection, JoinRequest, Participant, Seat, Table
from games.models.company import BOTS, SEATS
from games.snapshots import Snapshot


def draw_bots() -> str:
    return " ".join(random.sample(list(BOTS), SEATS))


def follow_edit(before: Snapshot, after: Snapshot) -> None:
    """A number lasts for the match. One from the lobby is dropped if its namesake has gone."""
    table = after.table
    if table.namesakes and table.started_at and not before.table.started_at:
        numbered = set(map(int, table.namesakes))
        table.namesakes = {}
        _tell_apart(table, (), newcomers=numbered)
    elif newcomers := after.names.keys() - before.names.keys():
        _tell_apart(table, before.names.keys() - after.present.keys(), newcomers)


def follow_new_name(user_id: int, tables: QuerySet[Table]) -> None:
    """At these locked tables, whoever takes a name comes after those who had it already."""
    for table in tables.only("status", "namesakes"):
        before = dict(table.namesakes)
        if table.namesakes.pop(str(user_id), None) or table.status in Table.UNFINISHED:
            _tell_apart(table, (), newcomers={user_id})
        if table.namesakes != before:
            table.save(update_fields=["namesakes"])


def _tell_apart(table: Table, were_here: Iterable[int], newcomers: Container[int]) -> None:
    """Those who played earlier hands count too, since the match's history names them all."""
    seen = (
        model.objects.filter(table=table) for model in (Seat, ChatLine, Connection, JoinRequest)
    )
    played = Participant.objects.filter(hand__table=table).order_by().values("user")
    known = User.objects.filter(pk__in=[*were_here, *table.namesakes]).values("pk")
    ids = played.union(known, *(rows.order_by().values("user") for rows in seen))
    users = User.objects.filter(pk__in=ids).values_list("pk", "display_name", "username")
    in_order = sorted(users, key=lambda user: (user[0] in newcomers, user[0]))
    given = {int(user_id): number for user_id, number in table.namesakes.items()}
    numbers = number_namesakes({pk: shown_name(*names) for pk, *names in in_order}, given)
    table.namesakes = {str(user_id): number for user_id, number in numbers.items()}
