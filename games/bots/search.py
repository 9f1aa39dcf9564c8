"""Guess the hidden cards many times, try each move in every guess, and keep the best."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from games.bots import obvious_move
from games.bots.engine import Picture, engine_for, load_policy
from games.bots.kernel.bits import Array, new_dice
from games.bots.kernel.entries import PLAN, new_room
from games.bots.kernel.inference import new_walk
from games.rules.game import HandState, View
from games.rules.moves import Move


@dataclass(frozen=True, slots=True)
class Style:
    work: int
    """About how many moves the kernel makes in all. A round always finishes one guess."""
    rounds: int
    """After each, the moves that have clearly fallen behind are dropped."""
    worlds: int
    """The most guesses in a round."""
    random_share: float = 0.05
    """The share of other seats' moves that is put down to chance. At 1, none is read."""
    reading_temperature: float = 1.0
    """Above 1, a practised player is taken to be less decided than the policy."""
    beginners: float = 0.35
    """The chance, before its first move, that a seat plays by a beginner's maxims."""
    erratic: float = 0.15
    """The chance that it plays like neither."""
    swaps_per_card: float = 1.0
    """Between two guesses, how many swaps are tried for each unseen card."""
    burn_in: int = 40
    """The steps that the walk takes before its first guess, if the work allows."""
    temperature: float | None = 0.0
    """At 0, a playout makes the best-scored moves. With None, the game says how far it strays."""
    ending: int | None = None
    """In place of the game's own length of ending."""
    lookahead: int | None = 0
    """Moves that a playout goes past its horizon. With None, the game says how many."""


STYLES = {
    "strong": Style(work=8_000, rounds=2, worlds=40, temperature=None),
    "expert": Style(work=400_000, rounds=8, worlds=600, temperature=None, lookahead=None),
}
_ALL_SEEING = Style(
    work=200_000, rounds=5, worlds=300, random_share=1, beginners=0, temperature=1, lookahead=99
)
_CLEARLY_BEHIND, _COURTESY_MARGIN = 2.5, 1.0
"""In standard errors."""
_BATCHES = 30
_FEW_GUESSES = 7
"""So few may agree by luck, and count for no more than the policy however well they do."""
_LOWEST_SCORE = -8.0
"""No move starts further behind the policy's favourite than this."""


class Trial(NamedTuple):
    credence: Array
    """Each guess's weight. They add up to 1."""
    values: Array
    """For each guess and move, the points that came of it."""

    @property
    def means(self) -> Array:
        # A matrix product would round differently on each kind of processor.
        return (self.credence[:, None] * self.values).sum(axis=0)

    def errors(self, against: int) -> Array:
        """The standard error of each move's distance from one of them."""
        gaps = self.values - self.values[:, against, None]
        deviations = self.credence[:, None] * (gaps - Trial(self.credence, gaps).means)
        # One guess resembles the next, so a batch of them counts as one sample.
        batches = np.add.reduceat(deviations, np.arange(0, len(gaps), 1 + len(gaps) // _BATCHES))
        return np.sqrt((batches**2).sum(axis=0))


class Search:
    def __init__(self, view: View, picture: Picture, style: Style, seed: int) -> None:
        self._view, self._picture = view, picture
        self._engine = engine_for(view.game)
        self._weights = load_policy(view.game, view.terms.players)
        self._room = new_room(picture.opening, new_dice(seed))
        self.worlds = np.empty(style.worlds, picture.opening.dtype)
        ending = self._engine.ending(view) if style.ending is None else style.ending
        lookahead = self._engine.lookahead(view) if style.lookahead is None else style.lookahead
        temperature = (
            self._engine.temperature(view) if style.temperature is None else style.temperature
        )
        plan = style.work // style.rounds, ending, lookahead, temperature
        self._plan = np.array([(*plan, style.swaps_per_card, style.burn_in)], PLAN)
        kinds = style.random_share, style.reading_temperature, style.beginners, style.erratic
        self._walk = new_walk(view.seat or 0, *kinds)
        if style.random_share < 1 and (earlier_deals := self._engine.earlier_deals(view)):
            room = self._room
            self._engine.size_up(*earlier_deals, self._weights, self._walk, room.choices, room.dice)

    def encode(self, moves: list[Move]) -> Array:
        return np.array([self._engine.encode(self._view, move) for move in moves], np.int64)

    def run(self, moves: Array) -> tuple[Array, Array]:
        """One round: the guesses' weights, and what each move gave in each."""
        room = len(self.worlds)
        credence, values = np.empty(room), np.empty((room, len(moves)))
        filled = self._engine.simulate(
            *self._picture,
            *(moves, self._weights, self._plan, self._walk, self.worlds, credence, values),
            *self._room,
        )
        return credence[:filled], values[:filled]

    def policy_values(self, moves: Array) -> Array:
        """The policy's opinion of each move, in points. A round must have been run."""
        scores = np.full(len(moves), -1e9)
        self._engine.consult(self.worlds, moves, self._weights, self._room.choices, scores)
        return self._engine.spread * np.maximum(scores - scores.max(), _LOWEST_SCORE)


def choose(view: View, style: Style, seed: int, effort: float = 1.0) -> Move:
    engine = engine_for(view.game)
    candidates = engine.candidates(view)
    if len(candidates) == 1:
        return next(iter(candidates))
    rounds = max(1, round(style.rounds * effort))
    style = replace(style, work=int(style.work * effort), rounds=rounds)
    return _best_move(view, engine.picture(view), candidates, style, seed)


def choose_by_policy(view: View) -> Move:
    """What the policy plays with no search at all. The arena measures training by it."""
    if obvious := obvious_move(view):
        return obvious
    engine = engine_for(view.game)
    moves = list(engine.candidates(view))
    if len(moves) == 1:
        return moves[0]
    search = Search(view, engine.picture(view), Style(1, 1, 1, random_share=1), seed=0)
    codes = search.encode(moves)
    search.run(codes[:0])
    return moves[int(search.policy_values(codes).argmax())]


def choose_seeing_all(state: HandState, seed: int) -> Move:
    """The same search on the true deal. It is the arena's ceiling, and never sits at a table."""
    view = state.view(state.to_act)
    if obvious := obvious_move(view):
        return obvious
    picture = engine_for(view.game).reveal(state)
    return _best_move(view, picture, dict.fromkeys(view.legal, 0.0), _ALL_SEEING, seed)


def _best_move(
    view: View, picture: Picture, candidates: Mapping[Move, float], style: Style, seed: int
) -> Move:
    search = Search(view, picture, style, seed)
    policy_error = engine_for(view.game).policy_error
    moves, courtesies = list(candidates), np.array(list(candidates.values()))
    codes, running = search.encode(moves), np.arange(len(moves))
    credence, values = search.run(codes)
    policy_values, is_certain = search.policy_values(codes), picture.is_certain
    for rounds_left in reversed(range(style.rounds)):
        trial = Trial(credence / credence.sum(), values)
        means, by_policy = trial.means, policy_values[running]
        # The noisier the playouts, the more the policy's own opinion counts.
        noise = (trial.errors(by_policy.argmax()) ** 2).sum() / (len(running) - 1)
        if not is_certain:
            noise += (_FEW_GUESSES * policy_error * (trial.credence**2).sum()) ** 2
        trust = policy_error**2 / (policy_error**2 + noise)
        merits = trust * means + (1 - trust) * by_policy + courtesies[running]
        leader = merits.argmax()
        errors = np.sqrt(trust) * trial.errors(leader)
        close = merits + _CLEARLY_BEHIND * errors > merits[leader]
        close[leader] = True
        if not rounds_left or close.sum() == 1:
            break
        running = running[close]
        more_credence, more_values = search.run(codes[running])
        credence = np.concatenate([credence, more_credence])
        values = np.concatenate([values[:, close], more_values])
    # A courtesy is given up for a better move, and not for the luck of the guesses.
    merits += _COURTESY_MARGIN * errors * (courtesies[running] > 0)
    return moves[int(running[merits.argmax()])]
