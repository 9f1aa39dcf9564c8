"""Hands and tables as lines of a list. They are read without their secrets."""

from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from markupsafe import Markup

from games.admin.company import Company, at_hands, at_tables
from games.admin.filters import NAMERS
from games.models import Hand, Table
from games.presenters import words
from games.presenters.faces import FACES
from games.presenters.faces.face import HouseRule
from games.presenters.stats import NO_FIGURE
from games.rules.errors import RuleError
from hokm_site.text import digits

_HAND_FIELDS = (
    *("table", "number", "game", "players", "first", "score_before", "trump", "trump_by_bot"),
    *("outcome", "winner", "points", "tallies", "move_count", "started_at", "ended_at"),
)
_TABLE_FIELDS = ("code", "game", "players", "status", "score", "winner", "created_at", "ended_at")


class SideLine(NamedTuple):
    name: Markup
    won: bool
    figures: list[str]


class HandRow(NamedTuple):
    pk: int
    hand: Hand
    game: Any
    first_label: Any
    first: Markup
    named_by: Any
    outcome: str
    sides: list[SideLine]


class TableRow(NamedTuple):
    pk: int
    table: Table
    game: Any
    sides: list[SideLine]
    latest: HandRow | None


def amount(by_side: Any, side: int) -> int | None:
    """Nothing for a hand in play, or for a row that is damaged."""
    value = by_side[side] if isinstance(by_side, list) and side < len(by_side) else None
    return value if isinstance(value, int) else None


def written(value: int | None) -> str:
    return NO_FIGURE if value is None else digits(value)


def outcome_name(hand: Hand) -> str:
    names: dict[Any, Any] = words.OUTCOMES
    return str(names.get(hand.outcome, hand.outcome))


def public_hands(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    return hands.select_related("table").only(*_HAND_FIELDS, "table__code")


def hand_rows(hands: QuerySet[Hand]) -> list[HandRow]:
    shown, company_of = list(public_hands(hands)), at_hands(hands)
    return [hand_row(hand, company_of(hand)) for hand in shown]


def hand_row(hand: Hand, company: Company) -> HandRow:
    face = FACES[hand.game]
    columns = [*(hand.tallies.get(name) for name in face.tally_labels), hand.points]
    return HandRow(
        pk=hand.pk,
        hand=hand,
        game=face.title,
        first_label=face.first_label,
        first=company.name(hand.first, move=1),
        named_by=NAMERS["bot" if hand.trump_by_bot else "person"],
        outcome=outcome_name(hand),
        sides=_side_lines(company, hand.winner, columns),
    )


def table_rows(tables: QuerySet[Table]) -> list[TableRow]:
    shown, company_of = list(tables.only(*_TABLE_FIELDS)), at_tables(tables)
    last = Hand.objects.filter(table=OuterRef("pk")).order_by("-number").values("pk")[:1]
    hands = Hand.objects.filter(pk__in=tables.values(last=Subquery(last))).only(*_HAND_FIELDS)
    latest = {hand.table_id: hand for hand in hands}
    rows = []
    for table in shown:
        company = company_of(table)
        sides = _side_lines(company, table.winner, [table.score])
        hand = hand_row(latest[table.pk], company) if table.pk in latest else None
        rows.append(TableRow(table.pk, table, FACES[table.game].title, sides, hand))
    return rows


def _side_lines(company: Company, winner: int | None, columns: list[Any]) -> list[SideLine]:
    return [
        SideLine(company.side(side), side == winner, [written(amount(it, side)) for it in columns])
        for side in company.sides
    ]


def house_rules(played: Hand | Table) -> list[HouseRule]:
    """None if they are damaged, which the audit reports."""
    try:
        options = played.rules.options_type.parse(played.options, played.players)
    except RuleError:
        return []
    return FACES[played.game].house_rules(options, played.players)
