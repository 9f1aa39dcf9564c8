"""From a view of Shelem to the kernel's table."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from games.bots.engine import Engine, Picture, believe, mask_of
from games.bots.kernel.bits import Array
from games.bots.kernel.interface import THROWN, Rules
from games.rules.moves import Move
from games.shelem.bots import manners, policy, table
from games.shelem.bots.guessing import belief_of, codes
from games.shelem.bots.reading import Reading
from games.shelem.rules.scoring import card_points
from games.shelem.rules.state import ShelemState
from games.shelem.rules.tricks import strength
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import PLAYERS

_WINNING_THE_MATCH = 200
"""What it is worth, beside the points of the hand that does it."""


class ShelemEngine(Engine[ShelemView, ShelemState]):
    game = ShelemView.game
    table_type = table.TABLE
    rules = Rules(
        list_moves=table.list_moves,
        shortlist=policy.shortlist,
        describe=policy.describe,
        canonical_move=table.canonical_move,
        habit_chance=table.habit_chance,
        make=table.make,
        horizon=table.horizon,
        value=table.value,
        describe_outlook=table.describe_outlook,
    )
    spread = 3.0
    policy_error = 12.0
    smallest_slip = 10.0

    def picture(self, view: ShelemView, *, plain_points: bool = False) -> Picture:
        reading = Reading(view)
        return Picture(_opening([reading], plain_points), belief_of(reading), _history(reading))

    def reveal(self, state: ShelemState, *, plain_points: bool = False) -> Picture:
        readings = [Reading(state.view(seat)) for seat in range(PLAYERS)]
        opening = _opening(readings, plain_points)
        if state.hakem is None:
            opening["stock"][0, : len(state.widow)] = [codes(None)[card] for card in state.widow]
        return Picture(opening, believe([], []), _history(readings[0]))

    def encode(self, view: ShelemView, move: Move) -> int:
        if move.card:
            return codes(move.call or view.trump)[move.card]
        return move.number or table.PASS

    def ending(self, view: ShelemView) -> int:
        return 3 * PLAYERS

    def candidates(self, view: ShelemView) -> dict[Move, float]:
        return manners.candidates(Reading(view))

    def training_options(self, players: int) -> list[dict[str, Any]]:
        variants: list[dict[str, Any]] = [
            {"jokers": True},
            {"jokers": True, "minimum_bid": 120},
            {"jokers": True, "ace_points": 15, "minimum_bid": 140},
            {"ace_points": 15, "double_penalty": False},
            {"score_the_bid": True, "minimum_bid": 115},
        ]
        return [{}] * 7 + variants


def _opening(readings: list[Reading], plain_points: bool) -> Array:
    """The table before the first bid, with the cards of these seats.

    Once there is a Hakem, the widow is among that seat's cards and discards.
    """
    view = readings[0].view
    options, code = view.options, codes(view.trump)
    opening = np.zeros(1, table.TABLE)
    opening["players"], opening["sides"], opening["left"] = PLAYERS, 2, table.BEFORE_PLAY
    opening["first"] = opening["to_act"] = view.terms.first
    opening["stock_end"] = options.widow_size if view.hakem is None else 0
    opening["minimum_bid"], opening["total"] = view.auction.least, view.auction.most
    opening["scores_the_bid"], opening["doubles"] = options.score_the_bid, options.double_penalty
    opening["score"], opening["target"] = view.terms.score, options.match_target_points
    opening["match_worth"] = 0 if plain_points or options.fixed_length else _WINNING_THE_MATCH
    opening["called"][0, : len(view.auction.bids)] = _bids(view)
    opening["points"][0, list(map(strength, options.pack))] = [
        card_points([card], options) for card in options.pack
    ]

    def mask(cards: Iterable[str]) -> int:
        return mask_of(code[card] for card in cards)

    opening["unplayed"] = mask(options.pack)
    for reading in readings:
        played = (card for seat, card, _ in reading.plays if seat == reading.seat)
        opening["hands"][0, reading.seat] = mask((*reading.view.cards, *played))
        opening["hands"][0, THROWN + reading.seat] = mask(reading.view.discards)
    return opening


def _bids(view: ShelemView) -> list[int]:
    return [bid.amount or table.PASS for bid in view.auction.bids]


def _history(reading: Reading) -> Array:
    view, code = reading.view, codes(reading.view.trump)
    discards = [table.FACE_DOWN] * (view.options.widow_size - view.discards_left)
    return np.array(
        [*_bids(view), *discards, *(code[play.card] for play in reading.plays)], np.int64
    )


ENGINE = ShelemEngine()
