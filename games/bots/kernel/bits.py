"""Sets of cards as bit masks, sixteen bits to a suit, and a seeded source of chance."""

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from games.bots.kernel.compiling import inner

Record: TypeAlias = Any
"""One element of a structured array. Compiled code passes it as a bare pointer."""
Array: TypeAlias = Any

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


@inner
def suit_mask(card: int) -> int:
    return ONE_SUIT << (card & 48)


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
