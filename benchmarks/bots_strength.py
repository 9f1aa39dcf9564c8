"""Hold the arena's contests that have a target. It exits with 1 if one is missed."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from games.bots import search
from games.bots.arena import PLAYERS, Contest, Player, Standing, hold
from games.bots.intervals import Estimate, share
from games.bots.levels import OPPONENTS
from games.rules.game import HandState
from games.rules.moves import Move
from games.rules.registry import GAMES
from games.rules.vocabulary import Outcome
from games.shelem.rules.vocabulary import ShelemOutcome

# Tuning uses seeds below 100.
SEED = 1000
LEAST_MADE, MOST_MADE, MOST_PASSED_OUT = 0.65, 0.85, 0.1


class Row(NamedTuple):
    game: str
    players: int
    first: str
    second: str
    deals: int
    matches: int = 0
    hands_won: float = 0
    matches_won: float = 0
    must_lead: bool = True
    options: Mapping[str, object] = {}

    @property
    def name(self) -> str:
        return f"{self.game}-{self.players}-{self.first}-{self.second}"

    @property
    def contest(self) -> Contest:
        game, pair = GAMES[self.game], (ENTRANTS[self.first], ENTRANTS[self.second])
        options = game.options_type.parse(self.options, self.players)
        return Contest(*pair, game, self.players, options, SEED)

    def misses(self, standing: Standing) -> list[str]:
        lead, hands, matches = standing.points_a_hand, standing.hands_won, standing.matches_won
        checks = {
            "a clear lead": not self.must_lead or (lead and (lead.low or 0) > 0),
            f"{self.hands_won:.0%} of hands": (hands.mean if hands else 0) >= self.hands_won,
            f"{self.matches_won:.0%} of matches": (matches.mean if matches else 0)
            >= self.matches_won,
        }
        return [target for target, is_met in checks.items() if not is_met]


def styled(style: search.Style, state: HandState, seed: int) -> Move:
    return search.choose(state.view(state.to_act), style, seed)


def beside_a_beginner(state: HandState, seed: int) -> Move:
    return PLAYERS["expert" if state.to_act in (0, 1) else "casual"](state, seed)


ENTRANTS: dict[str, Player] = {
    **PLAYERS,
    # The model of a beginner was learned from `casual`, so this shows how much that flatters.
    "unprimed": partial(styled, replace(search.STYLES["expert"], beginners=0)),
    "mixed": beside_a_beginner,
}
AGAINST_OPPONENTS = [
    ("hokm", 4, {"strong": 200, "expert": 100}),
    ("pasur", 2, {"strong": 200, "expert": 100}),
    ("shelem", 4, {"strong": 60, "expert": 30}),
]
ROWS = [
    Row("hokm", 4, "expert", "casual", 1000, 75, hands_won=0.62, matches_won=0.85),
    Row("hokm", 4, "strong", "casual", 2500, hands_won=0.58),
    Row("hokm", 4, "expert", "strong", 300),
    Row("hokm", 4, "unprimed", "casual", 600),
    Row("hokm", 4, "mixed", "casual", 400),
    Row("hokm", 4, "expert", "all-seeing", 150, must_lead=False),
    Row("hokm", 3, "casual", "random", 200),
    Row("hokm", 3, "strong", "casual", 200),
    Row("hokm", 3, "expert", "strong", 600),
    Row("hokm", 2, "casual", "random", 200),
    Row("hokm", 2, "strong", "casual", 400),
    Row("hokm", 2, "expert", "strong", 500),
    Row("pasur", 2, "expert", "casual", 0, 100, matches_won=0.75, must_lead=False),
    Row("pasur", 2, "casual", "random", 200),
    Row("pasur", 2, "strong", "casual", 400),
    Row("pasur", 2, "expert", "strong", 2000),
    Row("pasur", 3, "casual", "random", 200),
    Row("pasur", 3, "strong", "casual", 200),
    Row("pasur", 3, "expert", "strong", 2000),
    Row("pasur", 4, "casual", "random", 200),
    Row("pasur", 4, "strong", "casual", 400),
    Row("pasur", 4, "expert", "strong", 400),
    Row(
        "shelem",
        4,
        "strong",
        "casual",
        100,
        50,
        matches_won=0.75,
        options={"match_target_points": 660},
    ),
    Row("shelem", 4, "expert", "strong", 300),
    *(
        Row(game, players, level, opponent, deals)
        for game, players, counts in AGAINST_OPPONENTS
        for level, deals in counts.items()
        for opponent in OPPONENTS
    ),
]
# A bot plays both sides of a deal alike, so here each deal is played once.
CONTRACTS = Row("shelem", 4, "expert", "expert", 150)


def shown(estimate: Estimate | None, form: str) -> str:
    if estimate is None or estimate.low is None:
        return "" if estimate is None else format(estimate.mean, form)
    return "{} ({} to {})".format(*(format(figure, form) for figure in estimate))


def report_contracts(outcomes: Sequence[StrEnum]) -> bool:
    """Print how the bidding turned out, and say whether that meets its targets."""
    contracts = [outcome for outcome in outcomes if outcome is not Outcome.REDEAL]
    successes = ShelemOutcome.MADE, ShelemOutcome.SHELEM
    made = share([outcome in successes for outcome in contracts] or [0])
    passed_out = share([outcome is Outcome.REDEAL for outcome in outcomes])
    is_met = LEAST_MADE <= made.mean <= MOST_MADE and passed_out.mean < MOST_PASSED_OUT
    print(
        f"\n{CONTRACTS.name}, {len(outcomes)} deals: {shown(made, '.1%')} of contracts made, "
        f"{shown(passed_out, '.1%')} of deals passed out [{'met' if is_met else 'MISSED'}]"
    )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.bots_strength", description=__doc__)
    parser.add_argument("only", nargs="*", help="part of a row's name, such as hokm-4-expert")
    parser.add_argument("--scale", type=float, default=1, help="multiply every count by this")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    args = parser.parse_args()
    every_row = [*ROWS, CONTRACTS]
    rows = [row for row in every_row if any(part in row.name for part in args.only or [""])]
    if not rows:
        parser.error(f"The rows are: {', '.join(row.name for row in every_row)}.")
    if not 0 < args.scale <= 100 or args.workers < 1:
        parser.error("--scale is above 0 and at most 100, and --workers at least 1.")

    print("| Game | Contest | Hands | Points a hand | Hands won | Matches won | Missed |")
    print("|---" * 7 + "|")
    any_missed = False
    for row in rows:
        deals, matches = (n and max(1, round(n * args.scale)) for n in (row.deals, row.matches))
        if row is CONTRACTS:
            any_missed |= not report_contracts(list(map(row.contest.outcome, range(deals))))
            continue
        standing = hold(row.contest, deals, matches, args.workers)
        cells = (
            f"{row.game.title()} {row.players}",
            f"`{row.first}` v `{row.second}`",
            f"{standing.hands:,}" if deals else "",
            shown(standing.points_a_hand, "+.2f"),
            shown(standing.hands_won, ".1%"),
            f"{shown(standing.matches_won, '.1%')} of {standing.matches}" if matches else "",
            ", ".join(row.misses(standing)),
        )
        print(f"| {' | '.join(cells)} |", flush=True)
        any_missed |= bool(row.misses(standing))
    return int(any_missed)


if __name__ == "__main__":
    sys.exit(main())
