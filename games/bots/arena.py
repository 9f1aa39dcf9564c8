"""Two players on duplicate deals: every deal is played again with the seats swapped."""

import atexit
import multiprocessing
import random
import signal
import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple, TypeAlias, TypeVar

from tqdm import tqdm

from games import bots
from games.bots.intervals import Estimate, average, share
from games.bots.levels import LEVELS, OPPONENTS, UnknownLevel
from games.bots.program import stop_programs
from games.rules.chance import Chance
from games.rules.game import BySide, Game, HandState, Result, Terms, side_count, side_of
from games.rules.match import match_winner, next_terms, opening_terms
from games.rules.moves import Move
from games.rules.options import Options
from games.rules.registry import PLUGINS
from games.rules.vocabulary import Outcome

Player: TypeAlias = Callable[[HandState, int], Move]
"""From the hand and a seed to a move. Only `all-seeing` looks past the view of the seat to act."""
Seating: TypeAlias = tuple[bool, ...]
"""For each side, whether the first player has it."""

T = TypeVar("T")

_MOST_DEALS_A_TASK = 20
_MOST_REDEALS, _MOST_HANDS = 500, 2000


class NoEnd(Exception):
    """The players throw in every deal, or neither ever comes near winning the match."""


def _level(level: str, state: HandState, seed: int) -> Move:
    return bots.choose(level, state.view(state.to_act), seed)


def _random(state: HandState, seed: int) -> Move:
    return random.Random(seed).choice(state.legal_moves())


def _opponent(name: str, state: HandState, seed: int) -> Move:
    view = state.view(state.to_act)
    move: Move = resolve_name(f"{PLUGINS[view.game].opponents}:{name}")(view)
    return move


def _policy(state: HandState, seed: int) -> Move:
    from games.bots import search

    return search.choose_by_policy(state.view(state.to_act))


def _all_seeing(state: HandState, seed: int) -> Move:
    from games.bots import search

    return search.choose_seeing_all(state, seed)


PLAYERS: dict[str, Player] = {
    "random": _random,
    **{level: partial(_level, level) for level in LEVELS},
    **{name: partial(_opponent, name) for name in OPPONENTS},
    "policy": _policy,
    "all-seeing": _all_seeing,
}


def find_player(name: str) -> Player:
    if name not in PLAYERS:
        raise UnknownLevel(name, tuple(PLAYERS))
    return PLAYERS[name]


class Standing(NamedTuple):
    """How the first player did. Even is 0 points and a share of one half."""

    hands: int
    points_a_hand: Estimate | None
    hands_won: Estimate | None
    matches: int
    matches_won: Estimate | None


@dataclass(frozen=True, slots=True)
class Contest:
    first: Player
    second: Player
    game: Game
    players: int
    options: Options
    seed: int

    @property
    def seatings(self) -> list[Seating]:
        """With three sides, each player sits alone against two of the other, in every seat."""
        sides = range(side_count(self.players))
        alone = [tuple(side == own for side in sides) for own in sides]
        return sorted({*alone, *(tuple(not is_first for is_first in seating) for seating in alone)})

    def duplicate_deal(self, number: int) -> tuple[float, float]:
        """The first player's lead in points a hand, and its share of the hands."""
        leads, wins = [], []
        for seating in self.seatings:
            terms = opening_terms(self.players, self.options, number % self.players)
            hands = (result for result, _ in self._hands(seating, terms, f"deal:{number}"))
            result = next(hand for hand in hands if hand.outcome is not Outcome.REDEAL)
            leads.append(_lead(result.points, seating))
            wins.append(0.5 if result.winner is None else seating[result.winner])
        return statistics.fmean(leads), statistics.fmean(wins)

    def duplicate_match(self, number: int) -> float:
        """The first player's share of whole matches that are dealt from the same decks."""
        wins = []
        for seating in self.seatings:
            terms = opening_terms(self.players, self.options, number % self.players)
            scores = (after.score for _, after in self._hands(seating, terms, f"match:{number}"))
            winners = (match_winner(score, self.options) for score in scores)
            wins.append(seating[next(side for side in winners if side is not None)])
        return statistics.fmean(wins)

    def outcome(self, number: int) -> StrEnum:
        """How one deal ends, a redeal included, with the first player on the first side."""
        terms = opening_terms(self.players, self.options, number % self.players)
        result, _ = next(self._hands(self.seatings[-1], terms, f"deal:{number}"))
        return result.outcome

    def _hands(self, seating: Seating, terms: Terms, key: str) -> Iterator[tuple[Result, Terms]]:
        decks = Chance(f"arena:{self.seed}:{key}")
        for _ in range(_MOST_HANDS):
            state = self.game.deal(terms, self.game.shuffle(self.players, decks, self.options))
            seed = decks.below(2**31)
            while state.result is None and (seat := state.to_act) is not None:
                player = self.first if seating[side_of(seat, self.players)] else self.second
                seed += 1
                state = state.apply(seat, player(state, seed))
            assert state.result is not None
            terms = next_terms(terms, state.result)
            yield state.result, terms
            if terms.redeals >= _MOST_REDEALS:
                raise NoEnd(f"The players threw in {_MOST_REDEALS} deals running.")
        raise NoEnd(f"A match had no winner after {_MOST_HANDS:,} hands.")


def _lead(points: BySide, seating: Seating) -> float:
    first, second = (
        statistics.fmean(won for won, sits in zip(points, seating, strict=True) if sits is wanted)
        for wanted in (True, False)
    )
    return first - second


def hold(contest: Contest, deals: int, matches: int, workers: int) -> Standing:
    """The answer does not depend on the number of workers."""
    try:
        if workers == 1:
            return _standing(
                contest,
                list(_bar(map(contest.duplicate_deal, range(deals)), deals, "deal")),
                list(_bar(map(contest.duplicate_match, range(matches)), matches, "match")),
            )
        # One deal here compiles the kernel once, where the workers would each do so.
        contest.duplicate_deal(0)
    finally:
        stop_programs()
    batch = max(1, min(_MOST_DEALS_A_TASK, deals // (50 * workers)))
    with multiprocessing.get_context("spawn").Pool(workers, _start_worker) as pool:
        dealt = pool.imap(contest.duplicate_deal, range(deals), batch)
        hands = list(_bar(dealt, deals, "deal"))
        won = list(_bar(pool.imap(contest.duplicate_match, range(matches)), matches, "match"))
        pool.close()
        pool.join()
    return _standing(contest, hands, won)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pool ends a worker with this signal. An orderly exit stops the worker's programs too.
    signal.signal(signal.SIGTERM, _exit_once)
    # A worker may be leaving already when the signal comes. This runs before the programs' turn.
    atexit.register(signal.signal, signal.SIGTERM, signal.SIG_IGN)


def _exit_once(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()


def _bar(results: Iterator[T], total: int, unit: str) -> Iterator[T]:
    yield from tqdm(results, total=total, unit=unit, leave=False, disable=None if total else True)


def _standing(contest: Contest, deals: list[tuple[float, float]], matches: list[float]) -> Standing:
    times = len(contest.seatings)
    return Standing(
        hands=times * len(deals),
        points_a_hand=average([lead for lead, _ in deals]) if deals else None,
        hands_won=share([won for _, won in deals]) if deals else None,
        matches=times * len(matches),
        matches_won=share(matches) if matches else None,
    )
