"""Self-play, and the gradient that makes the policy's better moves more likely."""

import numpy as np

from games.bots.kernel import interface as game
from games.bots.kernel.bits import Array, Record, below, uniform
from games.bots.kernel.compiling import inner
from games.bots.kernel.lanes import WIDTH
from games.bots.kernel.network import OUTPUT, OWN, SHARED, VALUES, soften
from games.bots.kernel.playing import draw, play_out, rate
from games.bots.kernel.sampling import reshuffle

_SHARE_STUDIED = 0.5
_STRAY_MOVES = 0.03


@inner
def _row_of(choices: Record, place: int, feature: int) -> int:
    if feature < SHARED:
        return int(feature * VALUES + choices.shared[feature])
    return int(feature * VALUES + choices.own[place, feature - SHARED])


@inner
def _push(
    choices: Record, place: int, slope: float, weights: Array, gradient: Array, hidden: Array
) -> None:
    """Add the gradient of one move's score, times `slope`."""
    for lane in range(WIDTH):
        hidden[lane] = 0
    for feature in range(SHARED + OWN):
        source = weights[_row_of(choices, place, feature)]
        for lane in range(len(hidden)):
            hidden[lane] += source[lane]
    for lane in range(WIDTH):
        gradient[OUTPUT, lane] += slope * max(hidden[lane], 0)
        hidden[lane] = slope * weights[OUTPUT, lane] * (hidden[lane] > 0)
    for feature in range(SHARED + OWN):
        target = gradient[_row_of(choices, place, feature)]
        for lane in range(len(hidden)):
            target[lane] += hidden[lane]


def study(
    openings: Array,
    positions: int,
    spread: float,
    weights: Array,
    gradient: Array,
    hidden: Array,
    gains: Array,
    tables: Array,
    choices: Array,
    dice: Array,
) -> None:
    """Play hands, and at some choices play out every move in the true deal.

    The gradient is that of the expected value plus `spread` times the entropy, so in the end a
    move's score is its value divided by `spread`.
    """
    table, trial, asked = tables[0], tables[1], choices[0]
    while positions > 0:
        tables[0] = openings[below(dice, len(openings))]
        reshuffle(table, dice)
        while table.left:
            rate(table, weights, asked)
            soften(asked, 1.0)
            if asked.count > 1 and uniform(dice) < _SHARE_STUDIED:
                positions -= 1
                expected = 0.0
                for place in range(asked.count):
                    tables[1] = table
                    game.make(trial, asked.moves[place], dice)
                    play_out(trial, game.horizon(table) - 1, weights, 0.0, choices[1], dice)
                    gains[place] = game.value(trial, table.to_act % table.sides)
                    gains[place] -= spread * np.log(asked.scores[place] + 1e-30)
                    expected += asked.scores[place] * gains[place]
                for place in range(asked.count):
                    slope = asked.scores[place] * (gains[place] - expected)
                    _push(asked, place, slope, weights, gradient, hidden)
            if uniform(dice) < _STRAY_MOVES:
                game.make(table, asked.moves[below(dice, asked.count)], dice)
            else:
                game.make(table, draw(asked, dice), dice)
