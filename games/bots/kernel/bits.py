"""Sets of cards as bit masks, and a seeded source of chance.

A card is `SUIT_BITS * suit + rank`, and a set has that bit of one 64-bit integer. So `mask & -mask`
is the lowest card, and a mask of ranks times `EACH_SUIT` is those ranks in all four suits.
"""

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from games.bots.kernel.compiling import inner

Record: TypeAlias = Any
"""One element of a structured array. Compiled code passes it as a bare pointer."""
Array: TypeAlias = Any

SUIT_BITS, RANK_MASK = 16, 15
EACH_SUIT = 0x0001_0001_0001_0001
ONE_SUIT = 0xFFFF
_MAY_BE_EMPTY = ir.IntType(1)(0)


def _one_instruction(emit: Any) -> Any:
    def typer(context: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return intrinsic(typer)


count = _one_instruction(lambda builder, mask: builder.ctpop(mask))
lowest = _one_instruction(lambda builder, mask: builder.cttz(mask, _MAY_BE_EMPTY))
# The highest card of an empty set is -1.
highest = _one_instruction(
    lambda builder, mask: builder.sub(mask.type(63), builder.ctlz(mask, _MAY_BE_EMPTY))
)


def ranks(first: int, last: int) -> int:
    """The cards from one rank up to another, in every suit."""
    return ((2 << last) - (1 << first)) * EACH_SUIT


@inner
def suit_mask(card: int) -> int:
    return ONE_SUIT << (card & ~RANK_MASK)


@inner
def above(card: int) -> int:
    """The higher cards of the same suit."""
    return suit_mask(card) & (-2 << card)


@inner
def roll(dice: Array) -> int:
    """64 random bits. `dice` holds the one word of a SplitMix64 generator."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    word = dice[0]
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(word ^ (word >> np.uint64(31))))


@inner
def uniform(dice: Array) -> float:
    """A number from 0 up to 1."""
    return (roll(dice) & 2**53 - 1) * 2.0**-53


@inner
def below(dice: Array, bound: int) -> int:
    return int(uniform(dice) * bound)


def new_dice(seed: int) -> Array:
    return np.array([seed * 0xD1342543DE82EF95 % 2**64], np.uint64)
