"""Time playouts against the plain rules, and a bot's move against a move through the site.

It exits with 1 if a target is missed.
"""

import argparse
import asyncio
import statistics
import sys
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.load.bench import Bench, by_turns, ms
from benchmarks.load.tables import close_all, live_tables
from games.bots import choose, warm_up
from games.bots.engine import engine_for, load_policy
from games.bots.kernel.bits import new_dice
from games.bots.kernel.entries import new_room
from games.bots.search import Search, Style
from games.rules.chance import Chance
from games.rules.game import Game, HandState, View
from games.rules.match import opening_terms
from games.rules.moves import Move
from games.rules.registry import GAMES

WEB_MOVES_ALLOWED = {"strong": 1, "expert": 30}
WEB_MOVES_ALLOWED_BY_GAME = {"shelem": {"strong": 3, "expert": 50}}
KERNEL_REPEATS = 200


def deals(game: Game, players: int, count: int) -> Iterator[HandState]:
    chance, options = Chance("speed"), game.options_type.parse({}, players)
    for _ in range(count):
        yield game.deal(opening_terms(players, options, 0), game.shuffle(players, chance))


def playouts(bench: Bench, game: Game) -> None:
    """Both sides play the same hands to the same result.

    The plain rules ask the compiled policy for each move, and that time is not charged to them.
    """
    engine, players = engine_for(game.name), game.player_counts[0]
    weights = load_policy(game.name, players)
    in_kernel = on_rules = 0.0
    hands = bench.count(200)
    for state in deals(game, players, hands):
        view, picture = state.view(0), engine.reveal(state, plain_points=True)
        style = Style(10**9, 1, KERNEL_REPEATS, random_share=1, beginners=0, lookahead=99)
        search = Search(view, picture, style, seed=0)
        opening = search.encode([view.legal[0]])
        began = time.process_time()
        _, values = search.run(opening)
        in_kernel += (time.process_time() - began) / len(values)

        table, room = picture.opening, new_room(picture.opening, new_dice(0))
        dealt, made, move = state, [], view.legal[0]
        while True:
            engine.step(table, engine.encode(view, move), room.choices, room.dice, np.zeros(3))
            made.append(move)
            state = state.apply(view.seat or 0, move)
            if state.result:
                break
            view = state.view(state.to_act)
            engine.consult(table, opening[:0], weights, room.choices, np.zeros(0))
            listed = room.choices[0]
            code = listed["moves"][listed["scores"][: listed["count"]].argmax()]
            move = next(legal for legal in view.legal if engine.encode(view, legal) == code)
        assert values[0, 0] == state.result.points[0] - state.result.points[1]
        on_rules += time_on_the_rules(dealt, made)
    figure = (
        f"{hands / in_kernel:,.0f} a second against {hands / on_rules:,.0f}, "
        f"{on_rules / in_kernel:.0f} times"
    )
    what = f"{game.name.title()} for {players}, whole playouts, kernel against plain rules"
    bench.report(what, figure, "100 times", on_rules >= 100 * in_kernel)


def time_on_the_rules(state: HandState, moves: list[Move]) -> float:
    """A policy on the plain rules needs the seat's view before each move."""
    began = time.process_time()
    for move in moves:
        seat = state.to_act or 0
        state.view(seat)
        state = state.apply(seat, move)
    return time.process_time() - began


def views_with_a_choice(game: Game, players: int, hands: int) -> Iterator[View]:
    for state in deals(game, players, hands):
        while (seat := state.to_act) is not None:
            view = state.view(seat)
            if len(view.legal) > 1:
                yield view
            state = state.apply(seat, choose("casual", view))


async def web_move(bench: Bench) -> float:
    """The median time from a move's POST until the last of four sockets has its frame."""
    async with bench.server() as site:
        await site.until_warm()
        tables = await live_tables(site.port, 5)
        (times,) = await by_turns(bench.count(600), tables)
        await close_all(tables)
    return statistics.median(times)


def moves(bench: Bench, game: Game, players: int, yardstick: float) -> None:
    for level, allowed in WEB_MOVES_ALLOWED_BY_GAME.get(game.name, WEB_MOVES_ALLOWED).items():
        times = []
        for seed, view in enumerate(views_with_a_choice(game, players, bench.count(8))):
            began = time.process_time()
            choose(level, view, seed)
            times.append(time.process_time() - began)
        slow = statistics.quantiles(times, n=20)[-1]
        what = f"{game.name.title()} for {players}, {level}, 95th percentile against a web move"
        bench.compare(what, slow, yardstick, allowed)


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.bots_speed", description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiply every count by this")
    parser.add_argument("--game", choices=GAMES, help="default: every game")
    args = parser.parse_args()
    bench, games = Bench(args.scale), [GAMES[args.game]] if args.game else list(GAMES.values())
    warm_up()
    for game in games:
        playouts(bench, game)
    yardstick = asyncio.run(web_move(bench))
    bench.report("A move through the web service, median", ms(yardstick))
    for game in games:
        for players in game.player_counts:
            moves(bench, game, players, yardstick)
    return int(bool(bench.misses))


if __name__ == "__main__":
    sys.exit(main())
