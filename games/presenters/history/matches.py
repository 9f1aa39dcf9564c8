"""Matches as lines of a list, and a match's hands likewise."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, Prefetch, QuerySet

from games.models import Hand, Participant, Table
from games.presenters.history.company import Company, Owner
from games.rules.game import side_of
from games.services.history import tables_of
from games.services.soundness import is_damaged


@dataclass(frozen=True, slots=True)
class MatchLine:
    table: Table
    company: Company
    seat: int | None
    """The reader's, unless they had left by the last deal."""
    is_damaged: bool = False
    """The table's own row cannot be read, so there is no game and no score to show."""

    @property
    def won(self) -> bool:
        return self.seat is not None and self.table.winner == side_of(self.seat, self.table.players)


def matches_of(user_id: int) -> QuerySet[Table]:
    """Every match that was dealt, the latest first."""
    return tables_of(user_id).filter(started_at__isnull=False).order_by("-started_at", "-pk")


def with_companies(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    participants = Participant.objects.select_related("user")
    return hands.prefetch_related(Prefetch("participants", participants))


def company_of(hand: Hand) -> Company:
    return Company.of(hand.players, hand.participants.all())


def match_lines(tables: Iterable[Table], user_id: int) -> list[MatchLine]:
    """A match goes by the names in its hands, which outlast the seat of somebody who left."""
    listed = list(tables)
    owners = defaultdict(list)
    for row in owners_at(listed):
        name = row["user__display_name"] or row["user__username"]
        owners[row["hand__table"]].append(
            Owner.of(row["seat"], row["user"], name, row["bot_level"])
        )
    lines = []
    for table in listed:
        damaged = is_damaged(table)
        company = Company(0 if damaged else table.players, tuple(owners[table.pk]))
        seats = (seat for seat in range(company.players) if company.owner(seat).user_id == user_id)
        lines.append(MatchLine(table, company, next(seats, None), damaged))
    return lines


def owners_at(tables: Iterable[Any]) -> Iterable[Mapping[str, Any]]:
    """Each owner of a seat in these matches once, the latest last."""
    fields = ("hand__table", "seat", "bot_level", "user", "user__display_name", "user__username")
    owners = Participant.objects.filter(hand__table__in=tables).values(*fields, "name")
    return list(owners.annotate(latest=Max("pk")).order_by("latest"))
