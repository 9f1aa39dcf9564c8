"""Whether a stored hand or table can be read. Whatever looks back at play asks here first.

A list can afford `is_damaged`, which reads the row alone. What shows or exports a hand's cards
asks `replays`. Both tell the admin of what they find.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from games.models import Hand, Table
from games.models.hands import DAMAGE
from games.rules.game import Game, side_count
from games.rules.match import opening_terms
from games.rules.registry import GAMES
from games.rules.replay import play_out
from games.services import damage

Checks = dict[str, Callable[[Any], object]]

# A check may rely on those before it.
_SHARED: Checks = {
    "game": lambda row: row.game in GAMES,
    "players": lambda row: row.players in row.rules.player_counts,
    "options": lambda row: (
        isinstance(row.options, dict) and row.rules.options_type.parse(row.options, row.players)
    ),
}
DEAL: Checks = _SHARED | {
    "first": lambda hand: hand.first in range(hand.players),
    "score_before": lambda hand: _is_by_side(hand.score_before, hand),
    "redeals": lambda hand: type(hand.redeals) is int,
    "deck": lambda hand: sorted(hand.deck[:]) == sorted(_pack(hand)),
    "seeds": lambda hand: _is_list(hand.seeds, str, hand.players),
}
_HAND: Checks = DEAL | {
    "declarer": lambda hand: hand.declarer in (None, *range(hand.players)),
    "trump": lambda hand: hand.trump in ("", *hand.rules.calls),
    "outcome": lambda hand: hand.outcome in ("", *hand.rules.outcomes),
    "winner": lambda hand: _is_side(hand.winner, hand),
    "points": lambda hand: not hand.outcome or _is_by_side(hand.points, hand),
    "tallies": lambda hand: not hand.outcome or _has_tallies(hand),
    "move_count": lambda hand: type(hand.move_count) is int,
}
_TABLE: Checks = _SHARED | {
    "status": lambda table: table.status in Table.Status.values,
    "score": lambda table: not table.started_at or _is_by_side(table.score, table),
    "winner": lambda table: _is_side(table.winner, table),
    "resigned": lambda table: (
        isinstance(table.resigned, list)
        and set(table.resigned) <= set(range(side_count(table.players)))
    ),
}


def unreadable_field(row: Hand | Table) -> str | None:
    """The first field that holds what the site never writes. Deferred fields stay unread."""
    deferred = row.get_deferred_fields()
    for name, is_readable in (_HAND if isinstance(row, Hand) else _TABLE).items():
        try:
            if name not in deferred and not is_readable(row):
                return name
        except DAMAGE:
            return name
    return None


def is_damaged(row: Hand | Table) -> bool:
    if unreadable_field(row) is None:
        return False
    report(row)
    return True


def replays(hand: Hand) -> bool:
    """Whether the rules can follow the hand as far as it is said to go. Prefetch `moves`."""
    if is_damaged(hand):
        return False
    try:
        state = play_out(hand.dealt(), ((move.seat, move.text) for move in hand.moves.all()))
        if state.result or not hand.ended_at:
            return True
    except DAMAGE:
        pass
    report(hand)
    return False


def damaged_hand_ids() -> list[int]:
    """Only tables are marked, so this replays the hands of the marked ones."""
    suspects = Hand.objects.filter(table__damaged_at__isnull=False).select_related("table")
    return [
        hand.pk for hand in suspects.prefetch_related("moves").iterator(200) if not replays(hand)
    ]


def report(row: Hand | Table) -> None:
    table = row.table if isinstance(row, Hand) else row
    if table.damaged_at is None:
        damage.report(table)


def _pack(hand: Hand) -> tuple[str, ...]:
    return hand.rules.pack(hand.players, hand.terms.options)


def _is_list(value: object, kind: type, length: int) -> bool:
    return isinstance(value, list) and [type(item) for item in value] == [kind] * length


def _is_by_side(value: object, row: Hand | Table) -> bool:
    return _is_list(value, int, side_count(row.players))


def _is_side(value: object, row: Hand | Table) -> bool:
    return value is None or value in range(side_count(row.players))


def _has_tallies(hand: Hand) -> bool:
    return hand.tallies.keys() == _tally_names(hand.rules) and all(
        _is_by_side(amounts, hand) for amounts in hand.tallies.values()
    )


@cache
def _tally_names(game: Game) -> frozenset[str]:
    players = game.player_counts[0]
    terms = opening_terms(players, game.options_type.parse({}, players), first=0)
    return frozenset(game.deal(terms, game.pack(players)).tallies())
