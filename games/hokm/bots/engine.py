"""From a view of Hokm to the kernel's table."""

from typing import Any

import numpy as np

from games.bots.engine import Engine, Picture, believe, mask_of
from games.bots.kernel.bits import ONE_SUIT, Array
from games.bots.kernel.interface import THROWN, Rules
from games.hokm.bots import manners, policy, table
from games.hokm.bots.guessing import belief_of, codes
from games.hokm.bots.reading import Reading
from games.hokm.rules import Hokm
from games.hokm.rules.scoring import points_for, tricks_in_hand
from games.hokm.rules.state import HokmState
from games.hokm.rules.trump import FIRST_PACKET, MOST_REDEALS
from games.hokm.rules.view import HokmView
from games.hokm.rules.vocabulary import ORDERS, HokmOutcome, HokmStage, HokmVerb
from games.rules.cards import SUITS
from games.rules.game import side_of
from games.rules.moves import Move
from games.rules.vocabulary import Outcome, Stage

_STAGES = {
    HokmStage.TRUMP: table.TRUMP,
    HokmStage.DISCARD: table.DISCARD,
    HokmStage.DRAW: table.DRAW,
    Stage.PLAY: table.PLAY,
}
_PLAIN_MOVES: dict[str, int] = {
    HokmVerb.REDEAL: table.REDEAL,
    HokmVerb.KEEP: table.KEEP,
    HokmVerb.PASS: table.PASS,
}
_CALLS = (*SUITS, *ORDERS)
# The solver has all the others play against one side, which two rivals do not.
_ENDINGS = {4: 12, 3: 0, 2: 6}
# With two sides the winner is the next Hakem, which is worth this much of a normal win.
_BEING_HAKEM = 0.3
_TRICK = 0.02


class HokmEngine(Engine[HokmView, HokmState]):
    game = HokmView.game
    table_type = table.TABLE
    rules = Rules(
        table.list_moves,
        policy.shortlist,
        policy.describe,
        table.canonical_move,
        table.habit_chance,
        table.make,
        table.horizon,
        table.value,
        table.describe_outlook,
    )
    spread = 0.03
    policy_error = 0.11
    smallest_slip = 0.1

    def picture(self, view: HokmView, *, plain_points: bool = False) -> Picture:
        reading = Reading(view)
        opening = _opening(reading, plain_points)
        _give(opening, reading)
        if view.offered:
            opening["stock"][0, 0] = codes(view.call)[view.offered]
        return Picture(opening, belief_of(reading), _history(reading))

    def reveal(self, state: HokmState, *, plain_points: bool = False) -> Picture:
        reading = Reading(state.view(state.to_act))
        opening = _opening(reading, plain_points)
        for seat in range(reading.players):
            _give(opening, Reading(state.view(seat)))
        opening["stock"][0, : len(state.stock)] = [codes(state.call)[card] for card in state.stock]
        return Picture(opening, believe([], []), _history(reading))

    def encode(self, view: HokmView, move: Move) -> int:
        if move.card:
            return codes(view.call)[move.card]
        return _CALLS.index(move.call) if move.call else _PLAIN_MOVES[move.verb]

    def ending(self, view: HokmView) -> int:
        return _ENDINGS[view.terms.players]

    def candidates(self, view: HokmView) -> dict[Move, float]:
        return manners.candidates(Reading(view))

    def training_options(self, players: int) -> list[dict[str, Any]]:
        variants = {"no_trump_calls": True, "low_hand_redeal": True, "baam": players != 3}
        return [{}] * 5 + [variants]


def _opening(reading: Reading, plain_points: bool) -> Array:
    """The table before its first card is played, or as it is now if that is still to come."""
    view, players, options = reading.view, reading.players, reading.view.options
    playing = view.stage is Stage.PLAY
    fields = {
        "stock_end": view.stock_count,
        "players": players,
        "sides": len(view.tricks),
        "first": view.hakem,
        "to_act": view.hakem if playing else view.to_act,
        "left": players * tricks_in_hand(players) if playing else table.BEFORE_PLAY,
        "target": options.hand_target_tricks,
        "has_baam": options.baam,
        "has_orders": options.no_trump_calls,
        "redeals_left": MOST_REDEALS - view.terms.redeals if options.low_hand_redeal else 0,
        "trick_worth": 0 if plain_points else _TRICK,
        "stage": _STAGES[view.stage],
        "place": 2 * FIRST_PACKET - sum(view.counts) if view.stage is HokmStage.DISCARD else 0,
        "trumps": _trump_mask(reading.trump),
        "unplayed": mask_of(map(codes(view.call).__getitem__, Hokm().pack(players))),
    }
    opening = np.zeros(1, table.TABLE)
    for name, amount in fields.items():
        opening[name] = amount
    for side in range(len(view.tricks)):
        opening["prizes"][0, side] = _prizes(view, side, plain_points)
    return opening


def _trump_mask(trump: str | None) -> int:
    mask = 0 if trump is None else ONE_SUIT << 16 * SUITS.index(trump)
    # The last suit's mask reaches the sign bit of the kernel's integers.
    return mask - 2**64 if mask >> 63 else mask


def _prizes(view: HokmView, side: int, plain_points: bool) -> list[float]:
    """What a normal win, a sweep and a Baam are worth, counting a normal win as 1."""
    options = view.options
    sweep = (
        HokmOutcome.KOT
        if side == side_of(view.hakem, view.terms.players)
        else HokmOutcome.HAKEM_KOT
    )
    outcomes = (Outcome.NORMAL, sweep if options.kot_enabled else Outcome.NORMAL, HokmOutcome.BAAM)
    points = [points_for(outcome, options) for outcome in outcomes]
    if plain_points or options.fixed_length:
        return list(points)
    wanted = max(1, options.match_target_points - view.terms.score[side])
    hakem = _BEING_HAKEM if len(view.tricks) == 2 else 0
    return [min(prize, wanted) / min(points[0], wanted) + hakem for prize in points]


def _give(opening: Array, reading: Reading) -> None:
    """Put in one seat's own cards, with those that it has played back in its hand."""
    view, code = reading.view, codes(reading.view.call)
    played = [card for seat, card, _ in reading.plays() if seat == reading.seat]
    thrown = (*view.discards, *(draw.thrown for draw in view.draws))
    opening["hands"][0, reading.seat] = mask_of(code[card] for card in (*view.cards, *played))
    opening["hands"][0, THROWN + reading.seat] = mask_of(code[card] for card in thrown)


def _history(reading: Reading) -> Array:
    code = codes(reading.view.call)
    return np.array([code[card] for _, card, _ in reading.plays()], np.int64)


ENGINE = HokmEngine()
