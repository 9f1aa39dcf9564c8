"""Which moves the search weighs, so that a person can trust and read a bot as a partner."""

from collections.abc import Iterable

from games.rules.cards import JOKERS, SUITS, Card, Cards, rank_of, suit_of, without
from games.rules.moves import Move
from games.rules.vocabulary import Verb
from games.shelem.bots.reading import Reading, best_suit
from games.shelem.rules.tricks import strength
from games.shelem.rules.vocabulary import PASS, ShelemStage, ShelemVerb

_LEAVING_PARTNERS_BID = 8.0
_WASTING_A_CARD = 3.0
_SPARING_A_RANK = 0.002
_JUMPS = (0, 1, 2, 3, 4, 6, 8, 10, 13)
"""In steps above the lowest bid."""


def candidates(table: Reading) -> dict[Move, float]:
    view = table.view
    if view.stage is ShelemStage.BID:
        return _bids(table)
    if view.stage is ShelemStage.DISCARD:
        return {Move(ShelemVerb.DISCARD, card): _thrift(table, card) for card in _discards(table)}
    if not view.trump:
        return dict.fromkeys(_first_leads(table), 0.0)
    if not view.trick:
        return {Move(Verb.PLAY, card): _thrift(table, card) for card in _leads(table)}
    cards = tuple(move.card for move in view.legal)
    follows = {card: _thrift(table, card) for card in _follows(table, cards)}
    if all(table.is_guard(card) for card in follows if not table.beats(card)):
        # Keeping a king guarded may be worth a winner that can never be led, or some points.
        for card in _throws(table, (card for card in cards if not table.beats(card))):
            follows.setdefault(card, _thrift(table, card) - _WASTING_A_CARD)
    return {Move(Verb.PLAY, card): courtesy for card, courtesy in follows.items()}


def _bids(table: Reading) -> dict[Move, float]:
    """The lowest raise, unless a higher bid would also score more."""
    amounts = table.view.auction.amounts
    jumps = _JUMPS if table.view.options.score_the_bid else _JUMPS[:1]
    bids = [Move(ShelemVerb.BID, number=amounts[steps]) for steps in jumps if steps < len(amounts)]
    return {PASS: _LEAVING_PARTNERS_BID * table.partner_has_the_bid, **dict.fromkeys(bids, 0.0)}


def _discards(table: Reading) -> list[Card]:
    """No card of the suit that would then be the best, so the discards keep to one plan."""
    hand = table.view.cards
    cards = [card for card in hand if card not in JOKERS and rank_of(card) != "A"]
    side = [card for card in cards if suit_of(card) != best_suit(without(hand, card))]
    return _throws(table, side) or _throws(table, cards)


def _first_leads(table: Reading) -> list[Move]:
    """The top and the bottom of each suit that is nearly as long as the best."""
    hand = table.view.cards
    jokers = [card for card in hand if card in JOKERS]
    suits = {suit: without(table.held(suit), *jokers) for suit in SUITS}
    moves = []
    for suit, cards in suits.items():
        if len(cards) >= len(suits[table.trump]) - 1:
            plain = [card for card in cards if not table.points(card)]
            moves += [Move(Verb.PLAY, joker, call=suit) for joker in jokers[:1]]
            moves += [Move(Verb.PLAY, card) for card in (cards[0], *plain[:1], *plain[-1:])]
    return moves


def _leads(table: Reading) -> list[Card]:
    # The top of a run of winners tells the partner that points are safe on it.
    runs = _runs(table, table.view.cards)
    return [run[0] if table.is_master(run[0]) else run[-1] for run in runs]


def _follows(table: Reading, cards: Cards) -> list[Card]:
    best = table.best_play
    losing = [card for card in cards if not table.beats(card)]
    if best.seat == table.partner and table.holds(best.card, table.opponents, surely=True):
        plain = [card for card in losing if not table.is_trump(card)]
        return table.spare_counters(cards) or _throws(table, plain or losing or cards)
    if best.seat != table.partner and table.holds(best.card, [table.partner], surely=True):
        spare = [
            card
            for card in losing
            if not table.points(card)
            and not table.is_master(card)
            and (table.suit(card) == best.led or not table.is_trump(card))
        ]
        losing = spare or losing
    winning = _runs(table, filter(table.beats, cards))
    return [run[-1] for run in winning] + _throws(table, losing)


def _throws(table: Reading, cards: Iterable[Card]) -> list[Card]:
    """Every counter, and of the other cards the lowest of each suit."""
    kinds = {card if table.points(card) else table.suit(card): card for card in cards}
    return list(kinds.values())


def _runs(table: Reading, cards: Iterable[Card]) -> list[list[Card]]:
    """Group cards that are alike in points, and that no unseen card comes between."""
    runs: dict[tuple[str, int, int], list[Card]] = {}
    for card in cards:
        kind = table.suit(card), table.unseen_above(card), table.points(card)
        runs.setdefault(kind, []).append(card)
    return list(runs.values())


def _thrift(table: Reading, card: Card) -> float:
    return -_SPARING_A_RANK * (1 + strength(card) + 15 * table.is_trump(card))
