"""Which card beats which."""

from typing import NamedTuple

from games.rules.cards import RANKS, Card, Cards, rank_of, suit_of

_LOW_TO_HIGH = {"naras": "AKQJT98765432", "taknaras": "KQJT98765432A"}
# Black and red take turns, so that a sorted hand reads at a glance.
_SUITS_IN_HAND = "SHCD"


class Trick(NamedTuple):
    leader: int
    cards: Cards
    """In playing order, from the leader."""
    winner: int


def strength(card: Card, call: str | None) -> int:
    """A card's place within its suit, from 0 for the weakest."""
    return _LOW_TO_HIGH.get(call or "", RANKS).index(rank_of(card))


def winning_place(cards: Cards, call: str | None) -> int:
    """The place, in playing order, of the card that is winning."""
    led = suit_of(cards[0])
    ranks = [(suit_of(card) == call, suit_of(card) == led, strength(card, call)) for card in cards]
    return ranks.index(max(ranks))


def playable(hand: Cards, trick: Cards) -> Cards:
    following = tuple(card for card in hand if trick and suit_of(card) == suit_of(trick[0]))
    return following or hand


def sort_hand(cards: Cards, call: str | None) -> Cards:
    """Trumps first, and each suit from its strongest card."""
    start = _SUITS_IN_HAND.index(call) if call and call in _SUITS_IN_HAND else 0
    suits = _SUITS_IN_HAND[start:] + _SUITS_IN_HAND[:start]
    return tuple(
        sorted(cards, key=lambda card: (suits.index(suit_of(card)), -strength(card, call)))
    )
