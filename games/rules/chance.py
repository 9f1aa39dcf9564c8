"""Numbers that follow from a key, to make a shuffle repeatable: docs/contributors/shuffle.md."""

import hashlib
import itertools
import struct
from collections.abc import Iterator

from games.rules.cards import Cards

_WORD = 2**32


class Chance:
    def __init__(self, key: str) -> None:
        self._words = _words(key)

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of the bound would favour small answers.
        limit = _WORD - _WORD % bound
        return next(word for word in self._words if word < limit) % bound

    def shuffled(self, cards: Cards) -> Cards:
        deck = list(cards)
        for place in range(len(deck) - 1, 0, -1):
            other = self.below(place + 1)
            deck[place], deck[other] = deck[other], deck[place]
        return tuple(deck)


def _words(key: str) -> Iterator[int]:
    for block in itertools.count():
        yield from struct.unpack(">8I", hashlib.sha256(f"{key}:{block}".encode()).digest())
