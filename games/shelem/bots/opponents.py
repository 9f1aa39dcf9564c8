"""Three plain players for the arena. Nothing may be trained or tuned on them."""

from collections.abc import Callable

from games.rules.cards import JOKERS, Card, Cards
from games.rules.moves import Move
from games.rules.vocabulary import Verb
from games.shelem.bots.reading import Reading
from games.shelem.rules.tricks import strength
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import PASS, ShelemStage, ShelemVerb

# As shares of the total: what a trump and a winner add to a hand's limit.
_A_TRUMP, _A_WINNER = 0.04, 0.05
_A_TRICK = 12
"""In points, with what the others will put on it."""


def greedy(view: ShelemView) -> Move:
    """Bids boldly, cashes its winners at once, and heads every trick as high as it can."""
    return _move(Reading(view), _grab, daring=0.5)


def cautious(view: ShelemView) -> Move:
    """Bids only on a good hand, hoards its trumps, and risks no high card."""
    return _move(Reading(view), _hold_back, daring=0.38)


def counting(view: ShelemView) -> Move:
    """Weighs the points that a card would win or lose in this trick against keeping it."""
    return _move(Reading(view), _play_the_odds, daring=0.44)


def _move(table: Reading, play: Callable[[Reading, Cards], Card], daring: float) -> Move:
    view, trumps = table.view, table.held(table.trump)
    if view.stage is ShelemStage.BID:
        share = daring + _A_TRUMP * len(trumps) + _A_WINNER * sum(map(table.is_master, view.cards))
        amount = view.auction.amounts[0]
        # The last to speak opens on anything, so that a table of these does not pass for ever.
        is_last_chance = len(view.auction.passed) == len(view.counts) - 1
        if is_last_chance or (
            amount <= share * view.auction.most and not table.partner_has_the_bid
        ):
            return Move(ShelemVerb.BID, number=amount)
        return PASS
    if view.stage is ShelemStage.DISCARD:
        spare = min(view.cards, key=lambda card: (table.is_trump(card), strength(card)))
        return Move(ShelemVerb.DISCARD, spare)
    if not view.trump:
        card = trumps[0] if table.is_master(trumps[0]) else trumps[-1]
        return Move(Verb.PLAY, card, call=table.trump if card in JOKERS else "")
    return Move(Verb.PLAY, play(table, tuple(move.card for move in view.legal if move.card)))


def _grab(table: Reading, cards: Cards) -> Card:
    if not table.view.trick:
        return min(cards, key=table.unseen_above)
    if table.best_play.seat == table.partner and table.is_master(table.best_play.card):
        return _feed(table, cards)
    return next(filter(table.beats, cards), min(cards, key=table.cost))


def _hold_back(table: Reading, cards: Cards) -> Card:
    lowest = min(cards, key=table.cost)
    if not table.view.trick:
        plain = (card for card in cards if not table.is_trump(card))
        return next(filter(table.is_master, plain), lowest)
    best = table.best_play
    if best.seat == table.partner:
        return _feed(table, cards) if table.holds(best.card, table.opponents) else lowest
    sure = [card for card in cards if table.beats(card) and table.holds(card, table.opponents)]
    return sure[-1] if sure else lowest


def _feed(table: Reading, cards: Cards) -> Card:
    return max(table.spare_counters(cards), key=table.points, default=min(cards, key=table.cost))


def _play_the_odds(table: Reading, cards: Cards) -> Card:
    def merit(card: Card) -> float:
        stake = _A_TRICK + table.points(*table.view.trick, card)
        later = 1 / (1 + table.unseen_above(card)) + table.is_trump(card) / 2
        return (2 * _chance_of_the_trick(table, card) - 1) * stake - _A_TRICK * later

    return max(cards, key=merit)


def _chance_of_the_trick(table: Reading, card: Card) -> float:
    """Each higher card that is still unseen lies with any of three seats."""
    trick = table.view.trick
    if not trick:
        is_ruffed = any(table.is_known_to_ruff(seat, table.suit(card)) for seat in table.opponents)
        return 0.1 if is_ruffed else 0.3 + 0.7 / 3 ** table.unseen_above(card)
    best = card if table.beats(card) else table.best_play.card
    if best != card and table.best_play.seat != table.partner:
        return 0 if table.holds(best, [table.partner]) else 0.4
    return 1 if table.holds(best, table.opponents) else (2 / 3) ** (1 + table.unseen_above(best))
