"""A move, and the parts from which each game reads its own notation."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from games.rules import vocabulary
from games.rules.cards import JOKERS, SUITS, Card, Cards, ace_low, parse_card, plain
from games.rules.errors import BadMove, quote

_LONGEST_MOVE = 1000


class Move(NamedTuple):
    """`str(move)` is its notation, which the game's `parse_move` reads back."""

    verb: StrEnum
    card: Card = ""
    taken: Cards = ()
    call: str = ""
    """What the move names, such as a trump. Beside a card it is written `play XR trump H`."""
    number: int | None = None

    def __str__(self) -> str:
        number = "" if self.number is None else str(self.number)
        capture = ("take", *self.taken) if self.taken else ()
        named = (
            (self.card, "trump", self.call) if self.card and self.call else (self.card, self.call)
        )
        return " ".join(filter(None, (self.verb, number, *named, *capture)))


def play(card: Card, taken: Iterable[Card] = ()) -> Move:
    """Captured cards get one order, so that equal moves compare equal."""
    return Move(vocabulary.Verb.PLAY, card, tuple(sorted(taken, key=ace_low)))


def words_of(text: str) -> list[str]:
    """A typed move's words, in capitals, with suit letters and Latin digits."""
    if len(text) > _LONGEST_MOVE:
        raise BadMove(f"A move has at most {_LONGEST_MOVE} characters.")
    return plain(text).split()


def read_play(text: str) -> Move:
    """Read `play CARD`, perhaps with `take` and more cards. A game tries its own moves first."""
    match words_of(text):
        case ["PLAY", card]:
            return play(read_card(card))
        case ["PLAY", card, "TAKE", *taken] if taken:
            return play(read_card(card), map(read_card, taken))
    raise BadMove(f"{quote(text)} is not a move. Moves look like 'trump H' or 'play TS'.")


def read_suit(word: str) -> str:
    if word not in tuple(SUITS):
        raise BadMove(f"{quote(word)} is not a suit. The suits are S, H, D and C.")
    return word


def read_card(word: str, *, jokers: bool = False) -> Card:
    card = word if jokers and word in JOKERS else parse_card(word)
    if card is None:
        raise BadMove(f"{quote(word)} is not a card. Cards look like AS, TH or 7D.")
    return card
