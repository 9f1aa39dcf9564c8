"""Train a policy by self-play: `python -m games.bots.training GAME PLAYERS`."""

import argparse
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm, trange

from games.bots import choose
from games.bots.engine import (
    blank_weights,
    engine_for,
    load_policy,
    policy_path,
    rows_in_file_order,
)
from games.bots.kernel import learning
from games.bots.kernel.bits import Array, new_dice
from games.bots.kernel.compiling import entry
from games.bots.kernel.entries import new_room
from games.bots.kernel.lanes import WIDTH
from games.bots.kernel.network import BEGINNER, GATES, MOST_MOVES, OUTPUT
from games.rules.chance import Chance
from games.rules.errors import RuleError
from games.rules.game import Game, HandState
from games.rules.match import opening_terms
from games.rules.registry import find_game

_POSITIONS_A_STEP = 4096
_OPENINGS = 3000
_FIRST_SPREAD = 3
"""Training starts with this many times the final spread, so that every move is tried."""
_SHARE_IN_MID_MATCH = 0.25
_EXAMPLES_A_STEP = 256
"""Each is shown 16 times, on average."""
_STRAY_EXAMPLES = 0.15


def train(
    game: Game, players: int, steps: int, seed: int, rate: float, start: Array | None = None
) -> Array:
    """The policy and the outlook, from self-play."""
    engine = engine_for(game.name)
    deals = islice(_deals(game, players, seed), min(_OPENINGS, 10 * steps))
    openings = np.concatenate([engine.reveal(state).opening for state in deals])
    room = new_room(openings, new_dice(seed))
    hidden, slopes = np.empty(WIDTH, np.float32), np.empty(MOST_MOVES)

    def study(weights: Array, gradient: Array, to_go: float) -> None:
        spread = engine.spread * (1 + (_FIRST_SPREAD - 1) * to_go**2 * (start is None))
        _compiled(learning.study, game.name)(
            *(openings, _POSITIONS_A_STEP, spread, weights, gradient, hidden, slopes),
            *(room.tables, room.choices, room.dice),
        )

    return _optimise(study, steps, seed, rate, floor=10 * engine.spread, start=start)


def train_beginner(game: Game, players: int, steps: int, seed: int, rate: float) -> Array:
    """The network that stands for a player who follows maxims. It learns from `casual`."""
    wanted = _EXAMPLES_A_STEP * steps
    examples = tqdm(islice(_examples(game, players, seed), wanted), total=wanted, disable=None)
    tables, moves = map(np.concatenate, zip(*examples, strict=True))
    hidden, choices = np.empty(WIDTH, np.float32), new_room(tables, new_dice(seed)).choices
    rng = np.random.default_rng(seed)

    def study(weights: Array, gradient: Array, to_go: float) -> None:
        some = rng.integers(len(tables), size=_POSITIONS_A_STEP)
        imitate = _compiled(learning.imitate, game.name)
        imitate(tables[some], moves[some], weights, gradient, hidden, choices)

    return _optimise(study, steps, seed, rate, floor=0.3)


def save(weights: Array, path: Path) -> None:
    flat = weights.reshape(-1, WIDTH)[rows_in_file_order()]
    rows = np.flatnonzero(flat.any(axis=1))
    np.savez_compressed(path, rows=rows.astype(np.uint32), weights=flat[rows].astype(np.float16))


def _optimise(
    study: Callable[[Array, Array, float], None],
    steps: int,
    seed: int,
    rate: float,
    floor: float,
    start: Array | None = None,
) -> Array:
    """Adam, with a rate that falls to nothing."""
    networks, gradients = blank_weights(), blank_weights()
    networks[:] = np.random.default_rng(seed).normal(0, 0.03, networks.shape)
    networks[:, GATES:] = 0
    networks[:, OUTPUT] = np.resize([0.3, -0.3], WIDTH)
    weights, gradient = networks.reshape(-1, WIDTH), gradients.reshape(-1, WIDTH)
    mean, square, is_used = (
        np.zeros_like(weights),
        np.zeros_like(weights),
        np.zeros(len(weights), bool),
    )
    if start is not None:
        is_used = start.reshape(-1, WIDTH).any(axis=1)
        weights[is_used] = start.reshape(-1, WIDTH)[is_used]
    # A product with ones finds the rows that were touched much faster than `any` does.
    ones = np.ones(WIDTH, np.float32)
    for step in trange(1, steps + 1, disable=None):
        to_go = 1 - (step - 1) / steps
        study(networks, gradients, to_go)
        rows = np.flatnonzero(gradient @ ones)
        slope = gradient[rows]
        mean[rows] = momentum = 0.8 * mean[rows] + 0.2 * slope
        square[rows] = power = 0.99 * square[rows] + 0.01 * slope**2
        # The floor keeps a feature that is seldom met from leaping on one hand's luck.
        weights[rows] += rate * to_go * momentum / (np.sqrt(power / (1 - 0.99**step)) + floor)
        gradient[rows], is_used[rows] = 0, True
    weights[~is_used] = 0
    return networks


@cache
def _compiled(function: Callable[..., None], game: str) -> Any:
    return entry(function, game)


def _deals(game: Game, players: int, seed: int) -> Iterator[HandState]:
    rng, chance = random.Random(seed), Chance(f"training:{seed}")
    while True:
        given = rng.choice(engine_for(game.name).training_options(players))
        terms = opening_terms(players, game.options_type.parse(given, players), first=0)
        if rng.random() < _SHARE_IN_MID_MATCH:
            score = tuple(rng.randrange(terms.options.match_target_points) for _ in terms.score)
            terms = replace(terms, score=score)
        yield game.deal(terms, game.shuffle(players, chance, terms.options))


def _examples(game: Game, players: int, seed: int) -> Iterator[tuple[Array, Array]]:
    """Tables with a choice, and what `casual` chose. Stray moves vary the tables."""
    engine, rng = engine_for(game.name), random.Random(seed)
    for state in _deals(game, players, seed):
        table = engine.reveal(state).opening
        room = new_room(table, new_dice(seed))
        while (seat := state.to_act) is not None:
            view = state.view(seat)
            move = choose("casual", view)
            if len(view.legal) > 1:
                yield table.copy(), np.array([engine.encode(view, move)])
            if rng.random() < _STRAY_EXAMPLES:
                move = rng.choice(view.legal)
            engine.step(table, engine.encode(view, move), room.choices, room.dice, np.zeros(3))
            state = state.apply(seat, move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("players", type=int)
    parser.add_argument("--steps", type=int, default=2000, help="of 4,096 positions each")
    parser.add_argument("--rate", type=float, default=0.01)
    parser.add_argument("--seed", type=int, default=0)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--resume", action="store_true", help="start from the policy in use")
    kind.add_argument("--beginner", action="store_true", help="train the model of a beginner")
    parser.add_argument("--out", type=Path, help="default: replace the file in use")
    args = parser.parse_args()
    try:
        game = find_game(args.game, args.players)
    except RuleError as error:
        parser.error(error.message)
    if args.steps < 1 or args.seed < 0:
        parser.error("--steps must be at least 1, and --seed at least 0.")
    course = game, args.players, args.steps, args.seed, args.rate
    if args.beginner:
        weights = train_beginner(*course)
    else:
        weights = train(*course, load_policy(game.name, args.players) if args.resume else None)
        weights[BEGINNER] = 0
    name = "beginner" if args.beginner else "policy"
    save(weights, args.out or policy_path(game.name, args.players, name))


if __name__ == "__main__":
    main()
