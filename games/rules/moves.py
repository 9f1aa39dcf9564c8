"""The notation of moves, shared by every game."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from games.rules.cards import SUITS, Card, Cards, parse_card, rank_of, suit_of, to_notation
from games.rules.errors import BadMove, quote

ORDERS = ("saras", "naras", "taknaras")
_LONGEST_MOVE = 1000
_ACE_LOW = "A23456789TJQK"


class Verb(StrEnum):
    TRUMP = "trump"
    REDEAL = "redeal"
    DISCARD = "discard"
    KEEP = "keep"
    PASS = "pass"
    PLAY = "play"


class Move(NamedTuple):
    """`str(move)` is its notation, which `parse_move` reads back."""

    verb: Verb
    card: Card = ""
    taken: Cards = ()
    call: str = ""
    """What `trump` names: a suit, or one of `ORDERS`."""

    def __str__(self) -> str:
        capture = ("take", *self.taken) if self.taken else ()
        return " ".join(word for word in (self.verb, self.call, self.card, *capture) if word)


def play(card: Card, taken: Iterable[Card] = ()) -> Move:
    """Captured cards get one order, so that equal moves compare equal."""
    order = sorted(taken, key=lambda it: (_ACE_LOW.index(rank_of(it)), SUITS.index(suit_of(it))))
    return Move(Verb.PLAY, card, tuple(order))


def parse_move(text: str) -> Move:
    if len(text) > _LONGEST_MOVE:
        raise BadMove(f"A move has at most {_LONGEST_MOVE} characters.")
    match to_notation(text).split():
        case ["PLAY", card]:
            return play(_card(card))
        case ["PLAY", card, "TAKE", *taken] if taken:
            return play(_card(card), map(_card, taken))
        case ["DISCARD", card]:
            return Move(Verb.DISCARD, _card(card))
        case ["KEEP" | "PASS" | "REDEAL" as verb]:
            return Move(Verb(verb.lower()))
        case ["TRUMP", suit] if suit in tuple(SUITS):
            return Move(Verb.TRUMP, call=suit)
        case ["TRUMP", order] if order.lower() in ORDERS:
            return Move(Verb.TRUMP, call=order.lower())
        case ["TRUMP", other]:
            raise BadMove(f"{quote(other)} is not a suit. The suits are S, H, D and C.")
    raise BadMove(f"{quote(text)} is not a move. Moves look like 'trump H' or 'play TS'.")


def _card(text: str) -> Card:
    card = parse_card(text)
    if card is None:
        raise BadMove(f"{quote(text)} is not a card. Cards look like AS, TH or 7D.")
    return card
