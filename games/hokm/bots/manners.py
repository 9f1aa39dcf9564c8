"""How a good partner plays, so that a person can read it.

Some moves are never made. Others get a courtesy: points added to what the search finds, so that
they are chosen unless something else is clearly better.
"""

from games.hokm.bots.reading import Reading
from games.hokm.rules.vocabulary import HokmStage, HokmVerb
from games.rules.cards import SUITS, Card, Cards, suit_of
from games.rules.moves import Move
from games.rules.vocabulary import Verb

_GIVING_A_RUFF = 0.08
_RETURNING_THE_SUIT = 0.05
_WASTING_A_CARD = 0.04
_SPARING_A_RANK = 0.0002


def candidates(table: Reading) -> dict[Move, float]:
    view = table.view
    if view.stage is HokmStage.TRUMP:
        lacking = [suit for suit in SUITS if not table.held(suit)]
        return {move: 0.0 for move in view.legal if move.call not in lacking}
    if view.stage is HokmStage.DRAW:
        return dict.fromkeys(view.legal, 0.0)
    cards = tuple(move.card for move in view.legal)
    if view.stage is HokmStage.DISCARD:
        return {Move(HokmVerb.DISCARD, card): 0.0 for card in _lowest_of_each_suit(cards)}
    if view.trick:
        follows = {card: _thrift(table, card) for card in _follows(table, cards)}
        throws = [card for card in follows if not table.beats(card)]
        if table.players == 3 or all(map(table.is_guard, throws)):
            for card in _sacrifices(table, cards):
                follows.setdefault(card, _thrift(table, card) - _WASTING_A_CARD)
        return {Move(Verb.PLAY, card): courtesy for card, courtesy in follows.items()}
    return {Move(Verb.PLAY, card): _courtesy(table, card) for card in _leads(table)}


def _leads(table: Reading) -> list[Card]:
    cards, trumps = table.view.cards, table.held(table.trump)
    spares_trumps = table.partner is not None and table.opponents_are_out_of_trumps
    if spares_trumps and len(trumps) < min(len(cards), _tricks_wanted(table)):
        cards = tuple(card for card in cards if card not in trumps)
    # The top of a run of winners tells the partner that the trick is safe.
    return [run[0] if table.is_master(run[0]) else run[-1] for run in _runs(table, cards)]


def _tricks_wanted(table: Reading) -> int:
    view, side = table.view, table.seat % 2
    if view.options.baam and not view.tricks[1 - side]:
        return len(view.cards)
    return view.options.hand_target_tricks - view.tricks[side]


def _courtesy(table: Reading, card: Card) -> float:
    suit = suit_of(card)
    if suit in table.suits_partner_ruffs():
        return _GIVING_A_RUFF + _thrift(table, card)
    if suit == table.suit_to_return():
        return _RETURNING_THE_SUIT + _thrift(table, card)
    return 0.0 if table.is_master(card) else _thrift(table, card)


def _thrift(table: Reading, card: Card) -> float:
    return -_SPARING_A_RANK * (1 + table.strength(card) + 13 * (suit_of(card) == table.trump))


def _follows(table: Reading, cards: Cards) -> list[Card]:
    winning = [run[-1] for run in _runs(table, tuple(filter(table.beats, cards)))]
    losing = tuple(card for card in cards if not table.beats(card))
    if table.partner_is_winning and table.is_sure(table.best_card):
        return _throws(table, losing or cards)
    if sure := [card for card in winning if _cannot_be_outranked(table, card)]:
        winning = winning[winning.index(sure[-1]) :]
    return winning + _throws(table, losing)


def _sacrifices(table: Reading, cards: Cards) -> list[Card]:
    """A winner that may never be led and, while a tie can give the seat the hand, a high card."""
    losing = tuple(card for card in cards if not table.beats(card))
    lowest = _lowest_of_each_suit(losing)
    if not table.can_win_by_a_tie:
        return lowest
    winning = [run[-1] for run in _runs(table, tuple(filter(table.beats, cards)))]
    highest = {suit_of(run[0]): run[-1] for run in reversed(_runs(table, losing))}
    return [*winning, *lowest, *highest.values()]


def _cannot_be_outranked(table: Reading, card: Card) -> bool:
    """A higher card of the same suit would do no better."""
    suit = suit_of(card)
    return table.is_master(card) or not any(
        table.may_hold(seat, suit) for seat in table.opponents_to_come
    )


def _throws(table: Reading, cards: Cards) -> list[Card]:
    lowest = _lowest_of_each_suit(cards)
    plain = [card for card in lowest if suit_of(card) != table.trump]
    return [card for card in plain if not table.is_master(card)] or plain or lowest


def _lowest_of_each_suit(cards: Cards) -> list[Card]:
    return list({suit_of(card): card for card in cards}.values())


def _runs(table: Reading, cards: Cards) -> list[list[Card]]:
    """Split sorted cards into groups that no unseen card comes between, each from its top."""
    runs: dict[tuple[str, int], list[Card]] = {}
    for card in cards:
        runs.setdefault((suit_of(card), table.unseen_above(card)), []).append(card)
    return list(runs.values())
