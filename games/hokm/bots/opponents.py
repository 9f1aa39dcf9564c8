"""Three plain players for the arena. Nothing may be trained or tuned on them."""

from collections.abc import Callable
from math import comb

from games.hokm.bots.reading import Reading
from games.hokm.rules.view import HokmView
from games.hokm.rules.vocabulary import HokmStage, HokmVerb
from games.rules.cards import RANKS, SUITS, Card, Cards, suit_of
from games.rules.moves import Move
from games.rules.vocabulary import Verb

_JACK, _QUEEN, _ACE = map(RANKS.index, "JQA")


def greedy(view: HokmView) -> Move:
    """Cashes its winners at once, trumps first, and heads every trick as high as it can."""
    return _move(Reading(view), _grab, length_counts=3, keeps_from=_JACK)


def cautious(view: HokmView) -> Move:
    """Hoards its trumps, empties its short suits to ruff, and risks no high card."""
    return _move(Reading(view), _hold_back, length_counts=99, keeps_from=_ACE)


def counting(view: HokmView) -> Move:
    """Works out each card's chance of taking the trick, and weighs that against keeping it."""
    return _move(Reading(view), _play_the_odds, length_counts=10, keeps_from=_QUEEN)


def _move(
    table: Reading, play: Callable[[Reading, Cards], Card], length_counts: int, keeps_from: int
) -> Move:
    view = table.view
    if view.stage is HokmStage.TRUMP:
        promise = {
            suit: sum(length_counts + table.strength(card) for card in table.held(suit))
            for suit in SUITS
        }
        return Move(HokmVerb.TRUMP, call=max(SUITS, key=promise.__getitem__))
    if view.stage is HokmStage.DISCARD:
        return Move(HokmVerb.DISCARD, table.cheapest(view.cards))
    if view.offered:
        is_good = suit_of(view.offered) == table.trump or table.strength(view.offered) >= keeps_from
        return Move(HokmVerb.KEEP if is_good else HokmVerb.PASS)
    return Move(Verb.PLAY, play(table, tuple(move.card for move in view.legal if move.card)))


def _grab(table: Reading, cards: Cards) -> Card:
    if not table.view.trick:
        masters = [card for card in cards if table.is_master(card)]
        return masters[0] if masters else max(cards, key=lambda card: _length(table, card))
    winning = [card for card in cards if table.beats(card)]
    if not winning or (table.partner_is_winning and table.is_master(table.best_card)):
        return table.cheapest(cards)
    is_ruff = suit_of(winning[0]) != suit_of(table.view.trick[0])
    return winning[-1] if is_ruff or not table.opponents_to_come else winning[0]


def _hold_back(table: Reading, cards: Cards) -> Card:
    plain = [card for card in cards if suit_of(card) != table.trump] or cards
    spare = min(
        plain, key=lambda card: (table.is_master(card), _length(table, card), table.strength(card))
    )
    if not table.view.trick:
        shortest = table.held(suit_of(min(plain, key=lambda card: _length(table, card))))
        return shortest[0] if table.is_master(shortest[0]) else shortest[-1]
    led = suit_of(table.view.trick[0])
    safe = [
        card
        for card in cards
        if table.beats(card) and (suit_of(card) != led or table.is_sure(card))
    ]
    return table.cheapest(safe) if safe and not table.partner_is_winning else spare


def _play_the_odds(table: Reading, cards: Cards) -> Card:
    def merit(card: Card) -> float:
        later = 0.6 / (1 + table.unseen_above(card)) + 0.3 * (suit_of(card) == table.trump)
        return _chance_of_the_trick(table, card) - later - table.strength(card) / 1000

    return max(cards, key=merit)


def _chance_of_the_trick(table: Reading, card: Card) -> float:
    """Roughly, the chance that the seat's side takes the trick after this card."""
    trick = table.view.trick
    heads = not trick or table.beats(card)
    best, led = card if heads else table.best_card, suit_of((*trick, card)[0])
    by_partner = 0.0
    if table.partner is not None and len(trick) < 2:
        by_partner = _chance_to_beat(table, table.partner, best, led) / 2
    if not heads and not table.partner_is_winning:
        return by_partner
    holds = 1.0
    for seat in table.opponents_to_come:
        holds *= 1 - _chance_to_beat(table, seat, best, led)
    return holds + (1 - holds) * by_partner


def _chance_to_beat(table: Reading, seat: int, best: Card, led: str) -> float:
    possible = sum(len(table.unseen[suit]) for suit in SUITS if table.may_hold(seat, suit))
    size = min(table.view.counts[seat], possible)

    def holds_one(suit: str | None, cards: int) -> float:
        if not table.may_hold(seat, suit):
            return 0
        return 1 - comb(possible - cards, size) / comb(possible, size)

    higher = holds_one(suit_of(best), table.unseen_above(best))
    is_void = 1 - holds_one(led, len(table.unseen[led]))
    if suit_of(best) != led:
        return is_void * higher
    if table.trump in (None, led):
        return higher
    return higher + is_void * holds_one(table.trump, len(table.unseen[table.trump or led]))


def _length(table: Reading, card: Card) -> int:
    return len(table.held(suit_of(card)))
