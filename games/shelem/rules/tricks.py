"""Which card beats which, with the jokers above the ace of trumps."""

from functools import partial

from games.rules import cards as plain
from games.rules import tricks
from games.rules.cards import JOKERS, RANKS, Card, Cards


def suit_of(card: Card, trump: str | None) -> str:
    """A joker is a trump, and has no suit until trump is named."""
    return trump or "" if card in JOKERS else plain.suit_of(card)


def strength(card: Card) -> int:
    """A card's place within its suit, from 0 for a two to 14 for the red joker."""
    if card in JOKERS:
        return len(RANKS) + 1 - JOKERS.index(card)
    return RANKS.index(plain.rank_of(card))


def winning_place(cards: Cards, trump: str | None) -> int:
    """The place, in playing order, of the card that is winning."""
    return tricks.best_place(cards, trump, strength, partial(suit_of, trump=trump))


def playable(hand: Cards, trick: Cards, trump: str | None) -> Cards:
    return tricks.playable(hand, trick, partial(suit_of, trump=trump))


def sort_hand(cards: Cards, trump: str | None) -> Cards:
    """The jokers and trumps first, and each suit from its strongest card."""
    suits = tricks.suit_order(trump)
    return tuple(
        sorted(cards, key=lambda card: (suits.index(suit_of(card, suits[0])), -strength(card)))
    )
