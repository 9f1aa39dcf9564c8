"""Finding play by a table's code or a player's name, however either is typed."""

from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull

from accounts.models import User
from common.text import fold
from games.models import Hand, Participant, Seat, Table
from games.models.tables import CODE_DIGITS
from games.services.access import code_in

SHORTEST_CODE_PREFIX = 4
# Up to this many matches are fetched and sorted. More are so common that a walk through the
# list, latest first, soon meets a page of them.
FEW = 3000
# Up to this many names are looked up in an index, and more by reading the rows.
FEW_NAMES = 500


class Players(NamedTuple):
    """Whom a list is asked for: some users, and whoever played under certain names."""

    users: Any
    names: Q

    @classmethod
    def one(cls, user_id: int) -> "Players":
        return cls(User.objects.filter(pk=user_id), Q())

    @classmethod
    def named(cls, typed: str) -> "Players":
        words = [fold(word) for word in typed.split()]
        # No user has the id 0. With it, a search that finds nobody makes the same queries.
        ids = [0, *User.objects.named(typed).values_list("pk", flat=True)[:FEW_NAMES]]
        keys = _names_played_under(words)
        if len(ids) + len(keys) > FEW_NAMES:
            return cls(
                User.objects.named(typed), Q(*(Q(name_key__contains=word) for word in words))
            )
        return cls(ids, Q(name_key__in=keys))

    def places(self, model: type[Hand | Table]) -> list[tuple[QuerySet[Any], str]]:
        """The rows that tie these players to hands or tables, and the field that leads there."""
        played = Participant.objects.filter(Q(user__in=self.users) | self.names).order_by()
        if model is Hand:
            return [(played, "hand")]
        seats = Seat.objects.filter(user__in=self.users).order_by()
        hosted = Table.objects.filter(host__in=self.users)
        return [(played, "hand__table"), (seats, "table"), (hosted, "pk")]

    def narrow(self, rows: QuerySet[Any], *also: QuerySet[Any]) -> QuerySet[Any]:
        """Their rows, and those whose ids are given."""
        places = self.places(rows.model)
        if not also and places[0][0][FEW:].exists():
            # PostgreSQL would turn EXISTS into a join, and fetch every one of a regular's rows.
            found = [
                IsNull(Subquery(theirs.filter(**{link: OuterRef("pk")}).values("pk")[:1]), False)
                for theirs, link in places
            ]
            return rows.filter(reduce(or_, map(Q, found)))
        # PostgreSQL answers an OR of subqueries by reading every row, and a union by index.
        ids, *more = [theirs.values(link) for theirs, link in places] + list(also)
        return rows.filter(pk__in=ids.union(*more) if more else ids)


def search(rows: QuerySet[Any], typed: str, table: str) -> QuerySet[Any]:
    """`table` leads from these rows to their table."""
    if not fold(typed):
        return rows
    code, coded = code_in(typed), []
    if code.isdecimal() and SHORTEST_CODE_PREFIX <= len(code) <= CODE_DIGITS:
        # A range, since neither database would use the index for LIKE.
        span = (code.ljust(CODE_DIGITS, "0"), code.ljust(CODE_DIGITS, "9"))
        tables = Table.objects.filter(code__range=span)
        coded = [rows.model.objects.filter(**{f"{table}__in": tables}).values("pk")]
    return Players.named(typed).narrow(rows, *coded)


def _names_played_under(words: list[str]) -> list[str]:
    """The keys that hold every word. It hops along the index that DISTINCT reads whole."""
    with connection.cursor() as cursor:
        cursor.execute(
            """
            WITH RECURSIVE names(name_key) AS (
                SELECT MIN(name_key) FROM games_participant
                UNION ALL
                SELECT (SELECT MIN(name_key) FROM games_participant WHERE name_key > names.name_key)
                FROM names WHERE name_key IS NOT NULL
            )
            SELECT name_key FROM names
            """
        )
        return [key for (key,) in cursor.fetchall() if key and all(word in key for word in words)]
