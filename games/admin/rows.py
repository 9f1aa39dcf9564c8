"""Hands and tables as lines of a list. They are read without their secrets."""

from collections.abc import Container
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from markupsafe import Markup

from common.text import digits
from games.admin.filters import NAMERS
from games.models import Hand, Participant, Table
from games.presenters.face import HouseRule
from games.presenters.faces import FACES, OUTCOMES
from games.presenters.roster import Roster, rosters_of_hands, rosters_of_tables
from games.presenters.stats import NO_FIGURE
from games.services import soundness

_HAND_FIELDS = (
    *("table", "number", "game", "players", "first", "declarer", "score_before", "trump"),
    *("trump_by_bot", "outcome", "winner", "points", "tallies", "move_count"),
    *("started_at", "ended_at"),
)
_TABLE_FIELDS = (
    *("code", "game", "players", "options", "status", "score", "winner", "resigned"),
    *("created_at", "started_at", "ended_at", "damaged_at", "shared_deals"),
)


class SideLine(NamedTuple):
    name: Markup
    won: bool
    figures: list[str]
    resigned: bool = False


class HandRow(NamedTuple):
    pk: int
    hand: Hand
    game: Any
    declarer_label: Any
    declarer: Markup
    named_by: Any
    outcome: str
    sides: list[SideLine]
    renamed: list[Markup]
    is_damaged: bool


class TableRow(NamedTuple):
    pk: int
    table: Table
    game: Any
    sides: list[SideLine]
    latest: HandRow | None
    renamed: list[Markup]
    is_damaged: bool


def amount(by_side: Any, side: int) -> int | None:
    """Nothing for a hand in play, or for a row that is damaged."""
    value = by_side[side] if isinstance(by_side, list) and side < len(by_side) else None
    return value if isinstance(value, int) else None


def written(value: int | None) -> str:
    return NO_FIGURE if value is None else digits(value)


def public_hands(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    return (
        hands.select_related("table")
        .only(*_HAND_FIELDS, "table__code", "table__damaged_at")
        .annotate(has_newcomer=Exists(Participant.objects.newcomers().filter(hand=OuterRef("pk"))))
    )


def is_damaged(hand: Hand) -> bool:
    """For a hand from `public_hands`. Only at a table known to be damaged is it replayed."""
    if hand.table.damaged_at:
        return not soundness.replays(Hand.objects.select_related("table").get(pk=hand.pk))
    return soundness.is_damaged(hand)


def hand_rows(hands: QuerySet[Hand]) -> list[HandRow]:
    shown = list(public_hands(hands))
    return list(map(hand_row, shown, rosters_of_hands(shown), map(is_damaged, shown)))


def hand_row(hand: Hand, roster: Roster, damaged: bool) -> HandRow:
    named_by = NAMERS["bot" if hand.trump_by_bot else "person"]
    outcome = str(OUTCOMES.get(hand.outcome, hand.outcome))
    if soundness.unreadable_field(hand):
        return HandRow(hand.pk, hand, _title(hand), "", Markup(), named_by, outcome, [], [], True)
    face = FACES[hand.game]
    tallies = hand.tallies if hand.outcome else {}
    columns = [
        [count if face.shows_tally(name, count) else None for count in tallies.get(name, ())]
        for name in face.tally_labels
    ]
    return HandRow(
        pk=hand.pk,
        hand=hand,
        game=face.title,
        declarer_label=face.declarer_label,
        declarer=Markup() if hand.declarer is None else roster.at_move(1).name(hand.declarer),
        named_by=named_by,
        outcome=outcome,
        sides=_side_lines(roster, hand.winner, [*columns, hand.points]),
        renamed=roster.renamed(),
        is_damaged=damaged,
    )


def table_rows(tables: QuerySet[Table]) -> list[TableRow]:
    shown = list(tables.only(*_TABLE_FIELDS))
    last = Hand.objects.filter(table=OuterRef("pk")).order_by("-number").values("pk")[:1]
    hands = Hand.objects.unsealed().filter(pk__in=tables.values(last=Subquery(last)))
    latest = {row.hand.table_id: row for row in hand_rows(hands)}
    rows = []
    for table, roster in zip(shown, rosters_of_tables(shown, with_seated=True), strict=True):
        sides, renamed, hand = [], [], latest.get(table.pk)
        if not (damaged := soundness.is_damaged(table)):
            winner, score = (None, None) if table.is_sealed else (table.winner, table.score)
            sides = _side_lines(roster, winner, [score], table.resigned)
            renamed = roster.renamed()
        damaged = damaged or bool(table.damaged_at or (hand and hand.is_damaged))
        rows.append(TableRow(table.pk, table, _title(table), sides, hand, renamed, damaged))
    return rows


def _title(played: Hand | Table) -> Any:
    return FACES[played.game].title if played.game in FACES else played.game


def _side_lines(
    roster: Roster, winner: int | None, columns: list[Any], resigned: Container[int] = ()
) -> list[SideLine]:
    lines = []
    for side in roster.sides_from(0):
        figures = [written(amount(column, side)) for column in columns]
        lines.append(SideLine(roster.side(side), side == winner, figures, side in resigned))
    return lines


def house_rules(played: Hand | Table) -> list[HouseRule]:
    if soundness.is_damaged(played):
        return []
    options = played.rules.options_type.parse(played.options, played.players)
    return FACES[played.game].house_rules(options, played.players)
