"""Why a move of Hokm is good."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from games.bots.coach import Coach, tricks
from games.hokm.rules import Hokm
from games.hokm.rules.tricks import strength
from games.hokm.rules.view import HokmView
from games.hokm.rules.vocabulary import HokmStage, HokmVerb
from games.rules.cards import SUITS, Card, suit_of
from games.rules.moves import Move
from games.rules.story import Event
from games.rules.vocabulary import Stage

# A side with no trick is in danger of a Kot once the other is this near to its target.
_KOT_LOOMS = 3
_TEN = strength("TS", None)


class HokmCoach(Coach):
    themes = ("naming_trump", "drawing_trumps", "saving_a_kot", "leading", "following", "ruffing")

    def reasons(self, view: Any, move: Move) -> Iterator[Event]:
        if view.stage is HokmStage.TRUMP:
            return _naming(view, move)
        # Where low cards win, "high" and "low" would say the opposite of what is meant.
        if strength("3S", view.call) < strength("2S", view.call):
            return iter(())
        if view.stage is Stage.PLAY:
            return tricks.reasons(_position(view), move.card)
        return _drawing(view, move)

    def theme(self, view: Any, move: Move) -> str | None:
        if view.stage is HokmStage.TRUMP:
            return "naming_trump"
        if view.stage is not Stage.PLAY:
            return None
        looms = max(view.tricks) >= view.options.hand_target_tricks - _KOT_LOOMS
        if (
            looms
            and view.options.kot_enabled
            and sum(view.tricks) == max(view.tricks) > view.tricks[view.side]
        ):
            return "saving_a_kot"
        return tricks.theme(_position(view), move.card)


def _position(view: HokmView) -> tricks.Position:
    assert view.seat is not None
    seen = view.seen
    return tricks.Position(
        seat=view.seat,
        players=view.terms.players,
        hand=view.cards,
        playable=tuple(move.card for move in view.legal if move.card),
        leader=view.leader,
        trick=view.trick,
        past=view.past_tricks,
        trump=view.call if view.call in tuple(SUITS) else None,
        unseen=tuple(card for card in Hokm().pack(view.terms.players) if card not in seen),
        suit_of=suit_of,
        strength=partial(strength, call=view.call),
    )


def _naming(view: HokmView, move: Move) -> Iterator[Event]:
    if move.verb is HokmVerb.REDEAL:
        yield Event("low_hand")
    if move.call not in tuple(SUITS):
        return
    held = {
        suit: [strength(card, None) for card in view.cards if suit_of(card) == suit]
        for suit in SUITS
    }
    own = held.pop(move.call)
    rivals = [ranks for ranks in held.values() if len(ranks) >= len(own)]
    if not rivals:
        yield Event("longest_suit", suit=move.call, count=len(own))
    elif own and all(len(ranks) == len(own) and max(ranks) < max(own) for ranks in rivals):
        yield Event("highest_of_the_longest", suit=move.call)


def _drawing(view: HokmView, move: Move) -> Iterator[Event]:
    card = move.card or view.offered
    assert card
    rank = partial(strength, call=view.call)
    if move.verb is HokmVerb.KEEP and suit_of(card) == view.call:
        yield Event("keep_a_trump", card=card)
    elif move.verb is HokmVerb.KEEP and not _unseen_above(view, card):
        yield Event("keep_a_winner", card=card)
    elif (
        move.verb is HokmVerb.PASS and suit_of(card) != view.call and _unseen_above(view, card) > 1
    ):
        yield Event("pass_a_loser", card=card, count=_unseen_above(view, card))
    elif move.verb is HokmVerb.DISCARD and suit_of(card) != view.call and rank(card) <= _TEN:
        yield Event("discard_a_loser", card=card)


def _unseen_above(view: HokmView, card: Card) -> int:
    position = _position(view)
    return len(position.above(card, position.unseen))


COACH = HokmCoach()
