"""The networks. A move is a few features, and each feature is one row of weights.

A move's score is the sum of its rows, rectified, times the output row. The position's first
features also add their gates to the output row, so what a move does can count for or against it.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from games.bots.kernel.bits import Array, Record
from games.bots.kernel.compiling import inner
from games.bots.kernel.lanes import add, rectified_dot, row

POLICY, BEGINNER, OUTLOOK = NETWORKS = range(3)
"""How a practised player moves, how a beginner does, and what an unfinished hand will bring."""
SHARED = 7
"""Features of the position, which every move has in common."""
OWN = 11
"""Features of one move."""
VALUES = 1500
"""How many values a feature can take."""
GATED = 2
"""How many of the shared features have gates."""
OUTPUT = (SHARED + OWN) * VALUES
GATES = OUTPUT + 1
ROWS = GATES + GATED * VALUES
MOST_MOVES = 512

CHOICES = np.dtype(
    [
        ("count", "i8"),
        ("moves", "i8", MOST_MOVES),
        ("scores", "f8", MOST_MOVES),
        ("shared", "u2", SHARED),
        ("own", "u2", (MOST_MOVES, OWN)),
    ],
    align=True,
)


def _cross(typing: Any, *parts: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        key = context.get_constant(types.int64, 0)
        for place, kinds in enumerate(parts):
            value, size = (
                context.cast(builder, builder.extract_value(args[0], [place, n]), kind, types.int64)
                for n, kind in enumerate(kinds)
            )
            last = builder.sub(size, size.type(1))
            capped = builder.select(builder.icmp_unsigned("<", value, last), value, last)
            key = builder.add(builder.mul(key, size), capped)
        return key

    return types.int64(types.StarArgTuple.from_types(parts)), emit


cross = intrinsic(_cross)
"""One feature from several `(value, size)` pairs. A value past its size counts as the last."""


@inner
def offer(choices: Record, move: int) -> None:
    choices.moves[choices.count] = move
    choices.count += 1


@inner
def score(weights: Array, choices: Record) -> None:
    position = row(weights, choices.shared[0])
    for feature in range(1, SHARED):
        position = add(position, row(weights, feature * VALUES + choices.shared[feature]))
    output = row(weights, OUTPUT)
    for feature in range(GATED):
        output = add(output, row(weights, GATES + feature * VALUES + choices.shared[feature]))
    for place in range(choices.count):
        hidden = position
        for feature in range(OWN):
            index = (SHARED + feature) * VALUES + choices.own[place, feature]
            hidden = add(hidden, row(weights, index))
        choices.scores[place] = rectified_dot(hidden, output)


@inner
def best(choices: Record) -> int:
    leader = 0
    for place in range(1, choices.count):
        leader = place if choices.scores[place] > choices.scores[leader] else leader
    return leader


@inner
def soften(choices: Record, temperature: float) -> None:
    """Turn the scores into chances."""
    top, total = choices.scores[best(choices)], 0.0
    for place in range(choices.count):
        choices.scores[place] = np.exp((choices.scores[place] - top) / temperature)
        total += choices.scores[place]
    for place in range(choices.count):
        choices.scores[place] /= total
