"""Measuring moves against each other, on guesses from one seat's view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from games.bots.engine import engine_for
from games.bots.kernel.bits import Array
from games.bots.search import STYLES, Search, Trial
from games.rules.claims import CLAIM
from games.rules.game import View, side_count
from games.rules.moves import Move
from games.rules.story import Event

TO_THE_END = 99
_COMPARING_WORK = 60_000
_CLOSE_PERCENT = 3


@dataclass(frozen=True, slots=True)
class Weights:
    moves: Sequence[Move]
    trial: Trial

    def lead(self, move: Move) -> float:
        """The lead in points that the hand is expected to end with."""
        return float(self.trial.means[self.moves.index(move)])

    def chance(self, move: Move) -> float:
        """That the hand ends with the viewer's side ahead. It needs playouts `to_the_end`."""
        values: Array = self.trial.values[:, self.moves.index(move)]
        return float((self.trial.credence * (np.sign(values) + 1) / 2).sum())

    def error(self, move: Move, against: Move) -> float:
        return float(self.trial.errors(self.moves.index(against))[self.moves.index(move)])

    @property
    def ranked(self) -> list[Move]:
        return sorted(self.moves, key=self.lead, reverse=True)


def choices(view: View) -> list[Move]:
    """A claim ends the hand, so there is nothing to weigh of it."""
    return [move for move in view.legal if move != CLAIM]


def weigh(
    view: View, moves: Sequence[Move], work: int, seed: int, *, to_the_end: bool = False
) -> Weights:
    picture = engine_for(view.game).picture(view, plain_points=True)
    style = replace(STYLES["expert"], work=work, rounds=1, worlds=work // 50)
    search = Search(
        view, picture, replace(style, lookahead=TO_THE_END) if to_the_end else style, seed
    )
    credence, values = search.run(search.encode(list(moves)))
    return Weights(moves, Trial(credence / credence.sum(), values))


def compare(view: View, move: Move, rival: Move | None) -> Event:
    """The guesses that find the rival would flatter it, so fresh ones measure the two."""
    others = [one for one in choices(view) if one != move]
    rival = rival if rival in others else weigh(view, others, _COMPARING_WORK, seed=11).ranked[0]
    assert rival
    weights = weigh(view, [move, rival], _COMPARING_WORK, seed=12, to_the_end=True)
    gain = weights.lead(move) - weights.lead(rival)
    mine, theirs = (round(100 * weights.chance(one)) for one in (move, rival))
    facts = {"move": move, "rival": rival}
    # With three sides, a lead over the others' average need not win the hand.
    has_chances = side_count(view.terms.players) == 2
    slip, chances = engine_for(view.game).smallest_slip, {"chance": mine, "rivals_chance": theirs}
    is_likelier = has_chances and mine - theirs >= _CLOSE_PERCENT
    if is_likelier and gain > 0:
        return Event("chances", **facts, **chances)
    if gain > max(2 * weights.error(move, rival), slip / 2):
        return Event("more_points", **facts, gain=round(gain, 1) or 0.1)
    if gain < -slip:
        return Event("in_doubt", **facts, gain=round(-gain, 1))
    if is_likelier:
        return Event("chances", **facts, **chances)
    # The likelier win may cost more points when it fails, so chances alone would mislead.
    if has_chances and abs(mine - theirs) < _CLOSE_PERCENT:
        return Event("close_chances", **facts, **chances)
    return Event("close", **facts, gain=round(round(abs(gain), 1) + 0.1, 1))
