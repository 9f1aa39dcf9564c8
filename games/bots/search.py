"""Guess the hidden cards many times, try each move in every guess, and keep the best."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from games.bots.engine import Picture, engine_for, load_policy
from games.bots.kernel.bits import Array, new_dice
from games.bots.kernel.entries import PLAN, new_room
from games.rules.game import HandState, View
from games.rules.moves import Move


@dataclass(frozen=True, slots=True)
class Style:
    work: int
    """The most moves that the kernel makes, in all its playouts together."""
    rounds: int
    """After each, the moves that have clearly fallen behind are dropped."""
    worlds: int
    """The most guesses in a round."""
    whim: float = 0.35
    """The share of other seats' moves that is put down to chance. At 1, none is read."""
    doubt: float = 1.8
    """How much less decided than the policy the other seats are taken to be."""
    pickiness: float = 2.0
    """A guess that is less likely than this many times the average may be dropped."""
    temperature: float = 0.0
    ending: int | None = None
    """In place of the game's own length of ending."""


STYLES = {
    "strong": Style(work=8_000, rounds=2, worlds=120),
    "expert": Style(work=200_000, rounds=8, worlds=500),
}
_ALL_SEEING = Style(work=200_000, rounds=5, worlds=300, whim=1, pickiness=0, temperature=1)
_CLEARLY_BEHIND = 2.5
"""In standard errors."""
_LOWEST_SCORE = -8.0
"""No move starts further behind the policy's favourite than this."""


class Trial(NamedTuple):
    credence: Array
    """Each guess's weight. They add up to 1."""
    values: Array
    """For each guess and move, the points that came of it."""

    @property
    def means(self) -> Array:
        return self.credence @ self.values

    def errors(self, against: int) -> Array:
        """The standard error of each move's distance from one of them."""
        gaps = self.values - self.values[:, against, None]
        return np.sqrt(self.credence**2 @ (gaps - self.credence @ gaps) ** 2)


class Search:
    def __init__(self, view: View, picture: Picture, style: Style, seed: int) -> None:
        self._view, self._picture = view, picture
        self._engine = engine_for(view.game)
        self._weights = load_policy(view.game, view.terms.players)
        self._room = new_room(picture.opening, new_dice(seed))
        self.worlds = np.empty(style.worlds, picture.opening.dtype)
        ending = self._engine.ending(view) if style.ending is None else style.ending
        plan = (view.seat, style.work // style.rounds, ending, style.temperature)
        self._plan = np.array([(*plan, style.whim, style.doubt, style.pickiness, 0, 0)], PLAN)

    def encode(self, moves: list[Move]) -> Array:
        return np.array([self._engine.encode(self._view, move) for move in moves], np.int64)

    def run(self, moves: Array) -> tuple[Array, Array]:
        """One round: the guesses' weights, and what each move gave in each."""
        room = len(self.worlds)
        credence, values = np.empty(room), np.empty((room, len(moves)))
        filled = self._engine.simulate(
            *self._picture,
            *(moves, self._weights, self._plan, self.worlds, credence, values),
            *self._room,
        )
        return credence[:filled], values[:filled]

    def hunches(self, moves: Array) -> Array:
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
    return _race(view, engine.picture(view), candidates, style, seed)


def choose_by_hunch(view: View) -> Move:
    """What the policy plays with no search at all. The arena measures training by it."""
    engine = engine_for(view.game)
    moves = list(engine.candidates(view))
    if len(moves) == 1:
        return moves[0]
    search = Search(view, engine.picture(view), Style(work=1, rounds=1, worlds=1, whim=1), seed=0)
    codes = search.encode(moves)
    search.run(codes[:0])
    return moves[int(search.hunches(codes).argmax())]


def choose_seeing_all(state: HandState, seed: int) -> Move:
    """The same search on the true deal. It is the arena's ceiling, and never sits at a table."""
    view = state.view(state.to_act)
    if len(view.legal) == 1:
        return view.legal[0]
    picture = engine_for(view.game).reveal(state)
    return _race(view, picture, dict.fromkeys(view.legal, 0.0), _ALL_SEEING, seed)


def _race(
    view: View, picture: Picture, candidates: Mapping[Move, float], style: Style, seed: int
) -> Move:
    search = Search(view, picture, style, seed)
    policy_error = engine_for(view.game).policy_error
    moves, courtesies = list(candidates), np.array(list(candidates.values()))
    codes, running = search.encode(moves), np.arange(len(moves))
    credence, values = search.run(codes)
    hunches = search.hunches(codes)
    for rounds_left in reversed(range(style.rounds)):
        trial = Trial(credence / credence.sum(), values)
        means, hunch = trial.means, hunches[running]
        # The noisier the playouts, the more the policy's own opinion counts.
        noise = (trial.errors(hunch.argmax()) ** 2).sum() / (len(running) - 1)
        trust = policy_error**2 / (policy_error**2 + noise)
        merits = trust * means + (1 - trust) * hunch + courtesies[running]
        leader = merits.argmax()
        doubts = _CLEARLY_BEHIND * np.sqrt(trust) * trial.errors(leader)
        close = merits + doubts > merits[leader]
        close[leader] = True
        if not rounds_left or close.sum() == 1:
            break
        running = running[close]
        more_credence, more_values = search.run(codes[running])
        credence = np.concatenate([credence, more_credence])
        values = np.concatenate([values[:, close], more_values])
    return moves[int(running[leader])]
