"""A sensible beginner: takes points and clubs, saves jacks, and avoids leaving a sur."""

from collections.abc import Iterable

from games.pasur.rules.captures import ELEVEN, NUMERALS
from games.pasur.rules.counting import CARD_POINTS, may_make_sur
from games.pasur.rules.view import PasurView
from games.rules.cards import DECK, Card, Cards, rank_of, suit_of, without
from games.rules.game import side_of
from games.rules.moves import Move

_CLUB = 0.7
_ANY_CARD = 0.05
_JACK_IN_HAND = 2.5
_LOST_WHEN_LAID = 0.6


def choose(view: PasurView) -> Move:
    return max(view.legal, key=lambda move: _merit(view, move))


def _merit(view: PasurView, move: Move) -> float:
    is_jack = rank_of(move.card) == "J"
    if move.taken:
        pool = without(view.pool, *move.taken)
        merit = _worth((move.card, *move.taken))
        if not pool and not is_jack:
            merit += _sur_points(view, seats_on=0)
    else:
        pool = (*view.pool, move.card)
        merit = -_LOST_WHEN_LAID * _worth([move.card])
    return merit - _JACK_IN_HAND * is_jack - _sur_points(view, seats_on=1) * _risk(view, pool)


def _worth(cards: Iterable[Card]) -> float:
    return sum(
        CARD_POINTS.get(card, 0) + _CLUB * (suit_of(card) == "C") + _ANY_CARD for card in cards
    )


def _sur_points(view: PasurView, seats_on: int) -> int:
    side = side_of((view.seat or 0) + seats_on, view.terms.players)
    counts = view.stock_count and may_make_sur(view.terms.score[side], view.options)
    return view.options.sur_points if counts else 0


def _risk(view: PasurView, pool: Cards) -> float:
    """Roughly, the chance that the next seat holds a card that clears this pool."""
    ranks = [rank_of(card) for card in pool]
    seen = view.seen
    unseen = [rank_of(card) for card in DECK if card not in seen]
    if ranks in (["Q"], ["K"]):
        clearing = unseen.count(ranks[0])
    elif ranks and all(rank in NUMERALS for rank in ranks):
        missing = ELEVEN - sum(NUMERALS[rank] for rank in ranks)
        clearing = sum(NUMERALS.get(rank) == missing for rank in unseen)
    else:
        return 0
    return min(1, clearing * len(view.cards) / max(1, len(unseen)))
