"""Where the cards that a seat has not seen are likely to lie."""

from functools import cache
from typing import NamedTuple

import numpy as np

from games.bots.engine import Slot, believe
from games.bots.kernel.bits import Array
from games.bots.kernel.interface import STOCK, THROWN
from games.bots.kernel.sampling import IMPOSSIBLE
from games.hokm.bots.reading import Reading
from games.hokm.rules.scoring import tricks_in_hand
from games.hokm.rules.tricks import strength
from games.hokm.rules.trump import FIRST_PACKET
from games.hokm.rules.vocabulary import HokmStage
from games.rules.cards import DECK, SUITS, Card, suit_of

_ANY = np.ones(64, np.float32)
_STRENGTH = np.arange(64) % 16
# How often a player keeps a plain card that the stock offers, from the two up to the ace.
_KEEPING = np.array([0.03] * 8 + [0.07, 0.12, 0.28, 0.85, 0.96, 0, 0, 0])[_STRENGTH]


class _Fits(NamedTuple):
    named: Array
    """Two of the Hakem's first five are nearly always trumps, or high in the order named."""
    beside: Array
    """The other three."""
    kept: Array
    passed: Array


@cache
def codes(call: str | None) -> dict[Card, int]:
    return {card: 16 * SUITS.index(suit_of(card)) + strength(card, call) for card in DECK}


@cache
def _fits(call: str | None) -> _Fits:
    if call not in tuple(SUITS):
        return _Fits(0.05 + _KEEPING, _ANY, _KEEPING, 1 - _KEEPING)
    is_trump = np.arange(64) // 16 == SUITS.index(call or "")
    keeping = np.where(is_trump, 0.98, _KEEPING)
    named = np.where(is_trump, 1 + _STRENGTH / 30, 0.01)
    return _Fits(named, np.where(is_trump, 0.6, 1), keeping, 1 - keeping)


def belief_of(table: Reading) -> Array:
    view, code = table.view, codes(table.view.call)
    played = [(seat, code[card]) for seat, card, _ in table.plays() if seat != table.seat]
    # A card that was played can only have been in its player's hand.
    allowed = np.ones((STOCK, 64), np.float32)
    for seat, suit in table.shown_void:
        start = 16 * SUITS.index(suit)
        allowed[seat, start : start + 16] = IMPOSSIBLE
    if played:
        seats, cards = zip(*played, strict=True)
        allowed[:, cards] = IMPOSSIBLE
        allowed[seats, cards] = 1
    slots = [Slot(home, fit * allowed[home]) for home, fit in _slots_of_others(table)]
    slots += [Slot(STOCK + at, _ANY) for at in range(bool(view.offered), view.stock_count)]
    unseen = [code[card] for cards in table.unseen.values() for card in cards]
    return believe(slots, unseen, [card for _, card in played])


def _slots_of_others(table: Reading) -> list[Slot]:
    view, fits = table.view, _fits(table.view.call)
    if view.stage is HokmStage.TRUMP:
        return []
    if table.players == 2:
        return _slots_of_opponent(table, fits)
    slots = []
    for seat in range(table.players):
        if seat != table.seat:
            five = [fits.named] * 2 + [fits.beside] * 3 if seat == view.hakem else []
            rest = [_ANY] * (tricks_in_hand(table.players) - len(five))
            slots += [Slot(seat, fit) for fit in five + rest]
    return slots


def _slots_of_opponent(table: Reading, fits: _Fits) -> list[Slot]:
    """With two players, every keep and pass says something about the card that was offered."""
    view, seat = table.view, 1 - table.seat
    is_hakem = seat == view.hakem
    if view.stage is HokmStage.DISCARD and not is_hakem:
        return [Slot(seat, _ANY)] * FIRST_PACKET
    if is_hakem:
        slots = [Slot(seat, fits.named)] * 2 + [Slot(THROWN + seat, fits.passed + 0.1)] * 3
    else:
        slots = [Slot(seat, fits.kept + 0.5)] * 3 + [Slot(THROWN + seat, fits.passed)] * 2
    for kept in view.kept[not is_hakem :: 2]:
        if kept:
            slots += [Slot(seat, fits.kept), Slot(THROWN + seat, _ANY)]
        else:
            slots += [Slot(THROWN + seat, fits.passed), Slot(seat, _ANY)]
    return slots
