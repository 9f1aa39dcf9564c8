"""How many of `expert`'s hints have a simple reason, and how many reasons are untrue.

`expert` plays every seat of fresh deals, and each of its moves is a hint. A move that is forced is
left out of the share. The checks are those of the tests. It takes a few minutes of one core.
"""

import argparse
import statistics
import sys
from collections import Counter

from games import bots
from games.bots import coach, intervals
from games.rules.game import HandState, side_of
from games.rules.moves import Move
from tests.coach.positions import dealt, is_true, turns

HANDS = {
    ("hokm", 4): 40,
    ("hokm", 3): 12,
    ("hokm", 2): 12,
    ("pasur", 2): 25,
    ("pasur", 4): 12,
    ("shelem", 4): 25,
}
LEAST_SHARE = 0.7


def hinted(state: HandState) -> Move:
    return bots.choose("expert", state.view(state.to_act))


def measure(
    game: str, players: int, hands: int, seed: int, odds: list[tuple[float, float]]
) -> bool:
    """`odds` gains each chance that was quoted, beside what came of that hand."""
    counts: Counter[str] = Counter()
    shares = []
    for hand in range(hands):
        simple, quoted = [], []
        for state, seen, move in turns(dealt(game, players, f"hints {seed} {game} {hand}"), hinted):
            view = state.view(state.to_act)
            reason = coach.explain(view, move)
            counts["hints"] += 1
            counts["untrue"] += not is_true(reason, game, state, move, seen)
            if len(view.legal) > 1:
                simple.append("rival" not in reason.facts)
            if "chance" in reason.facts:
                quoted.append((side_of(state.to_act, players), reason.facts["chance"] / 100))
        winner = state.apply(state.to_act, move).result.winner
        odds += [(chance, 0.5 if winner is None else side == winner) for side, chance in quoted]
        shares.append(statistics.fmean(simple))
    share = intervals.share(shares)
    print(
        f"{game} {players}: {counts['hints']} hints, {counts['untrue']} untrue, "
        f"{share.mean:.1%} with a simple reason ({share.low:.1%} to {share.high:.1%})",
        flush=True,
    )
    return share.mean >= LEAST_SHARE and not counts["untrue"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1, help="of the number of hands")
    arguments = parser.parse_args()
    odds: list[tuple[float, float]] = []
    met = [
        measure(*setup, max(2, round(hands * arguments.scale)), arguments.seed, odds)
        for setup, hands in HANDS.items()
    ]
    for third in range(3):
        if pairs := [pair for pair in odds if min(2, int(pair[0] * 3)) == third]:
            said, won = map(statistics.fmean, zip(*pairs, strict=True))
            print(f"{len(pairs)} chances of {said:.0%} on average came true in {won:.0%}")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
