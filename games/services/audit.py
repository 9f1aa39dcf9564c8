"""Replaying what is stored, to find whatever differs from the rules' own answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Hand, Move, Result, Table
from games.models.hands import DAMAGE
from games.rules.errors import RuleError
from games.rules.game import HandState, side_count
from games.rules.match import match_winner, next_terms, score_after
from games.rules.proof import commit
from games.rules.replay import play_out, positions
from games.services import damage, soundness, stopping
from games.services.editing import editing
from games.services.moves import stored_result

TABLES_A_BATCH = 20

Moves = Sequence[tuple[int, int, str, str]]
"""Each move's number, seat, text and bot level."""
_MOVE_FIELDS = ("number", "seat", "text", "bot_level")


@dataclass(frozen=True, slots=True)
class Finding:
    """It names a field and its two values. It never holds a card, a secret or a seed."""

    subject: Hand | Table
    field: str
    stored: object = None
    expected: object = None
    fault: str = ""
    """What is wrong, where there are no values to compare or they may not be shown."""
    is_damage: bool = False
    """The play cannot be read at all, where other findings are of a readable, wrong value."""

    def __str__(self) -> str:
        if self.fault:
            return f"{self.field}: {self.fault}"
        values = {"field": self.field, "stored": repr(self.stored), "expected": repr(self.expected)}
        return _("%(field)s: stored %(stored)s, the rules give %(expected)s") % values


@dataclass(frozen=True, slots=True)
class Batch:
    hands: int
    findings: list[Finding]


def audit(tables: QuerySet[Table]) -> Iterator[Batch]:
    """Check whole matches, a few at a time, with no transaction to hold up play.

    It marks a table whose play cannot be read, and clears the mark of one with no finding.
    """
    ids = list(tables.filter(practice="").order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), TABLES_A_BATCH):
        yield _check_tables(ids[start : start + TABLES_A_BATCH])


def check_hand(hand: Hand) -> tuple[HandState | None, list[Finding]]:
    """A finished hand's replay, if it has one, and what is wrong with the hand."""
    earlier = Hand.objects.filter(table=hand.table_id, number=hand.number - 1).first()
    before = _replay(earlier, _moves_of(earlier))[0] if earlier else None
    return _check_hand(hand, _moves_of(hand), before)


def _moves_of(hand: Hand) -> Moves:
    return list(hand.moves.values_list(*_MOVE_FIELDS))


def _check_tables(ids: list[int]) -> Batch:
    tables = list(Table.objects.filter(pk__in=ids).order_by("pk"))
    hands: defaultdict[int, list[Hand]] = defaultdict(list)
    moves: defaultdict[int, list[Any]] = defaultdict(list)
    for hand in Hand.objects.filter(table__in=tables).order_by("table", "number"):
        hands[hand.table_id].append(hand)
    for hand_id, *move in Move.objects.filter(hand__table__in=tables).values_list(
        "hand", *_MOVE_FIELDS
    ):
        moves[hand_id].append(move)
    findings = []
    for table in tables:
        found = list(_check_table(table, hands[table.pk], moves))
        if found and not Table.objects.filter(pk=table.pk, version=table.version).exists():
            # Somebody moved while the rows were being read, so they may not belong together.
            found = _check_tables([table.pk]).findings
        elif any(finding.is_damage for finding in found):
            damage.report(table)
        elif table.damaged_at and not found:
            # An edit makes every process read the table again, and lets its match go on.
            with editing(table.code, new_version=False) as snapshot:
                snapshot.table.damaged_at = None
        findings += found
    return Batch(sum(map(len, hands.values())), findings)


def _check_table(table: Table, hands: list[Hand], moves: dict[int, list[Any]]) -> Iterator[Finding]:
    state: HandState | None = None
    if field := soundness.unreadable_field(table):
        yield _unreadable(table, field)
    for number, hand in enumerate(hands, 1):
        hand.table = table
        yield from _differences(hand, {"number": number})
        state, findings = _check_hand(hand, moves[hand.pk], state)
        yield from findings
    if table.started_at and not hands:
        yield Finding(table, "hands", fault=_("the match started, but has no hand"), is_damage=True)
    if state:
        score = score_after(state.terms, state.result)
        winner = match_winner(score, state.terms.options)
        is_last = state.result and hands[-1].number == table.last_hand
        if winner is None and is_last and not any(map(soundness.unreadable_field, hands)):
            winner = stopping.winner_after(hands[-1], state)
        if table.resigned and winner is None:
            yield from _check_resignation(table)
            yield from _differences(table, {"score": list(score)})
        else:
            yield from _differences(table, {"score": list(score), "winner": winner, "resigned": []})


def _check_resignation(table: Table) -> Iterator[Finding]:
    """No move shows a resignation, so it is compared with the result that was written with it."""
    recorded = Result.objects.filter(table=table).values_list("resigned", "winner").first()
    if recorded != (table.resigned, table.winner) or table.winner in table.resigned:
        yield Finding(table, "resigned", fault=_("is not what the match's result says"))


def _check_hand(
    hand: Hand, moves: Moves, before: HandState | None
) -> tuple[HandState | None, list[Finding]]:
    state, findings = _replay(hand, moves)
    table = hand.table
    same_rules = {"game": table.game, "players": table.players, "options": table.options}
    findings += _differences(hand, same_rules)
    if field := soundness.unreadable_field(hand):
        findings.append(_unreadable(hand, field))
    if field in soundness.DEAL:
        return None, findings
    if table.practice:
        # It begins in the middle of another table's hand.
        return state, findings
    try:
        findings += _check_proof(hand)
        findings += _check_chain(hand, before)
    except DAMAGE:
        findings.append(_unreadable(hand, "proof"))
    if state:
        findings += _differences(hand, _expected_of(hand, state, moves))
    return state, findings


def _replay(hand: Hand, moves: Moves) -> tuple[HandState | None, list[Finding]]:
    if soundness.unreadable_field(hand) in soundness.DEAL:
        return None, []
    try:
        state = play_out(hand.dealt(), [(seat, text) for _number, seat, text, _level in moves])
    except RuleError as error:
        # The error's own message would name cards.
        place = f"move {error.move}" if error.move else "deal"
        fault = _("is refused by the rules (%(code)s)") % {"code": error.code}
        return None, [Finding(hand, place, fault=fault, is_damage=True)]
    except DAMAGE:
        return None, [_unreadable(hand, "deal")]
    if hand.ended_at and state.result is None:
        return state, [Finding(hand, "moves", fault=_("stop before the end"), is_damage=True)]
    if [number for number, *_rest in moves] != list(range(1, len(moves) + 1)):
        return state, [Finding(hand, "moves", fault=_("their numbers have a gap"))]
    return state, []


def _unreadable(subject: Hand | Table, field: str) -> Finding:
    return Finding(subject, field, fault=_("cannot be read"), is_damage=True)


def _expected_of(hand: Hand, state: HandState, moves: Moves) -> dict[str, Any]:
    unfinished: dict[str, Any] = {"outcome": "", "winner": None, "points": [], "tallies": {}}
    expected = {"declarer": state.declarer, "trump": state.call or ""}
    expected["trump_by_bot"] = bool(_caller_level(hand, moves)) if state.call else None
    if state.result is None:
        return unfinished | expected
    return stored_result(state) | expected | {"move_count": len(moves)}


def _caller_level(hand: Hand, moves: Moves) -> str:
    """The bot level of the move that named trump, which in some games is not the first."""
    states = positions(hand.dealt(), ((seat, text) for _number, seat, text, _level in moves))
    return next(moves[made - 1][-1] for made, state in enumerate(states) if state.call)


def _check_proof(hand: Hand) -> Iterator[Finding]:
    if commit(hand.secret) != hand.commitment:
        yield Finding(hand, "secret", fault=_("does not match the commitment"))
    if list(hand.proof.deck(hand.rules, hand.terms.options)) != hand.deck:
        yield Finding(hand, "deck", fault=_("is not the one that the proof gives"))


def _check_chain(hand: Hand, before: HandState | None) -> Iterator[Finding]:
    if hand.number == 1:
        first = hand.proof.first_draw(hand.rules).first
        yield from _differences(hand, _terms(first, (0,) * side_count(hand.players), 0))
    elif before and before.result:
        terms = next_terms(before.terms, before.result)
        yield from _differences(hand, _terms(terms.first, terms.score, terms.redeals))
        if match_winner(terms.score, terms.options) is not None:
            yield Finding(hand, "deal", fault=_("the match was already over"))
    elif before:
        yield Finding(hand, "deal", fault=_("the hand before it is unfinished"))


def _terms(first: int, score: Sequence[int], redeals: int) -> dict[str, Any]:
    return {"first": first, "score_before": list(score), "redeals": redeals}


def _differences(subject: Hand | Table, expected: dict[str, Any]) -> Iterator[Finding]:
    for field, value in expected.items():
        if (stored := getattr(subject, field)) != value:
            yield Finding(subject, field, stored, value)
