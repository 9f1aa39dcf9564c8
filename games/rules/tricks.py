"""Tricks in which suit must be followed. A game may say which suit a card belongs to."""

from collections.abc import Callable
from typing import NamedTuple

from games.rules.cards import Card, Cards, suit_of

# Black and red take turns, so that a sorted hand reads at a glance.
_SUITS_IN_HAND = "SHCD"


class Trick(NamedTuple):
    leader: int
    cards: Cards
    """In playing order, from the leader."""
    winner: int


def best_place(
    cards: Cards,
    trump: str | None,
    strength: Callable[[Card], int],
    suit_of: Callable[[Card], str] = suit_of,
) -> int:
    """The place, in playing order, of the card that is winning."""
    led = suit_of(cards[0])
    ranks = [(suit_of(card) == trump, suit_of(card) == led, strength(card)) for card in cards]
    return ranks.index(max(ranks))


def playable(hand: Cards, trick: Cards, suit_of: Callable[[Card], str] = suit_of) -> Cards:
    following = tuple(card for card in hand if trick and suit_of(card) == suit_of(trick[0]))
    return following or hand


def suit_order(trump: str | None) -> str:
    """The suits as a sorted hand has them: trumps first, and the colours in turn."""
    start = _SUITS_IN_HAND.index(trump) if trump and trump in _SUITS_IN_HAND else 0
    return _SUITS_IN_HAND[start:] + _SUITS_IN_HAND[:start]


def played_by(seat: int, past: tuple[Trick, ...], leader: int, trick: Cards, players: int) -> Cards:
    """A seat's cards in the past tricks, and in the unfinished one that `leader` led."""
    rounds = (*((each.leader, each.cards) for each in past), (leader, trick))
    return tuple(
        cards[place] for first, cards in rounds if (place := (seat - first) % players) < len(cards)
    )
