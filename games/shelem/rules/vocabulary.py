"""Shelem's own stages, outcomes and moves, beside those that every game has."""

import re
from enum import StrEnum

from games.rules.claims import CLAIM
from games.rules.errors import BadMove, RuleError, quote
from games.rules.moves import Move, read_card, read_suit, words_of
from games.rules.vocabulary import Verb

PLAYERS = 4
TRICKS = 12
"""Those that are played. The Hakem's discards are a thirteenth."""


class ShelemStage(StrEnum):
    BID = "bid"
    DISCARD = "discard"


class ShelemOutcome(StrEnum):
    MADE = "made"
    FAILED = "failed"
    DOUBLED = "doubled"
    SHELEM = "shelem"


class ShelemVerb(StrEnum):
    BID = "bid"
    PASS = "pass"
    DISCARD = "discard"


class BadBid(RuleError):
    code = "bad_bid"


PASS = Move(ShelemVerb.PASS)


def parse_move(text: str) -> Move:
    match words_of(text):
        case ["BID", amount] if re.fullmatch(r"[-+]?[0-9]+", amount):
            return Move(ShelemVerb.BID, number=int(amount))
        case ["PASS"]:
            return PASS
        case ["DISCARD", card]:
            return Move(ShelemVerb.DISCARD, read_card(card, jokers=True))
        case ["PLAY", card]:
            return Move(Verb.PLAY, read_card(card, jokers=True))
        case ["PLAY", card, "TRUMP", suit]:
            return Move(Verb.PLAY, read_card(card, jokers=True), call=read_suit(suit))
        case ["CLAIM"]:
            return CLAIM
    raise BadMove(f"{quote(text)} is not a move. Moves look like 'bid 120', 'pass' or 'play TS'.")
