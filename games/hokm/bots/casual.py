"""A sensible beginner: a few maxims, a memory for the cards, and no look ahead."""

from games.hokm.bots.reading import Reading
from games.hokm.rules.view import HokmView
from games.hokm.rules.vocabulary import HokmStage, HokmVerb
from games.rules.cards import RANKS, SUITS, Card, Cards, suit_of
from games.rules.moves import Move
from games.rules.vocabulary import Verb

_KING = RANKS.index("K")


def choose(view: HokmView) -> Move:
    table = Reading(view)
    if view.stage is HokmStage.TRUMP:
        return _name_trump(table)
    if view.stage is HokmStage.DISCARD:
        return Move(HokmVerb.DISCARD, table.cheapest(view.cards))
    if view.offered:
        is_good = suit_of(view.offered) == table.trump or table.strength(view.offered) >= _KING
        return Move(HokmVerb.KEEP if is_good else HokmVerb.PASS)
    cards = tuple(move.card for move in view.legal)
    return Move(Verb.PLAY, _follow(table, cards) if view.trick else _lead(table))


def _name_trump(table: Reading) -> Move:
    def promise(suit: str) -> tuple[int, int]:
        return len(table.held(suit)), sum(map(table.strength, table.held(suit)))

    suit = max(SUITS, key=promise)
    if Move(HokmVerb.REDEAL) in table.view.legal and len(table.held(suit)) < 4:
        return Move(HokmVerb.REDEAL)
    return Move(HokmVerb.TRUMP, call=suit)


def _lead(table: Reading) -> Card:
    trumps = table.held(table.trump)
    plain = [card for card in table.view.cards if card not in trumps]
    if not plain:
        return trumps[0] if table.is_master(trumps[0]) else trumps[-1]
    safe = [card for card in plain if table.is_safe_to_lead(suit_of(card))]
    if winners := [card for card in safe if table.is_master(card)]:
        return winners[0]
    if ruffed := table.suits_partner_ruffs():
        return table.held(ruffed[0])[-1]
    if trumps and table.is_master(trumps[0]) and not table.opponents_are_out_of_trumps:
        return trumps[0]
    longest = max(map(suit_of, safe or plain), key=lambda suit: len(table.held(suit)))
    return table.held(table.suit_to_return() or longest)[-1]


def _follow(table: Reading, cards: Cards) -> Card:
    winning = [card for card in cards if table.beats(card)]
    if not winning or (table.partner_is_winning and table.is_sure(table.best_card)):
        return _throw(table, cards)
    if suit_of(winning[0]) != suit_of(table.view.trick[0]):
        return table.cheapest(winning)
    if sure := [card for card in winning if table.is_sure(card)]:
        return table.cheapest(sure)
    # Second hand plays low, and third hand high unless the partner's card is nearly as good.
    if len(table.view.trick) == 1:
        return _throw(table, cards)
    gain = table.strength(winning[0]) - table.strength(table.best_card)
    return _throw(table, cards) if table.partner_is_winning and gain <= 2 else winning[0]


def _throw(table: Reading, cards: Cards) -> Card:
    plain = [card for card in cards if suit_of(card) != table.trump]
    losers = [card for card in plain if not table.is_master(card)]
    return table.cheapest(losers or cards)
