"""Hands of Shelem, written as text."""

from dataclasses import replace

from games.rules.cards import without
from games.rules.registry import GAMES
from games.rules.tricks import Trick
from tests.rules.table import cards, move, terms_for

SHELEM = GAMES["shelem"]


def deck_with(first="", widow="", **options):
    """A deck in which the first seat's packet and the widow start with these cards."""
    pack = SHELEM.options_type.parse(options, 4).pack
    rest = list(without(pack, *cards(first), *cards(widow)))
    start = [*cards(first), *(rest.pop(0) for _ in range(36 - len(cards(first))))]
    return (*start, *cards(widow), *rest)


def dealt(deck=None, first=0, **options):
    terms = terms_for(SHELEM, 4, first, **options)
    return SHELEM.deal(terms, deck or terms.options.pack)


def won_at(bid, deck=None, **options):
    """Seat 0 is Hakem, and has just taken the widow."""
    state = move(dealt(deck, **options), f"bid {bid}")
    return move(state, "pass", "pass", "pass") if state.hakem is None else state


def position(hands, trump=None, discards="2C 3C 4C 6C", **options):
    """Seat 0 is Hakem at 100 and on lead, and the seats hold just these cards."""
    state = replace(won_at(100, **options), hands=tuple(map(cards, hands)), trump=trump)
    return replace(state, discards=cards(discards), widow=cards(discards))


def ending(hands, trump, discards, leader=0, **options):
    """The same, with every other card played, in tricks that all went to `leader`."""
    state = position(hands, trump, discards, **options)
    gone = without(state.options.pack, *state.all_cards())
    tricks = (Trick(leader, gone[at : at + 4], leader) for at in range(0, len(gone), 4))
    return replace(state, past_tricks=tuple(tricks))
