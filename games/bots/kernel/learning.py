"""The gradients that the networks learn by: from self-play, and from another player's moves."""

import numpy as np

from games.bots.kernel import interface as game
from games.bots.kernel.bits import Array, Record, below, uniform
from games.bots.kernel.compiling import inner
from games.bots.kernel.lanes import WIDTH
from games.bots.kernel.network import (
    BEGINNER,
    GATED,
    GATES,
    OUTLOOK,
    OUTPUT,
    OWN,
    POLICY,
    SHARED,
    VALUES,
    soften,
)
from games.bots.kernel.playing import draw, play_out, rate, worth
from games.bots.kernel.sampling import reshuffle

_EARLY_SHARE_STUDIED = 0.25
_LATE = 27
"""With this many moves left, every choice is studied: its playouts are short and less noisy."""
_STRAY_MOVES = 0.03
_ALWAYS_TRIED = 0.08
"""A move with a smaller chance is played out only now and then, and counts for more when it is."""


@inner
def _row_of(choices: Record, place: int, feature: int) -> int:
    if feature < SHARED:
        return int(feature * VALUES + choices.shared[feature])
    return int(feature * VALUES + choices.own[place, feature - SHARED])


@inner
def _backprop(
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
    for feature in range(GATED):
        target = gradient[GATES + _row_of(choices, place, feature)]
        for lane in range(len(hidden)):
            target[lane] += np.float32(slope) * max(hidden[lane], np.float32(0))
    for lane in range(WIDTH):
        output = weights[OUTPUT, lane]
        for feature in range(GATED):
            output += weights[GATES + _row_of(choices, place, feature), lane]
        hidden[lane] = slope * output * (hidden[lane] > 0)
    for feature in range(SHARED + OWN):
        target = gradient[_row_of(choices, place, feature)]
        for lane in range(len(hidden)):
            target[lane] += hidden[lane]


@inner
def _find_slopes(
    tables: Array, spread: float, weights: Array, slopes: Array, choices: Array, dice: Array
) -> bool:
    """Play out the moves at `tables[0]`, whose chances are in `choices[0]`, if two are worth it."""
    table, trial, asked = tables[0], tables[1], choices[0]
    tried, total, expected = 0, 0.0, 0.0
    for place in range(asked.count):
        slopes[place] = asked.scores[place] > _ALWAYS_TRIED * uniform(dice)
        tried += slopes[place] > 0
    if tried < 2:
        return False
    for place in range(asked.count):
        chance = asked.scores[place]
        asked.scores[place] = max(chance, _ALWAYS_TRIED) * slopes[place]
        if slopes[place]:
            tables[1] = table
            game.make(trial, asked.moves[place], dice)
            play_out(trial, game.horizon(table) - 1, weights, 0.0, choices[1], dice)
            gain = worth(trial, table.to_act % table.sides, weights, choices[1])
            slopes[place] = gain - spread * np.log(chance)
            total += asked.scores[place]
            expected += asked.scores[place] * slopes[place]
    for place in range(asked.count):
        slopes[place] = asked.scores[place] * (slopes[place] - expected / total)
    return True


def study(
    openings: Array,
    positions: int,
    spread: float,
    weights: Array,
    gradient: Array,
    hidden: Array,
    slopes: Array,
    tables: Array,
    choices: Array,
    dice: Array,
) -> None:
    """Play hands, and at some choices play out the moves in the true deal.

    The policy's gradient is that of the expected value plus `spread` times the entropy, so in the
    end a move's score is its value divided by `spread`. The outlook at each horizon moves towards
    the table's worth at the next.
    """
    table, at_horizon, asked = tables[0], tables[2], choices[0]
    policy_gradient = gradient[POLICY]
    while positions > 0:
        tables[0] = openings[below(dice, len(openings))]
        reshuffle(table, dice)
        is_first = True
        while table.left:
            tables[2] = table
            for _ in range(game.horizon(table)):
                rate(table, weights, asked)
                soften(asked, 1.0)
                move = draw(asked, dice)
                if uniform(dice) < _STRAY_MOVES:
                    move = asked.moves[below(dice, asked.count)]
                is_studied = uniform(dice) < _EARLY_SHARE_STUDIED or table.left <= _LATE
                if is_studied and _find_slopes(tables, spread, weights, slopes, choices, dice):
                    positions -= 1
                    for place in range(asked.count):
                        slope = slopes[place]
                        if slope:
                            _backprop(asked, place, slope, weights[POLICY], policy_gradient, hidden)
                game.make(table, move, dice)
                if not table.left:
                    break
            for side in range(0 if is_first else table.sides):
                error = worth(table, side, weights, asked) - worth(at_horizon, side, weights, asked)
                _backprop(asked, 0, error, weights[OUTLOOK], gradient[OUTLOOK], hidden)
            is_first = False


def imitate(
    tables: Array, moves: Array, weights: Array, gradient: Array, hidden: Array, choices: Array
) -> None:
    """The gradient that makes the beginner's network more likely to make these moves."""
    asked = choices[0]
    for number in range(len(tables)):
        table = tables[number]
        table.networks[table.to_act] = BEGINNER
        rate(table, weights, asked)
        soften(asked, 1.0)
        made, is_listed = game.canonical_move(table, moves[number]), False
        for place in range(asked.count):
            is_listed |= asked.moves[place] == made
        if is_listed and asked.count > 1:
            for place in range(asked.count):
                slope = (asked.moves[place] == made) - asked.scores[place]
                _backprop(asked, place, slope, weights[BEGINNER], gradient[BEGINNER], hidden)
