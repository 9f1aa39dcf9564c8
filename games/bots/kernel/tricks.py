"""Bit masks for any game of tricks in which suit must be followed.

Its table has the masks `trumps`, `led` and `unplayed`, and the card `best` that heads the trick.
"""

from games.bots.kernel.bits import (
    EACH_SUIT,
    RANK_MASK,
    Array,
    Record,
    above,
    highest,
    lowest,
    ranks,
    suit_mask,
)
from games.bots.kernel.compiling import inner
from games.bots.kernel.interface import THROWN
from games.bots.kernel.network import offer

NEXT_SEAT, PARTNER, LAST_SEAT = 1, 2, 4
"""Their bits in what `seats_with` gives."""
OPPONENTS = NEXT_SEAT | LAST_SEAT
_SUIT_STOPS = ranks(RANK_MASK, RANK_MASK) - 2**64
"""Each suit's spare top bit, as a signed integer. It keeps a borrow from reaching the next suit."""
_KEPT_BY_1, _KEPT_BY_2, _KEPT_BY_4, _KEPT_BY_8 = (ranks(0, 14 - step) for step in (1, 2, 4, 8))
"""After a shift by so many ranks, these masks drop what slid in from the next suit."""


@inner
def playable(table: Record) -> int:
    hand: int = table.hands[table.to_act]
    return hand & table.led or hand


@inner
def unseen(table: Record) -> int:
    return int(table.unplayed & ~table.hands[table.to_act] & ~table.hands[THROWN + table.to_act])


@inner
def beating(table: Record) -> int:
    """The cards that would head the trick."""
    return int(above(table.best) | (table.trumps & ~suit_mask(table.best)))


@inner
def offer_cards(choices: Record, cards: int) -> None:
    choices.count = 0
    while cards:
        offer(choices, lowest(cards))
        cards &= cards - 1


@inner
def lowest_of_each_suit(cards: int) -> int:
    # Subtracting one from each suit clears its lowest card and leaves the higher ones.
    return cards & ~((cards | _SUIT_STOPS) - EACH_SUIT)


@inner
def highest_of_each_suit(cards: int) -> int:
    # Copy each card down to all the lower ranks.
    lower = (cards >> 1) & _KEPT_BY_1
    lower |= (lower >> 1) & _KEPT_BY_1
    lower |= (lower >> 2) & _KEPT_BY_2
    lower |= (lower >> 4) & _KEPT_BY_4
    lower |= (lower >> 8) & _KEPT_BY_8
    return cards & ~lower


@inner
def top_cards(mine: int, others: int) -> int:
    """A bit for each of a suit's five best cards still about: whether it is in this hand."""
    pattern = 0
    for _ in range(5):
        pattern = 2 * pattern + (mine > others)
        lower = (1 << highest(mine | others | 1)) - 1
        mine, others = mine & lower, others & lower
    return pattern


@inner
def seats_with(by_seat: Array, seats: tuple[int, int, int], cards: int) -> int:
    """A bit for each other seat: whether its mask touches these cards."""
    after, across, before = seats
    return int(
        NEXT_SEAT * (by_seat[after] & cards != 0)
        + PARTNER * (by_seat[across] & cards != 0)
        + LAST_SEAT * (by_seat[before] & cards != 0)
    )
