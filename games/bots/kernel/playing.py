"""Playing a table to its end: by the policy, or exactly."""

import numpy as np

from games.bots.kernel import interface as game
from games.bots.kernel.bits import Array, Record, uniform
from games.bots.kernel.compiling import inner
from games.bots.kernel.network import OUTLOOK, best, score, soften

DEEPEST_ENDING = 24


@inner
def rate(table: Record, weights: Array, choices: Record) -> None:
    """Shortlist the moves, and score them where there is a choice."""
    game.shortlist(table, choices)
    choices.scores[0] = 0.0
    if choices.count > 1:
        game.describe(table, choices)
        score(weights[table.networks[table.to_act]], choices)


@inner
def worth(table: Record, side: int, weights: Array, choices: Record) -> float:
    """The table's value to a side, with what the rest of the hand is expected to add."""
    if not table.left:
        return float(game.value(table, side))
    game.describe_outlook(table, side, choices)
    score(weights[OUTLOOK], choices)
    return float(game.value(table, side) + choices.scores[0])


@inner
def draw(choices: Record, dice: Array) -> int:
    """Pick a move by its chance."""
    luck, place = uniform(dice) - choices.scores[0], 0
    while luck > 0 and place < choices.count - 1:
        place += 1
        luck -= choices.scores[place]
    return int(choices.moves[place])


@inner
def play_out(
    table: Record, most: int, weights: Array, temperature: float, choices: Record, dice: Array
) -> int:
    """Each seat plays from its own cards alone. Returns the number of moves made."""
    made = 0
    while table.left and made < most:
        rate(table, weights, choices)
        if temperature > 0:
            soften(choices, temperature)
            move = draw(choices, dice)
        else:
            move = choices.moves[best(choices)]
        game.make(table, move, dice)
        made += 1
    return made


ENDING = np.dtype([("tried", "i8"), ("alpha", "f8"), ("beta", "f8")], align=True)


@inner
def solve(
    tables: Array, side: int, most: int, choices: Array, frames: Array, dice: Array
) -> tuple[float, int]:
    """The value of `tables[0]` with every card known and all the others against `side`.

    Alpha-beta, with the three arrays as its stack. Also returns the number of moves made. After
    `most` of them it gives up, and the value is NaN.
    """
    if not tables[0].left:
        return game.value(tables[0], side), 0
    depth = made = 0
    frames[0].tried, frames[0].alpha, frames[0].beta = 0, -np.inf, np.inf
    game.list_moves(tables[0], choices[0])
    while made < most:
        table, frame = tables[depth], frames[depth]
        if frame.tried < choices[depth].count and frame.alpha < frame.beta:
            move = choices[depth].moves[frame.tried]
            frame.tried += 1
            if game.canonical_move(table, move) != move:
                continue
            tables[depth + 1] = table
            game.make(tables[depth + 1], move, dice)
            made += 1
            if tables[depth + 1].left:
                depth += 1
                frames[depth] = frame
                frames[depth].tried = 0
                game.list_moves(tables[depth], choices[depth])
                continue
            found = game.value(tables[depth + 1], side)
        else:
            found = frame.alpha if table.to_act % table.sides == side else frame.beta
            if depth == 0:
                return found, made
            depth -= 1
        if tables[depth].to_act % table.sides == side:
            frames[depth].alpha = max(frames[depth].alpha, found)
        else:
            frames[depth].beta = min(frames[depth].beta, found)
    return np.nan, made
