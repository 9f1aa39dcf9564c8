"""How near a player's choices came to the best, on what they could see."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from games.bots.coach.weighing import choices, weigh
from games.bots.engine import engine_for
from games.rules.claims import CLAIM
from games.rules.game import HandState, View
from games.rules.moves import Move
from games.rules.replay import positions

_WORK = 30_000


class Choice(NamedTuple):
    number: int
    """The move's place in the hand, from 1."""
    seat: int
    at_stake: float
    """The gap in expected lead between the best move and the worst."""
    lost: float
    """The gap between the best move and the one that was made."""
    mark: float
    """1 for the best move. Each of the game's smallest slips that was lost divides it by e."""


def judge_hand(dealt: HandState, moves: Sequence[tuple[int, str]]) -> list[Choice]:
    judged = []
    for number, (state, (seat, text)) in enumerate(
        zip(positions(dealt, moves), moves, strict=False), 1
    ):
        view, played = state.view(seat), state.parse_move(text)
        if played != CLAIM and len(choices(view)) > 1:
            judged.append(Choice(number, seat, *_judge(view, played)))
    return judged


def accuracy(judged: Sequence[Choice]) -> int | None:
    """The mean mark in percent. A choice counts by what was at stake in it."""
    at_stake = sum(choice.at_stake for choice in judged)
    earned = sum(choice.at_stake * choice.mark for choice in judged)
    return round(100 * earned / at_stake) if at_stake else None


def _judge(view: View, played: Move) -> tuple[float, float, float]:
    """One set of guesses picks the best and the worst, and another measures them without bias."""
    best, *_others, worst = weigh(view, choices(view), _WORK, seed=21).ranked
    fresh = weigh(view, list(dict.fromkeys((best, worst, played))), _WORK // 2, seed=22)
    at_stake, lost = (max(0.0, fresh.lead(best) - fresh.lead(move)) for move in (worst, played))
    return at_stake, lost, math.exp(-lost / engine_for(view.game).smallest_slip)
