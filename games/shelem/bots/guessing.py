"""Where the cards that a seat has not seen can lie. The search then reads the bids and the play."""

from functools import cache

import numpy as np

from games.bots.engine import Slot, believe
from games.bots.kernel.bits import RANK_MASK, SUIT_BITS, Array
from games.bots.kernel.interface import STOCK, THROWN
from games.bots.kernel.sampling import IMPOSSIBLE
from games.rules.cards import DECK, JOKERS, SUITS, Card
from games.shelem.bots.reading import Reading
from games.shelem.rules.tricks import strength, suit_of
from games.shelem.rules.vocabulary import PLAYERS, TRICKS

_SUIT, _RANK = np.arange(64) // SUIT_BITS, np.arange(64) & RANK_MASK
# How readily a Hakem discards a side card of each rank, from the two up to the jokers.
_DISCARDING = np.array([50, 50, 50, 100, 50, 50, 50, 50, 100, 40, 30, 12, 1, 1, 1, 0])[_RANK] / 100
_SURE_TRUMPS = 3
"""A Hakem has nearly always kept at least so many."""
_SELDOM = 0.01
"""Not impossible, since a person may name any suit and discard any card."""


@cache
def codes(trump: str | None) -> dict[Card, int]:
    return {
        card: SUIT_BITS * SUITS.index(suit_of(card, trump or SUITS[0])) + strength(card)
        for card in (*DECK, *JOKERS)
    }


def belief_of(table: Reading) -> Array:
    view, code = table.view, codes(table.view.trump)
    fits = np.ones((STOCK, 64), np.float32)
    for seat, suit in table.shown_void:
        fits[seat, SUITS.index(suit) == _SUIT] = IMPOSSIBLE
    played = {code[card]: seat for seat, card, _ in table.plays if seat != table.seat}
    for place, seat in played.items():
        fits[:, place] = IMPOSSIBLE
        fits[seat, place] = 1
    slots = []
    for seat in range(PLAYERS):
        if seat == view.hakem != table.seat:
            slots += _slots_of_hakem(table, seat, fits)
        elif seat != table.seat:
            slots += [Slot(seat, fits[seat])] * TRICKS
    if view.hakem is None:
        slots += [Slot(STOCK + at, fits[THROWN]) for at in range(view.options.widow_size)]
    return believe(slots, [code[card] for card in table.unseen], list(played))


def _slots_of_hakem(table: Reading, hakem: int, fits: Array) -> list[Slot]:
    is_trump = SUITS.index(table.trump) == _SUIT
    trump = Slot(hakem, fits[hakem] * np.where(is_trump, 1, _SELDOM))
    discard = Slot(THROWN + hakem, fits[THROWN] * np.where(is_trump, _SELDOM, _DISCARDING))
    others = [Slot(hakem, fits[hakem])] * (TRICKS - _SURE_TRUMPS)
    return [trump] * _SURE_TRUMPS + others + [discard] * table.view.options.widow_size
