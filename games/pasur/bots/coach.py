"""Why a move of Pasur is good."""

from collections.abc import Iterator
from typing import Any

from games.bots.coach import Coach
from games.pasur.rules.captures import captures
from games.pasur.rules.counting import CARD_POINTS, count_clubs, may_make_sur
from games.pasur.rules.view import PasurView
from games.rules.cards import DECK, Card, Cards, rank_of, suit_of, without
from games.rules.game import side_of
from games.rules.moves import Move
from games.rules.story import Event

_MOST_CLUBS = 7
_MANY = 0.2
"""A share of the unseen cards."""


class PasurCoach(Coach):
    themes = (
        "setting_up_a_sur",
        "stopping_a_sur",
        "timing_the_jack",
        "choosing_a_capture",
        "laying_a_card",
    )

    def reasons(self, view: Any, move: Move) -> Iterator[Event]:
        others = [other for other in view.legal if other != move]
        if move.taken and _is_sur(view, move.card, move.taken, view.pool, view.seat):
            yield Event("sur", card=move.card)
        if move.taken:
            yield from _taking(view, move, others)
        if view.terms.players == 2:
            yield from _setting_up_a_sur(view, move, others)
        risk = _surs_left_open(view, move)
        if not risk and any(_surs_left_open(view, other) for other in others):
            yield Event("no_sur_left_open")
        jacks = [card for card in view.cards if rank_of(card) == "J"]
        if (
            jacks
            and rank_of(move.card) != "J"
            and not any(_points(one.taken) for one in others if one.card in jacks)
        ):
            yield Event("keep_the_jack")
        if not move.taken:
            yield from _laying(view, move, others)

    def theme(self, view: Any, move: Move) -> str | None:
        kinds = {reason.kind for reason in self.reasons(view, move)}
        if "sur" in kinds:
            return None
        if "set_up_a_sur" in kinds:
            return "setting_up_a_sur"
        if "no_sur_left_open" in kinds:
            return "stopping_a_sur"
        if any(rank_of(card) == "J" for card in view.cards):
            return "timing_the_jack"
        return "choosing_a_capture" if move.taken else "laying_a_card"


def _taking(view: PasurView, move: Move, others: list[Move]) -> Iterator[Event]:
    points, clubs = _points(_won(move)), _clubs(_won(move))
    others_sur = any(
        _is_sur(view, one.card, one.taken, view.pool, view.seat or 0) for one in others if one.taken
    )
    have = count_clubs(view.piles)[side_of(view.seat or 0, view.terms.players)]
    # With three sides fewer may do, but only the seventh club is sure of the seven points.
    others_clinch = any(
        have + clubs < _MOST_CLUBS <= have + _clubs(_won(other)) for other in others
    )
    if (
        points
        and not (others_sur or others_clinch)
        and all(_points(_won(other)) <= points for other in others)
    ):
        is_alone = all(_points(_won(other)) < points for other in others)
        yield Event("most_points" if is_alone else "takes_points", points=points)
    is_open = max(count_clubs(view.piles)) < _MOST_CLUBS
    if clubs and is_open and all(_clubs(_won(other)) <= clubs for other in others):
        yield Event("takes_clubs", count=clubs)
    if not view.stock_count and len(view.cards) <= 2 and _pool_after(view, move):
        yield Event("last_capture")


def _laying(view: PasurView, move: Move, others: list[Move]) -> Iterator[Event]:
    card, pool = move.card, _pool_after(view, move)
    precious = [
        one.card for one in others if not one.taken and (_points([one.card]) or _clubs([one.card]))
    ]
    if precious and not (_points([card]) or _clubs([card])):
        yield Event("lay_a_blank", card=card, kept=max(precious, key=lambda one: _points([one])))
    for kept in without(view.cards, card):
        if rank_of(kept) != "J" and (card,) in captures(kept, pool):
            yield Event("lay_to_take", card=card, kept=kept)
    if rank_of(card) in "QK":
        yield Event("lay_a_court_card", card=card)
    rivals = [_takers(view, other) for other in others if not other.taken]
    if rivals and _takers(view, move) < min(rivals):
        yield Event("hard_to_take", card=card)


def _takers(view: PasurView, move: Move) -> int:
    """How many unseen cards could take a card that is laid down."""
    pool, unseen = _pool_after(view, move), _unseen(view)
    return sum(any(move.card in taken for taken in captures(card, pool)) for card in unseen)


def _won(move: Move) -> Cards:
    return (move.card, *move.taken) if move.taken else ()


def _points(cards: Cards | list[Card]) -> int:
    return sum(CARD_POINTS.get(card, 0) for card in cards)


def _clubs(cards: Cards | list[Card]) -> int:
    return sum(suit_of(card) == "C" for card in cards)


def _pool_after(view: PasurView, move: Move) -> Cards:
    return without(view.pool, *move.taken) if move.taken else (*view.pool, move.card)


def _is_sur(
    view: PasurView, card: Card, taken: Cards, pool: Cards, seat: int, stock: int | None = None
) -> bool:
    counts = may_make_sur(view.terms.score[side_of(seat, view.terms.players)], view.options)
    has_stock = view.stock_count if stock is None else stock
    return (
        bool(counts and has_stock and view.options.sur_points)
        and rank_of(card) != "J"
        and len(taken) == len(pool)
    )


def _setting_up_a_sur(view: PasurView, move: Move, others: list[Move]) -> Iterator[Event]:
    count, unseen = _traps(view, move), len(DECK) - len(view.seen)
    if count >= unseen * _MANY > 0 and all(_traps(view, other) < count for other in others):
        yield Event("set_up_a_sur", count=count, unseen=unseen)


def _traps(view: PasurView, move: Move) -> int:
    """How many unseen cards, however the other player played them, would leave a sur."""
    assert view.seat is not None
    seat, pool, kept = view.seat, _pool_after(view, move), without(view.cards, move.card)

    def leaves_a_sur(reply: Card) -> bool:
        left = [without(pool, *taken) for taken in captures(reply, pool)] or [(*pool, reply)]
        return all(_has_a_sur(view, kept, one, seat) for one in left)

    return sum(map(leaves_a_sur, _unseen(view)))


def _has_a_sur(view: PasurView, cards: Cards, pool: Cards, seat: int) -> bool:
    ways = ((card, taken) for card in cards for taken in captures(card, pool))
    return any(_is_sur(view, card, taken, pool, seat) for card, taken in ways)


def _unseen(view: PasurView) -> Cards:
    return without(DECK, *view.seen)


def _surs_left_open(view: PasurView, move: Move) -> int:
    """How many unseen cards would give the next player a sur."""
    assert view.seat is not None
    players, pool, seen = view.terms.players, _pool_after(view, move), view.seen
    # After the last card of a deal, the next player has a new hand from the stock.
    stock = view.stock_count - (4 * players if sum(view.counts) == 1 else 0)
    return sum(
        any(
            _is_sur(view, card, taken, pool, (view.seat + 1) % players, max(0, stock))
            for taken in captures(card, pool)
        )
        for card in DECK
        if card not in seen
    )


COACH = PasurCoach()
