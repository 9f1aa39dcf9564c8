"""Finding play by a table's code or a player's name, however either is typed."""

from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from games.models import Table
from games.models.tables import CODE_DIGITS
from games.services.access import code_in
from hokm_site.accounts.models import User
from hokm_site.text import fold

SHORTEST_CODE_PREFIX = 4
# Up to this many matches are fetched and sorted. More are so common that a walk through the
# list, latest first, soon meets a page of them.
FEW = 3000


def users_named(typed: str) -> QuerySet[User]:
    """Those whose username or display name holds every word."""
    return User.objects.filter(*(Q(search_key__contains=fold(word)) for word in typed.split()))


def search(
    rows: QuerySet[Any], typed: str, places: QuerySet[Any], link: str, table: str
) -> QuerySet[Any]:
    """`places` are the seats that tie users to these rows by `link`. `table` leads to a table."""
    if not fold(typed):
        return rows
    theirs = places.filter(user__in=users_named(typed)).order_by()
    code = code_in(typed)
    if code.isdecimal() and SHORTEST_CODE_PREFIX <= len(code) <= CODE_DIGITS:
        # A range, since neither database would use the index for LIKE.
        span = (code.ljust(CODE_DIGITS, "0"), code.ljust(CODE_DIGITS, "9"))
        coded = rows.model.objects.filter(
            **{f"{table}__in": Table.objects.filter(code__range=span)}
        )
        # PostgreSQL answers an OR of two subqueries by reading every row, and a union by index.
        ids = coded.values("pk").union(theirs.values(link))
        return rows.filter(pk__in=ids)
    if theirs[FEW:].exists():
        # PostgreSQL would turn EXISTS into a join, and fetch every one of a regular's rows.
        place = Subquery(theirs.filter(**{link: OuterRef("pk")}).values("user")[:1])
        rows = rows.alias(place=place)
        return rows.filter(place__isnull=False)
    return rows.filter(pk__in=theirs.values(link))
