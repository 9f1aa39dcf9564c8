"""Which card beats which."""

from functools import partial

from games.rules.cards import RANKS, Card, Cards, rank_of, suit_of
from games.rules.tricks import Trick, best_place, playable, suit_order

__all__ = ["Trick", "playable", "sort_hand", "strength", "winning_place"]

_LOW_TO_HIGH = {"naras": "AKQJT98765432", "taknaras": "KQJT98765432A"}


def strength(card: Card, call: str | None) -> int:
    """A card's place within its suit, from 0 for the weakest."""
    return _LOW_TO_HIGH.get(call or "", RANKS).index(rank_of(card))


def winning_place(cards: Cards, call: str | None) -> int:
    """The place, in playing order, of the card that is winning."""
    return best_place(cards, call, partial(strength, call=call))


def sort_hand(cards: Cards, call: str | None) -> Cards:
    """Trumps first, and each suit from its strongest card."""
    suits = suit_order(call)
    return tuple(
        sorted(cards, key=lambda card: (suits.index(suit_of(card)), -strength(card, call)))
    )
