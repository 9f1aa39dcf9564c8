"""Three plain players for the arena. Nothing may be trained or tuned on them."""

from math import comb

from games.pasur.rules.captures import captures
from games.pasur.rules.counting import CARD_POINTS
from games.pasur.rules.dealing import PACKET
from games.pasur.rules.view import PasurView
from games.rules.cards import DECK, Card, Cards, rank_of, suit_of, without
from games.rules.moves import Move

_CLUB = 7 / 13
_JACK_IN_HAND = 1.5


def greedy(view: PasurView) -> Move:
    """Takes the most that it can now, and lays down its cheapest card when it can take nothing."""

    def merit(move: Move) -> tuple[float, int, float]:
        return _haul(view, view.pool, move.card, move.taken), len(move.taken), -_worth(move.card)

    return max(view.legal, key=merit)


def cautious(view: PasurView) -> Move:
    """Leaves as little as it can for the next seat, and keeps a jack for its last card."""

    def danger(move: Move) -> tuple[bool, float]:
        exposed = max(_replies(view, move), default=0)
        return rank_of(move.card) == "J", exposed - _haul(
            view, view.pool, move.card, move.taken
        ) / 2

    return min(view.legal, key=danger)


def counting(view: PasurView) -> Move:
    """Weighs what it takes against the best reply that the next seat can be expected to hold."""
    after = ((view.seat or 0) + 1) % view.terms.players

    def merit(move: Move) -> float:
        replies = _replies(view, move)
        size = min(view.counts[after] or PACKET, len(replies))
        # A reply is the best in a hand when the rest of that hand comes from the worse ones.
        hands = (comb(worse, size - 1) for worse in range(len(replies)))
        expected = sum(n * haul for n, haul in zip(hands, sorted(replies), strict=True))
        spent = _JACK_IN_HAND * (rank_of(move.card) == "J")
        haul = _haul(view, view.pool, move.card, move.taken)
        return haul - spent - expected / comb(len(replies), size)

    return max(view.legal, key=merit)


def _replies(view: PasurView, move: Move) -> list[float]:
    """For each unseen card, the most that it could take after this move."""
    pool = without(view.pool, *move.taken) if move.taken else (*view.pool, move.card)
    return [
        max((_haul(view, pool, card, taken) for taken in captures(card, pool)), default=0)
        for card in without(DECK, *view.seen)
    ]


def _haul(view: PasurView, pool: Cards, card: Card, taken: Cards) -> float:
    if not taken:
        return 0
    is_sur = len(taken) == len(pool) and rank_of(card) != "J" and view.stock_count > 0
    return sum(map(_worth, (card, *taken))) + view.options.sur_points * is_sur


def _worth(card: Card) -> float:
    return CARD_POINTS.get(card, 0) + _CLUB * (suit_of(card) == "C")
