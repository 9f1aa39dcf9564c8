"""From a view of Pasur to the kernel's table."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from games.bots.engine import Engine, Picture, Slot, believe, mask_of
from games.bots.kernel.bits import Array
from games.bots.kernel.interface import STOCK, Rules
from games.bots.kernel.sampling import IMPOSSIBLE
from games.pasur.bots import outlook, policy, table
from games.pasur.rules.counting import may_make_sur
from games.pasur.rules.dealing import PACKET
from games.pasur.rules.state import PasurState
from games.pasur.rules.view import PasurView, Turn
from games.rules.cards import DECK, SUITS, Card, rank_of, suit_of
from games.rules.game import side_of
from games.rules.moves import Move

_RANKS = " A23456789TJQK"
_CODES = {card: 16 * SUITS.index(suit_of(card)) + _RANKS.index(rank_of(card)) for card in DECK}
_MOVES_IN_HAND = 48
_ENDINGS = {2: 8, 3: 3, 4: 6}


class PasurEngine(Engine[PasurView, PasurState]):
    game = PasurView.game
    table_type = table.TABLE
    rules = Rules(
        table.list_moves,
        table.list_moves,
        policy.describe,
        table.canonical_move,
        table.habit_chance,
        table.make,
        table.horizon,
        table.value,
        outlook.describe_outlook,
    )
    spread = 0.1
    policy_error = 0.7
    smallest_slip = 0.75

    def picture(self, view: PasurView, *, plain_points: bool = False) -> Picture:
        opening = _opening(view, _this_deal(view))
        _give(opening, view)
        if view.buried and view.stock_count:
            opening["stock"][0, view.stock_count - 1] = _CODES[view.buried]
        return Picture(opening, _belief(view), _encode(_this_deal(view)))

    def reveal(self, state: PasurState, *, plain_points: bool = False) -> Picture:
        view = state.view(state.to_act)
        opening = _opening(view, _this_deal(view))
        for seat in range(state.terms.players):
            _give(opening, state.view(seat))
        opening["stock"][0, : len(state.stock)] = [_CODES[card] for card in state.stock]
        return Picture(opening, believe([], []), _encode(_this_deal(view)))

    def earlier_deals(self, view: PasurView) -> tuple[Array, Array] | None:
        turns, players = view.turns[: len(view.turns) - len(_this_deal(view))], view.terms.players
        if not turns:
            return None
        opening, dealt = _opening(view, view.turns), PACKET * players
        for turn in turns[:dealt]:
            opening["hands"][0, turn.seat] |= 1 << _CODES[turn.card]
        # Seats play one card at a time, and are dealt four at a time.
        later = np.array([_CODES[turn.card] for turn in turns[dealt:]], np.uint8)
        opening["stock"][0, : len(later)] = later.reshape(-1, PACKET, players).mT.ravel()
        return opening, _encode(turns)

    def encode(self, view: PasurView, move: Move) -> int:
        return _mask((move.card, *move.taken))

    def ending(self, view: PasurView) -> int:
        return _ENDINGS[view.terms.players]

    def lookahead(self, view: PasurView) -> int:
        # With two players the last deal turns on exactly which cards are left, where the outlook
        # only counts them.
        return view.stock_count if view.stock_count == 2 * PACKET else 0

    def training_options(self, players: int) -> list[dict[str, Any]]:
        return [{}] * 5 + [{"sur_points": 0}]


def _mask(cards: Iterable[Card]) -> int:
    return mask_of(_CODES[card] for card in cards)


def _this_deal(view: PasurView) -> tuple[Turn, ...]:
    return view.turns[len(view.turns) - len(view.turns) % (PACKET * view.terms.players) :]


def _encode(turns: Iterable[Turn]) -> Array:
    return np.array([_mask((turn.card, *turn.taken)) for turn in turns], np.int64)


def _opening(view: PasurView, turns: tuple[Turn, ...]) -> Array:
    """The table as it was before these last turns, without the hands and the stock."""
    players, earlier = view.terms.players, view.turns[: len(view.turns) - len(turns)]
    pool, piles, surs = _mask(view.pool), list(map(_mask, view.piles)), list(view.surs)
    for turn in reversed(turns):
        side = side_of(turn.seat, players)
        pool = (pool | _mask(turn.taken)) & ~_mask([turn.card])
        piles[side] &= ~_mask((turn.card, *turn.taken))
        if turn.cancelled:
            surs[1 - side] += 1
        elif turn.sur:
            surs[side] -= 1
    takers = [side_of(turn.seat, players) for turn in earlier if turn.taken]
    fields = {
        "stock_end": _MOVES_IN_HAND - len(earlier) - PACKET * players,
        "players": players,
        "sides": len(piles),
        "first": view.terms.first,
        "to_act": view.terms.first,
        "left": _MOVES_IN_HAND - len(earlier),
        "sur_points": view.options.sur_points,
        "surs_cancel": view.options.surs_cancel,
        "pool": pool,
        "last_taker": takers[-1] if takers else -1,
    }
    opening = np.zeros(1, table.TABLE)
    for name, amount in fields.items():
        opening[name] = amount
    may_sur = [may_make_sur(points, view.options) for points in view.terms.score]
    for name, by_side in (("piles", piles), ("surs", surs), ("may_sur", may_sur)):
        opening[name][0, : len(piles)] = by_side
    return opening


def _give(opening: Array, view: PasurView) -> None:
    """Put in one seat's hand, and give every seat back what it has played from this deal."""
    opening["hands"][0, view.seat] |= _mask(view.cards)
    for turn in _this_deal(view):
        opening["hands"][0, turn.seat] |= _mask([turn.card])


def _belief(view: PasurView) -> Array:
    players, seen = view.terms.players, view.seen
    unseen = [_CODES[card] for card in DECK if card not in seen]
    anywhere = np.ones(64, np.float32)
    homes = [seat for seat in range(players) if seat != view.seat for _ in range(view.counts[seat])]
    homes += [STOCK + at for at in range(view.stock_count - bool(view.buried))]
    slots = [Slot(home, anywhere) for home in homes]
    if view.buried and len(homes) > len(unseen):
        # The jack that went to the bottom is now in the hand that was dealt last.
        jack, last = _CODES[view.buried], (view.terms.first - 1) % players
        elsewhere = np.where(np.arange(64) == jack, IMPOSSIBLE, anywhere)
        slots = [Slot(home, anywhere if home == last else elsewhere) for home in homes]
        unseen.append(jack)
    return believe(slots, unseen)


ENGINE = PasurEngine()
