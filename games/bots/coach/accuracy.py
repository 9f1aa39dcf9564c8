"""How much of what was at stake in their choices a player kept, on what they could see."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.bots.coach.weighing import choices, weigh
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


def judge_hand(dealt: HandState, moves: Sequence[tuple[int, str]]) -> list[Choice]:
    judged = []
    for number, (state, (seat, text)) in enumerate(
        zip(positions(dealt, moves), moves, strict=False), 1
    ):
        view, played = state.view(seat), state.parse_move(text)
        if played != CLAIM and len(choices(view)) > 1:
            judged.append(Choice(number, seat, *_judge(view, played)))
    return judged


def accuracy(judged: Iterable[Choice]) -> int | None:
    """In percent: 100 for always the best move, and 0 for always the worst."""
    at_stake, lost = map(sum, zip((0, 0), *(choice[2:] for choice in judged), strict=True))
    return round(100 * min(1, max(0, 1 - lost / at_stake))) if at_stake > 0 else None


def _judge(view: View, played: Move) -> tuple[float, float]:
    """One set of guesses picks the best and the worst, and another measures them without bias."""
    best, *_others, worst = weigh(view, choices(view), _WORK, seed=21).ranked
    fresh = weigh(view, list(dict.fromkeys((best, worst, played))), _WORK // 2, seed=22)
    return fresh.lead(best) - fresh.lead(worst), fresh.lead(best) - fresh.lead(played)
