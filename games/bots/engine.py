"""What a game's bots give the search: its kernel, and the way from a view to a kernel table."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from games.bots.kernel import entries
from games.bots.kernel.bits import Array
from games.bots.kernel.compiling import entry
from games.bots.kernel.interface import Rules, register
from games.bots.kernel.lanes import WIDTH
from games.bots.kernel.network import GATES, NETWORKS, ROWS
from games.bots.kernel.sampling import BELIEF
from games.rules.game import HandState, View
from games.rules.moves import Move
from games.rules.registry import PLUGINS

V = TypeVar("V", bound=View)
S = TypeVar("S", bound=HandState)
_CACHE_LINE = 64


class Picture(NamedTuple):
    """A position as one seat knows it."""

    opening: Array
    """An earlier table, without the hidden cards."""
    belief: Array
    history: Array
    """The moves from there to now."""

    @property
    def is_certain(self) -> bool:
        """The hidden cards have only one place to be."""
        return len(set(self.belief["homes"][0, : self.belief["size"][0]].tolist())) <= 1


class Slot(NamedTuple):
    """The place of one hidden card."""

    home: int
    fit: Array
    """How readily each card lies there."""


class Engine(ABC, Generic[V, S]):
    game: ClassVar[str]
    table_type: ClassVar[np.dtype[Any]]
    rules: ClassVar[Rules]
    spread: ClassVar[float]
    """The points that one unit of the policy's score stands for."""
    policy_error: ClassVar[float]
    """How far, in points, the policy's opinion of a move usually is from the truth."""
    smallest_slip: ClassVar[float]
    """A review passes over a move that cost fewer points than this."""

    def __init__(self) -> None:
        register(self.table_type, self.rules)
        self.simulate = entry(entries.simulate, self.game)
        self.size_up = entry(entries.size_up, self.game)
        self.consult = entry(entries.consult, self.game)
        self.step = entry(entries.step, self.game)

    @abstractmethod
    def picture(self, view: V, *, plain_points: bool = False) -> Picture:
        """With `plain_points`, a hand is worth its points, whatever the match's score."""

    @abstractmethod
    def reveal(self, state: S, *, plain_points: bool = False) -> Picture:
        """The picture with every card in its true place, for the arena and for training."""

    @abstractmethod
    def encode(self, view: V, move: Move) -> int: ...

    @abstractmethod
    def ending(self, view: V) -> int:
        """With this many moves left or fewer, a guessed deal is solved and not played out."""

    def lookahead(self, view: V) -> int:
        """How far past the horizon a playout is worth its noise, given plenty of work."""
        return 0

    def temperature(self, view: V) -> float:
        """How far a playout strays from the best-scored moves."""
        # With three sides, a search that foresees every move relies on the policy's slips.
        return 1.0 if view.terms.players == 3 else 0.0

    def earlier_deals(self, view: V) -> tuple[Array, Array] | None:
        """A table from before the picture, and the moves on it whose hands are all known by now."""
        return None

    def candidates(self, view: V) -> dict[Move, float]:
        """The moves worth a search, each with the points that its courtesy is worth."""
        return dict.fromkeys(view.legal, 0.0)

    def training_options(self, players: int) -> list[dict[str, Any]]:
        """The house rules that self-play draws from."""
        return [{}]


@cache
def engine_for(game: str) -> Engine[Any, Any]:
    engine: Engine[Any, Any] = resolve_name(PLUGINS[game].engine)
    return engine


def policy_path(game: str, players: int, name: str = "policy") -> Path:
    return Path(inspect.getfile(type(engine_for(game)))).with_name(f"{name}{players}.npz")


def blank_weights() -> Array:
    """Rows start on cache lines, so that loading one touches two lines and not three."""
    size = len(NETWORKS) * ROWS * WIDTH
    room = np.zeros(size + _CACHE_LINE, np.float32)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + size].reshape(len(NETWORKS), -1, WIDTH)


def rows_in_file_order() -> Array:
    """A file numbers all the gates last, so that files with and without them both load."""
    rows = np.arange(len(NETWORKS) * ROWS).reshape(len(NETWORKS), ROWS)
    return np.concatenate([rows[:, :GATES], rows[:, GATES:]], axis=None)


@cache
def load_policy(game: str, players: int) -> Array:
    weights = blank_weights()
    for name in ("policy", "beginner"):
        with np.load(policy_path(game, players, name)) as saved:
            weights.reshape(-1, WIDTH)[rows_in_file_order()[saved["rows"]]] = saved["weights"]
    return weights


def believe(slots: Sequence[Slot], unseen: Sequence[int], played: Sequence[int] = ()) -> Array:
    """Slots for the hidden cards: those still unseen, and those that others have since played."""
    belief = np.zeros(1, BELIEF)
    size = len(slots)
    if size:
        belief["size"], belief["unseen"] = size, len(unseen)
        belief["cards"][0, :size] = [*unseen, *played]
        belief["slots"][0, :size] = range(size)
        belief["homes"][0, :size] = [slot.home for slot in slots]
        belief["fit"][0, :size] = [slot.fit for slot in slots]
    return belief


def mask_of(codes: Iterable[int]) -> int:
    return sum(1 << code for code in codes)
