"""Why a move of Shelem is good."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from games.bots.coach import Coach, tricks
from games.rules.cards import JOKERS, SUITS, Card
from games.rules.moves import Move
from games.rules.story import Event
from games.shelem.rules.scoring import card_points
from games.shelem.rules.tricks import strength, suit_of
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import PASS, PLAYERS, ShelemStage

_SHORT_SUIT, _LONG_SUIT = 4, 5


class ShelemCoach(Coach):
    themes = ("bidding", "drawing_trumps", "leading", "following", "ruffing")

    def reasons(self, view: Any, move: Move) -> Iterator[Event]:
        if view.stage is ShelemStage.BID:
            return _bidding(view, move)
        if view.stage is ShelemStage.DISCARD:
            return _discarding(view, move.card)
        if view.trump is None:
            return _naming(view, move.call or suit_of(move.card, None))
        return tricks.reasons(_position(view), move.card)

    def theme(self, view: Any, move: Move) -> str | None:
        if view.stage is ShelemStage.BID:
            return "bidding"
        return tricks.theme(_position(view), move.card) if view.trump else None


def _position(view: ShelemView) -> tricks.Position:
    assert view.seat is not None
    seen = view.seen
    return tricks.Position(
        seat=view.seat,
        players=PLAYERS,
        hand=view.cards,
        playable=tuple(move.card for move in view.legal if move.card),
        leader=view.leader,
        trick=view.trick,
        past=view.past_tricks,
        trump=view.trump,
        unseen=tuple(card for card in view.options.pack if card not in seen),
        suit_of=partial(suit_of, trump=view.trump),
        strength=strength,
        points=lambda card: card_points([card], view.options),
    )


def _lengths(view: ShelemView) -> dict[str, int]:
    """Without the jokers, which join whichever suit is named."""
    return {suit: sum(suit_of(card, None) == suit for card in view.cards) for suit in SUITS}


def _bidding(view: ShelemView, move: Move) -> Iterator[Event]:
    assert view.seat is not None
    highest, lengths = view.auction.highest, _lengths(view)
    longest = max(lengths, key=lengths.__getitem__)
    if move == PASS and highest and highest.seat == (view.seat + 2) % PLAYERS:
        yield Event("partner_has_the_bid", amount=highest.amount)
    if move == PASS and lengths[longest] <= _SHORT_SUIT:
        yield Event("no_long_suit", count=lengths[longest])
    if move != PASS and lengths[longest] >= _LONG_SUIT:
        yield Event("bid_on_length", suit=longest, count=lengths[longest])


def _discarding(view: ShelemView, card: Card) -> Iterator[Event]:
    lengths, suit = _lengths(view), suit_of(card, None)
    if card in JOKERS or lengths[suit] == max(lengths.values()):
        return
    if lengths[suit] == 1:
        yield Event("last_of_suit", suit=suit)
    if points := card_points([card], view.options):
        yield Event("bank_points", card=card, points=points)
    if strength(card) == min(strength(one) for one in view.cards if suit_of(one, None) == suit):
        yield Event("discard_from_short", suit=suit)


def _naming(view: ShelemView, suit: str) -> Iterator[Event]:
    lengths = _lengths(view)
    if lengths.pop(suit) > max(lengths.values()):
        yield Event("lead_the_longest", suit=suit, count=_lengths(view)[suit])


COACH = ShelemCoach()
