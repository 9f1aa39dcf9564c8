"""Train a policy by self-play: `python -m games.bots.training GAME PLAYERS`."""

import argparse
import random
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import trange

from games.bots.engine import blank_weights, engine_for, load_policy, policy_path
from games.bots.kernel import learning
from games.bots.kernel.bits import Array, new_dice
from games.bots.kernel.compiling import entry
from games.bots.kernel.entries import new_room
from games.bots.kernel.lanes import WIDTH
from games.bots.kernel.network import MOST_MOVES, OUTPUT
from games.rules.chance import Chance
from games.rules.errors import RuleError
from games.rules.game import Game
from games.rules.match import opening_terms
from games.rules.registry import find_game

_POSITIONS_A_STEP = 4096
_OPENINGS = 3000
_FIRST_SPREAD = 3
"""Training starts with this many times the final spread, so that every move is tried."""


def train(
    game: Game, players: int, steps: int, seed: int, rate: float, start: Array | None = None
) -> Array:
    """Adam on the self-play gradient, with a rate that falls to nothing."""
    engine = engine_for(game.name)
    openings = _openings(game, players, seed, min(_OPENINGS, 10 * steps))
    room = new_room(openings, new_dice(seed))
    weights, gradient, mean, square = (blank_weights() for _ in range(4))
    fresh = np.random.default_rng(seed).normal(0, 0.03, weights.shape)
    fresh[OUTPUT] = np.resize([0.3, -0.3], WIDTH)
    weights[:] = fresh if start is None else start
    hidden, gains = np.empty(WIDTH, np.float32), np.empty(MOST_MOVES)
    is_used = weights.any(axis=1) if start is not None else np.zeros(len(weights), bool)
    for step in trange(1, steps + 1, disable=None):
        to_go = 1 - (step - 1) / steps
        spread = engine.spread * (1 + (_FIRST_SPREAD - 1) * to_go**2 * (start is None))
        _study(game.name)(
            *(openings, _POSITIONS_A_STEP, spread, weights, gradient, hidden, gains),
            *(room.tables, room.choices, room.dice),
        )
        rows = np.flatnonzero(gradient.any(axis=1))
        slope = gradient[rows]
        mean[rows] = momentum = 0.8 * mean[rows] + 0.2 * slope
        square[rows] = power = 0.99 * square[rows] + 0.01 * slope**2
        # The floor keeps a feature that is seldom met from leaping on one hand's luck.
        scale = np.sqrt(power / (1 - 0.99**step)) + 10 * engine.spread
        weights[rows] += rate * to_go * momentum / scale
        gradient[rows], is_used[rows] = 0, True
    weights[~is_used] = 0
    return weights


def save(weights: Array, path: Path) -> None:
    rows = np.flatnonzero(weights.any(axis=1))
    np.savez_compressed(path, rows=rows.astype(np.uint16), weights=weights[rows].astype(np.float16))


@cache
def _study(game: str) -> Any:
    return entry(learning.study, game)


def _openings(game: Game, players: int, seed: int, count: int) -> Array:
    engine, chance = engine_for(game.name), Chance(f"training:{seed}")
    house_rules = random.Random(seed).choices(engine.training_options(players), k=count)
    tables = np.empty(count, engine.table_type)
    for number, given in enumerate(house_rules):
        terms = opening_terms(players, game.options_type.parse(given, players), first=0)
        tables[number] = engine.reveal(game.deal(terms, game.shuffle(players, chance))).opening[0]
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("players", type=int)
    parser.add_argument("--steps", type=int, default=2000, help="of 4,096 positions each")
    parser.add_argument("--rate", type=float, default=0.01)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the policy in use")
    parser.add_argument("--out", type=Path, help="default: replace the policy in use")
    args = parser.parse_args()
    try:
        game = find_game(args.game, args.players)
    except RuleError as error:
        parser.error(error.message)
    if args.steps < 1 or args.seed < 0:
        parser.error("--steps must be at least 1, and --seed at least 0.")
    start = load_policy(game.name, args.players) if args.resume else None
    weights = train(game, args.players, args.steps, args.seed, args.rate, start)
    save(weights, args.out or policy_path(game.name, args.players))


if __name__ == "__main__":
    main()
