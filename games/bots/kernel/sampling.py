"""Dealing the unseen cards so that they agree with what a seat knows."""

import numpy as np

from games.bots.kernel.bits import Array, Record, below, count, lowest, roll, uniform
from games.bots.kernel.compiling import inner
from games.bots.kernel.interface import STOCK

BELIEF = np.dtype(
    [
        # The hidden cards, those that are still unseen first, and the slot that each is now in.
        ("size", "i8"),
        ("unseen", "i8"),
        ("cards", "u1", 52),
        ("slots", "u1", 52),
        # Where each slot's card goes on the table, and how readily each card fits that slot.
        ("homes", "u1", 52),
        ("fit", "f4", (52, 64)),
    ],
    align=True,
)
IMPOSSIBLE = 1e-12
"""Not zero, so that a deal that breaks a constraint can find its way to one that does not."""
_FIRST_STIR, _MOST_REPAIRS = 2000, 500


@inner
def stir(belief: Record, steps: int, dice: Array) -> None:
    """Metropolis steps. Each moves two or three cards round each other's slots."""
    for _ in range(steps):
        luck = roll(dice)
        among = belief.unseen if luck & 3 else belief.size
        one, two = (luck >> 16 & 0xFFFF) * among >> 16, (luck >> 32 & 0xFFFF) * among >> 16
        # Some deals differ only by a ring of three cards, which no swap of two can reach.
        three = (luck >> 48 & 0xFFFF) * among >> 16 if luck & 3 == 1 else two
        if one in (two, three):
            continue
        ring = belief.slots[one], belief.slots[two], belief.slots[three]
        cards = belief.cards[one], belief.cards[two], belief.cards[three]
        before = float(belief.fit[ring[0], cards[0]]) * belief.fit[ring[1], cards[1]]
        after = float(belief.fit[ring[1], cards[0]]) * belief.fit[ring[0], cards[2]]
        if three != two:
            before *= belief.fit[ring[2], cards[2]]
            after *= belief.fit[ring[2], cards[1]]
        if after >= before or after > before * uniform(dice):
            belief.slots[one], belief.slots[two] = ring[1], ring[2]
            belief.slots[three] = ring[0]


@inner
def settle(belief: Record, dice: Array) -> None:
    """Stir the cards from the order that they were listed in to a deal that is possible."""
    for _ in range(_MOST_REPAIRS if belief.size else 0):
        stir(belief, _FIRST_STIR, dice)
        worst = 1.0
        for place in range(belief.size):
            worst = min(worst, belief.fit[belief.slots[place], belief.cards[place]])
        if worst > 2 * IMPOSSIBLE:
            break


@inner
def deal(belief: Record, table: Record) -> None:
    """Add the present guess at the hidden cards to a table that lacks them."""
    for place in range(belief.size):
        home, card = belief.homes[belief.slots[place]], int(belief.cards[place])
        if home < STOCK:
            table.hands[home] |= 1 << card
        else:
            table.stock[home - STOCK] = card


@inner
def reshuffle(table: Record, dice: Array) -> None:
    """Deal the hands and the stock afresh, each keeping its size."""
    end = table.stock_end
    for seat in range(table.players):
        hand = table.hands[seat]
        while hand:
            table.stock[end] = lowest(hand)
            hand &= hand - 1
            end += 1
    for place in range(table.stock_at, end):
        other = place + below(dice, end - place)
        table.stock[place], table.stock[other] = table.stock[other], table.stock[place]
    for seat in range(table.players):
        size, table.hands[seat] = count(table.hands[seat]), 0
        for _ in range(size):
            end -= 1
            table.hands[seat] |= 1 << int(table.stock[end])
