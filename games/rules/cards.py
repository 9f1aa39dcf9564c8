"""Cards are two-letter strings, a rank and then a suit: `TS`. The jokers have neither."""

import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "SHDC"
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKERS: Cards = ("XR", "XB")
"""The red and the black. A game that uses them says which suit they belong to."""

_CARDS = frozenset(DECK)
_SUIT_LETTERS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC")
# Direction marks, byte order marks and emoji selectors come along with pasted text.
_INVISIBLE = ("Cf", "Mn")


def rank_of(card: Card) -> str:
    return card[0]


def suit_of(card: Card) -> str:
    return card[1]


def ace_low(card: Card) -> tuple[int, int]:
    """A key that sorts cards from the aces to the kings."""
    return "A23456789TJQK".index(rank_of(card)), SUITS.index(suit_of(card))


def without(cards: Iterable[Card], *gone: Card) -> Cards:
    return tuple(card for card in cards if card not in gone)


def plain(text: str) -> str:
    """Bring typed text to capitals, suit letters and Latin digits."""
    if not text.isascii():
        text = "".join(
            str(unicodedata.digit(char, char))
            for char in text.translate(_SUIT_LETTERS)
            if unicodedata.category(char) not in _INVISIBLE
        )
    return text.upper().strip()


def to_notation(text: str) -> str:
    return plain(text).replace("10", "T")


def parse_card(text: str) -> Card | None:
    card = to_notation(text)
    return card if card in _CARDS else None
