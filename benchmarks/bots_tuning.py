"""Play a level with changed settings against another bot, on seeds that no report uses."""

import argparse
import json
import os
from dataclasses import fields, replace
from functools import partial

from benchmarks.bots_strength import shown, styled
from games.bots import search
from games.bots.arena import PLAYERS, Contest, hold
from games.bots.levels import OPPONENTS
from games.rules.errors import RuleError
from games.rules.registry import find_game


def main() -> None:
    names = ", ".join(field.name for field in fields(search.Style))
    parser = argparse.ArgumentParser("python -m benchmarks.bots_tuning", description=__doc__)
    parser.add_argument("level", choices=search.STYLES)
    parser.add_argument("changes", nargs="+", type=json.loads, help=f"JSON objects of: {names}")
    # The plain opponents are an honest test only while nothing is tuned on them.
    rivals = [name for name in PLAYERS if name not in OPPONENTS]
    parser.add_argument("--against", choices=rivals, default="casual")
    parser.add_argument("--game", default="hokm")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, choices=range(100), metavar="0-99", default=1)
    args = parser.parse_args()
    try:
        game = find_game(args.game, args.players)
        styles = [replace(search.STYLES[args.level], **changes) for changes in args.changes]
    except (RuleError, TypeError) as error:
        parser.error(str(error))
    options, rival = game.options_type.parse({}, args.players), PLAYERS[args.against]
    for changes, style in zip(args.changes, styles, strict=True):
        contest = Contest(partial(styled, style), rival, game, args.players, options, args.seed)
        standing = hold(contest, args.deals, matches=0, workers=os.cpu_count() or 1)
        points, hands = shown(standing.points_a_hand, "+.3f"), shown(standing.hands_won, ".1%")
        print(f"{changes}: {points} points a hand, {hands} of hands", flush=True)


if __name__ == "__main__":
    main()
