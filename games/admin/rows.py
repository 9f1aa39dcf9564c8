"""Hands and tables as lines of a list. They are read without their secrets."""

from typing import Any, NamedTuple

from django.db.models import Prefetch, QuerySet
from markupsafe import Markup

from games.admin.company import Company
from games.admin.filters import NAMERS
from games.models import Hand, Participant, Seat, Table
from games.presenters import words
from games.presenters.faces import FACES
from games.presenters.faces.face import HouseRule
from games.presenters.stats import NO_FIGURE
from games.rules.errors import RuleError
from hokm_site.text import digits

HAND_SECRETS = ("deck", "secret", "seeds", "share_token")
TABLE_SECRETS = ("next_secret", "next_seeds")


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


def with_company(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    owners = Participant.objects.select_related("user").only(
        *("hand", "seat", "bot_level", "from_move", "user__username", "user__display_name")
    )
    public = hands.defer(*HAND_SECRETS, *(f"table__{name}" for name in TABLE_SECRETS))
    return public.select_related("table").prefetch_related(Prefetch("participants", owners))


def hand_rows(hands: QuerySet[Hand]) -> list[HandRow]:
    return [
        hand_row(hand, Company.of_hand(hand.players, hand.participants.all()))
        for hand in with_company(hands)
    ]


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
    latest = Hand.objects.defer(*HAND_SECRETS).order_by("-number")[:1]
    rows = []
    for table in tables.defer(*TABLE_SECRETS).prefetch_related(
        Prefetch("seats", Seat.objects.select_related("user")),
        Prefetch("hands", latest, to_attr="latest"),
    ):
        company = Company.of_table(table.players, table.seats.all())
        sides = _side_lines(company, table.winner, [table.score])
        hand = hand_row(table.latest[0], company) if table.latest else None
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
    return FACES[played.game].house_rules(options)
