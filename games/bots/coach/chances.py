"""Each side's chance of winning a hand, move by move, with every card known."""

from collections.abc import Sequence

import numpy as np

from games.bots.coach.weighing import TO_THE_END
from games.bots.engine import engine_for
from games.bots.kernel.bits import Array
from games.bots.search import Search, Style
from games.rules.game import HandState, side_count
from games.rules.moves import Move
from games.rules.replay import positions

PLAYOUTS = 300
# Every seat plays as a practised player would, from its own cards and with some variety.
_STYLE = Style(
    work=10**9,
    rounds=1,
    worlds=PLAYOUTS,
    random_share=1,
    beginners=0,
    burn_in=0,
    temperature=1,
    ending=0,
    lookahead=TO_THE_END,
)


def through_the_hand(dealt: HandState, moves: Sequence[tuple[int, str]]) -> list[tuple[float, ...]]:
    """After each move, by side. A tie is shared."""
    states = list(positions(dealt, moves))
    return [
        _decided(after) if after.result else _after(before, before.parse_move(text))
        for before, after, (_seat, text) in zip(states, states[1:], moves, strict=False)
    ]


def _decided(state: HandState) -> tuple[float, ...]:
    assert state.result
    sides, winner = len(state.result.points), state.result.winner
    return tuple(1 / sides if winner is None else float(side == winner) for side in range(sides))


def _after(state: HandState, move: Move) -> tuple[float, ...]:
    view = state.view(state.to_act)
    engine, sides = engine_for(view.game), side_count(state.terms.players)

    def leads(side: int) -> Array:
        # With one seed, every side's search makes the same playouts.
        search = Search(state.view(side), engine.reveal(state, plain_points=True), _STYLE, seed=0)
        return search.run(np.array([engine.encode(view, move)], np.int64))[1][:, 0]

    first = leads(0)
    by_side = np.array([first, -first] if sides == 2 else [first, *map(leads, range(1, sides))])
    is_best = by_side == by_side.max(axis=0)
    return tuple((is_best / is_best.sum(axis=0)).mean(axis=1).tolist())
