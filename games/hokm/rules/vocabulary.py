"""Hokm's own stages, outcomes and moves, beside those that every game has."""

from enum import StrEnum

from games.rules.claims import CLAIM
from games.rules.moves import Move, read_card, read_play, read_suit, words_of

ORDERS = ("saras", "naras", "taknaras")
"""What a Hakem may name instead of a suit, where `no_trump_calls` is on."""


class HokmStage(StrEnum):
    TRUMP = "trump"
    DISCARD = "discard"
    DRAW = "draw"


class HokmOutcome(StrEnum):
    KOT = "kot"
    HAKEM_KOT = "hakem_kot"
    BAAM = "baam"


class HokmVerb(StrEnum):
    TRUMP = "trump"
    REDEAL = "redeal"
    DISCARD = "discard"
    KEEP = "keep"
    PASS = "pass"


def parse_move(text: str) -> Move:
    match words_of(text):
        case ["DISCARD", card]:
            return Move(HokmVerb.DISCARD, read_card(card))
        case ["KEEP" | "PASS" | "REDEAL" as verb]:
            return Move(HokmVerb[verb])
        case ["CLAIM"]:
            return CLAIM
        case ["TRUMP", order] if order.lower() in ORDERS:
            return Move(HokmVerb.TRUMP, call=order.lower())
        case ["TRUMP", suit]:
            return Move(HokmVerb.TRUMP, call=read_suit(suit))
    return read_play(text)
