"""Dealing the unseen cards so that they agree with what a seat knows."""

import numpy as np

from games.bots.kernel import interface as game
from games.bots.kernel.bits import Array, Record, below, count, lowest, uniform
from games.bots.kernel.compiling import inner
from games.bots.kernel.interface import STOCK
from games.bots.kernel.network import soften
from games.bots.kernel.playing import rate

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
_MOST_REPAIRS = 10_000


@inner
def stir(belief: Record, steps: int, dice: Array) -> None:
    """Metropolis steps. Each moves two or three cards round each other's slots."""
    for step in range(steps):
        among = belief.unseen if step % 4 else belief.size
        one, two = below(dice, among), below(dice, among)
        # Some deals differ only by a ring of three cards, which no swap of two can reach.
        three = below(dice, among) if step % 4 == 1 else two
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
def deal(belief: Record, table: Record, dice: Array) -> None:
    """Add a fresh guess at the hidden cards to a table that lacks them."""
    for _ in range(_MOST_REPAIRS):
        stir(belief, 2 * belief.unseen, dice)
        worst = 1.0
        for place in range(belief.size):
            worst = min(worst, belief.fit[belief.slots[place], belief.cards[place]])
        if worst > 2 * IMPOSSIBLE:
            break
    for place in range(belief.size):
        home, card = belief.homes[belief.slots[place]], int(belief.cards[place])
        if home < STOCK:
            table.hands[home] |= 1 << card
        else:
            table.stock[home - STOCK] = card


@inner
def chance_of(table: Record, move: int, weights: Array, plan: Record, choices: Record) -> float:
    """How likely the seat to act was to make this move, if it held these cards."""
    game.list_moves(table, choices)
    if choices.count == 1:
        return 1.0
    chance: float = plan.whim / choices.count
    rate(table, weights, choices)
    soften(choices, plan.doubt)
    made = game.stand_in(table, move)
    for place in range(choices.count):
        if choices.moves[place] == made:
            chance += (1 - plan.whim) * choices.scores[place]
    return chance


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
