"""Play `expert` against the `expert` of commit 0e3585c. It exits with 1 if a target is missed."""

import argparse
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.bots_strength import shown
from games import bots
from games.bots.arena import Contest, hold
from games.bots.program import Program
from games.rules.game import HandState
from games.rules.moves import Move
from games.rules.registry import GAMES

COMMIT, SEED, TARGET = "0e3585c", 2000, 0.53
PLAYERS = {"hokm": 4, "pasur": 2}
HERE = Path(__file__).parent
SECONDS_TO_COMPILE = 600


def check_out(folder: Path) -> None:
    archive = folder / "commit.tar"
    subprocess.run(["git", "archive", "-o", archive, COMMIT, "games"], cwd=HERE.parent, check=True)
    subprocess.run(["tar", "xf", archive], cwd=folder, check=True)


def cost(times: list[float]) -> tuple[float, float]:
    """The mean and the 95th percentile, in milliseconds."""
    return 1000 * statistics.fmean(times), 1000 * statistics.quantiles(times, n=20)[-1]


def compare(name: str, players: int, deals: int, checkout: Path) -> bool:
    """Print the result and both costs, and say whether they meet the target."""
    game, log, times = GAMES[name], checkout / f"{name}.times", []

    def present(state: HandState, seed: int) -> Move:
        view, began = state.view(state.to_act), time.process_time()
        move = bots.choose("expert", view, seed)
        if not bots.obvious_move(view):
            times.append(time.process_time() - began)
        return move

    command = shlex.join(map(str, (sys.executable, HERE / "bots_earlier.py", checkout, log)))
    earlier, options = Program(command, SECONDS_TO_COMPILE), game.options_type.parse({}, players)
    standing = hold(Contest(present, earlier, game, players, options, SEED), deals, 0, workers=1)
    now, then = cost(times), cost(list(map(float, log.read_text().split())))
    assert standing.hands_won
    is_met = standing.hands_won.mean >= TARGET and now[0] <= then[0] and now[1] <= then[1]
    print(
        f"{name.title()} for {players}, {deals:,} deals: {shown(standing.hands_won, '.1%')} of "
        f"hands, {shown(standing.points_a_hand, '+.3f')} points a hand. A choice takes "
        f"{now[0]:.1f} ms against {then[0]:.1f}, and {now[1]:.1f} against {then[1]:.1f} at the "
        f"95th percentile [{'met' if is_met else 'MISSED'}]",
        flush=True,
    )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.bots_progress", description=__doc__)
    parser.add_argument("--game", choices=PLAYERS, help="default: both")
    parser.add_argument("--deals", type=int, default=150, help="of each game (default: 150)")
    args = parser.parse_args()
    if args.deals < 1:
        parser.error("--deals is at least 1.")
    bots.warm_up()
    with tempfile.TemporaryDirectory() as folder:
        check_out(Path(folder))
        met = [
            compare(name, players, args.deals, Path(folder))
            for name, players in PLAYERS.items()
            if args.game in (None, name)
        ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
