"""What a game gives the kernel. The type of the table picks the game, at compile time."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba.extending import overload

from games.bots.kernel.bits import Record
from games.bots.kernel.compiling import INNER_OPTIONS

THROWN = 4
"""`hands[THROWN + seat]` holds what that seat has put away unseen by the others."""
STOCK = 8
"""As a card's home, `STOCK + n` is the stock's nth card. A lower home is an index of `hands`."""

COMMON_FIELDS: list[Any] = [
    ("hands", "i8", STOCK),
    ("stock", "u1", 56),
    ("stock_at", "i8"),
    ("stock_end", "i8"),
    ("players", "i8"),
    ("sides", "i8"),
    ("first", "i8"),
    ("to_act", "i8"),
    # The most moves that the hand can still last: 0 once it is over.
    ("left", "i8"),
    # By seat, the network that plays for it in a playout.
    ("networks", "u1", 8),
]


class Rules(NamedTuple):
    list_moves: Callable[[Record, Record], None]
    """Put every legal move into the choices."""
    shortlist: Callable[[Record, Record], None]
    """Put the moves that the policy weighs into the choices."""
    describe: Callable[[Record, Record], None]
    """Give the shortlisted moves their features, from what the seat to act knows."""
    canonical_move: Callable[[Record, int], int]
    """The one move that represents all those that come to the same thing."""
    habit_chance: Callable[[Record, int], float]
    """The chance that a player picks this one of the moves that come to the same thing."""
    make: Callable[[Record, int, Any], None]
    horizon: Callable[[Record], int]
    """How many moves a playout from here should last."""
    value: Callable[[Record, int], float]
    """What the table is worth to a side, in points."""
    describe_outlook: Callable[[Record, int, Record], None]
    """Give the outlook its features, for a side at the horizon of an unfinished hand."""


_RULES: dict[np.dtype[Any], Rules] = {}


def register(table_type: np.dtype[Any], rules: Rules) -> None:
    _RULES[table_type] = rules


def _by_game(name: str) -> Callable[..., Any]:
    def call(table: Record, *args: Any) -> Any:
        raise TypeError(f"{name} can only be called from compiled code.")

    def resolve(table: Any, *args: Any) -> Any:
        function = getattr(_RULES[table.dtype], name)
        return lambda table, *args: function(table, *args)

    overload(call, jit_options=INNER_OPTIONS, strict=False)(resolve)
    return call


list_moves, shortlist, describe, canonical_move, habit_chance = map(_by_game, Rules._fields[:5])
make, horizon, value, describe_outlook = map(_by_game, Rules._fields[5:])
