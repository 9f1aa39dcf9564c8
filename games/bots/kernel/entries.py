"""The functions that Python calls. They allocate nothing: the caller brings all the room."""

from typing import NamedTuple

import numpy as np

from games.bots.kernel import interface as game
from games.bots.kernel.bits import Array, uniform
from games.bots.kernel.network import CHOICES
from games.bots.kernel.playing import DEEPEST_ENDING, ENDING, play_out, rate, solve
from games.bots.kernel.sampling import chance_of, deal, stir

PLAN = np.dtype(
    [
        ("seat", "i8"),
        ("work", "i8"),
        ("ending", "i8"),
        ("temperature", "f8"),
        ("whim", "f8"),
        ("doubt", "f8"),
        ("pickiness", "f8"),
        # What has been dealt so far, over all calls.
        ("deals", "i8"),
        ("weight", "f8"),
    ],
    align=True,
)
_FIRST_STIR = 2000
# Work is counted in moves that the policy makes. Other steps count by their rough cost in those.
_CARDS_DEALT_PER_WORK = 4
_SOLVER_MOVES_PER_WORK = 2


class Room(NamedTuple):
    """Scratch space for one search. Nothing else is written to, so threads share no state."""

    tables: Array
    choices: Array
    frames: Array
    dice: Array


def new_room(table: Array, dice: Array) -> Room:
    depth = DEEPEST_ENDING + 2
    return Room(
        np.empty(depth, table.dtype), np.empty(depth, CHOICES), np.empty(depth, ENDING), dice
    )


def simulate(
    opening: Array,
    beliefs: Array,
    history: Array,
    moves: Array,
    weights: Array,
    plans: Array,
    worlds: Array,
    credence: Array,
    values: Array,
    tables: Array,
    choices: Array,
    frames: Array,
    dice: Array,
) -> int:
    """Guess deals and try every move in each, until the work or the room for worlds is used up.

    A guess is weighted by how well it explains the others' play. A poor one is dropped by lot, and
    the survivors count for those dropped. Returns the number of worlds filled.
    """
    plan, belief = plans[0], beliefs[0]
    if plan.deals == 0 and belief.size:
        stir(belief, _FIRST_STIR, dice)
    filled = work = 0
    while filled < len(worlds) and (work < plan.work or filled == 0):
        bar = plan.pickiness * plan.weight / max(plan.deals, 1)
        least, weight = bar * uniform(dice), 1.0
        plan.deals += 1
        worlds[filled] = opening[0]
        world = worlds[filled]
        deal(belief, world, dice)
        work += 1 + belief.unseen // _CARDS_DEALT_PER_WORK
        for move in history:
            if world.to_act != plan.seat and plan.whim < 1:
                weight *= chance_of(world, move, weights, plan, choices[0])
                if weight < least:
                    break
            game.make(world, move, dice)
            work += 1
        if weight < least:
            continue
        credence[filled] = max(weight, bar)
        plan.weight += credence[filled]
        side, most = plan.seat % world.sides, game.horizon(world) - 1
        for place in range(len(moves)):
            tables[0] = world
            game.make(tables[0], moves[place], dice)
            if world.left <= plan.ending:
                values[filled, place], made = solve(tables, side, choices, frames, dice)
                work += 1 + made // _SOLVER_MOVES_PER_WORK
            else:
                work += 1 + play_out(tables[0], most, weights, plan.temperature, choices[0], dice)
                values[filled, place] = game.value(tables[0], side)
        filled += 1
    return filled


def consult(tables: Array, moves: Array, weights: Array, choices: Array, scores: Array) -> None:
    """The policy's score for each move. One that it does not weigh keeps the score it had."""
    rate(tables[0], weights, choices[0])
    for place in range(len(moves)):
        move = game.stand_in(tables[0], moves[place])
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
