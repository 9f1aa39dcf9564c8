"""Matches as lines of a list, and a match's hands likewise."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery

from games.models import Hand, Participant, Table
from games.presenters.history.company import Company
from games.rules.game import side_of
from games.services.history import tables_of


@dataclass(frozen=True, slots=True)
class MatchLine:
    table: Table
    company: Company
    seat: int | None
    """The reader's, unless they had left by the last deal."""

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
    """A match goes by the names of its latest hand, which outlast a deleted account's seat."""
    listed = list(tables)
    latest = Hand.objects.filter(table=OuterRef("table")).order_by("-number").values("number")[:1]
    hands = Hand.objects.filter(table__in=listed, number=Subquery(latest))
    companies = {
        hand.table_id: company_of(hand) for hand in with_companies(hands.only("table", "players"))
    }
    lines = []
    for table in listed:
        company = companies.get(table.pk) or Company.nameless(table.players)
        seats = (it for it in range(table.players) if company.owner(it).user_id == user_id)
        lines.append(MatchLine(table, company, next(seats, None)))
    return lines
