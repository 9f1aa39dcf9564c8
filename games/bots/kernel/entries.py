"""The functions that Python calls. They allocate nothing: the caller brings all the room."""

from typing import NamedTuple

import numpy as np

from games.bots.kernel import inference
from games.bots.kernel import interface as game
from games.bots.kernel.bits import Array
from games.bots.kernel.network import CHOICES
from games.bots.kernel.playing import DEEPEST_ENDING, ENDING, play_out, rate, solve, worth
from games.bots.kernel.sampling import settle

PLAN = np.dtype(
    [
        ("work", "i8"),
        ("ending", "i8"),
        ("lookahead", "i8"),
        ("temperature", "f8"),
        ("swaps_per_card", "f8"),
        ("burn_in", "i8"),
    ],
    align=True,
)
_MOST_STEPS_A_GUESS = 8
_SOLVER_MOVES_PER_WORK = 2
_MOST_SOLVER_MOVES = 20_000
"""For one guess. A huge pool in Pasur has too many captures to solve, and is played out."""


class Room(NamedTuple):
    """Scratch space. Each search has its own, and its own picture, so threads share no state."""

    tables: Array
    choices: Array
    frames: Array
    dice: Array


def new_room(table: Array, dice: Array) -> Room:
    depth = DEEPEST_ENDING + 2
    return Room(
        np.empty(depth, table.dtype), np.empty(depth, CHOICES), np.empty(depth, ENDING), dice
    )


def size_up(
    tables: Array, moves: Array, weights: Array, walks: Array, choices: Array, dice: Array
) -> None:
    """Judge each seat's kind by moves that it made with cards that are all known by now."""
    table, walk = tables[0], walks[0]
    for move in moves:
        if table.to_act != walk.seat:
            inference.read_move(table, move, walk, walk.prior[table.to_act], weights, choices[0])
        game.make(table, move, dice)


def simulate(
    opening: Array,
    beliefs: Array,
    history: Array,
    moves: Array,
    weights: Array,
    plans: Array,
    walks: Array,
    worlds: Array,
    credence: Array,
    values: Array,
    tables: Array,
    choices: Array,
    frames: Array,
    dice: Array,
) -> int:
    """Guess deals and try every move in each, until the work or the room for worlds is used up.

    A guess that the walk stays at counts again. Returns the number of worlds filled.
    """
    plan, walk, belief = plans[0], walks[0], beliefs[0]
    if not walk.steps:
        settle(belief, dice)
    filled, walk.work = 0, 0
    while filled < len(worlds) and (walk.work < plan.work or not filled):
        has_moved, steps = False, int(plan.swaps_per_card * belief.unseen / max(walk.stride, 1))
        for _ in range(min(1 + steps, _MOST_STEPS_A_GUESS)):
            if inference.step(walk, belief, opening, history, weights, tables, choices[0], dice):
                worlds[filled], has_moved = tables[0], True
        if walk.steps < plan.burn_in and walk.work < plan.work / 2:
            continue
        if not has_moved:
            if filled:
                credence[filled - 1] += 1
            continue
        world, credence[filled] = worlds[filled], 1
        inference.assign_networks(walk, world, dice)
        side, most = walk.seat % world.sides, game.horizon(world) + plan.lookahead - 1
        luck = dice[0]
        for place in range(len(moves)):
            # Every move meets the same luck, so less of the difference between two is noise.
            tables[0], dice[0] = world, luck
            game.make(tables[0], moves[place], dice)
            found = np.nan
            if world.left <= plan.ending:
                allowed = _MOST_SOLVER_MOVES // len(moves)
                found, made = solve(tables, side, allowed, choices, frames, dice)
                walk.work += made / _SOLVER_MOVES_PER_WORK
            if np.isnan(found):
                walk.work += play_out(tables[0], most, weights, plan.temperature, choices[0], dice)
                found = worth(tables[0], side, weights, choices[0])
            values[filled, place] = found
            walk.work += 1
        filled += 1
    return filled


def consult(tables: Array, moves: Array, weights: Array, choices: Array, scores: Array) -> None:
    """The policy's score for each move. One that it does not weigh keeps the score it had."""
    rate(tables[0], weights, choices[0])
    for place in range(len(moves)):
        move = game.canonical_move(tables[0], moves[place])
        for listed in range(choices[0].count):
            if choices[0].moves[listed] == move:
                scores[place] = choices[0].scores[listed]


def step(tables: Array, move: int, choices: Array, dice: Array, values: Array) -> None:
    """Make one move. Then list the legal moves, or if the hand is over, each side's value."""
    game.make(tables[0], move, dice)
    if tables[0].left:
        game.list_moves(tables[0], choices[0])
    else:
        for side in range(tables[0].sides):
            values[side] = game.value(tables[0], side)
