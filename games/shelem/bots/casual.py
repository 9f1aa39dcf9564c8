"""A sensible beginner: a count of the hand, a few maxims, a memory for cards, and no look ahead."""

from games.rules.cards import JOKERS, SUITS, Card, Cards, rank_of
from games.rules.moves import Move
from games.rules.vocabulary import Verb
from games.shelem.bots.reading import Reading
from games.shelem.rules.tricks import strength
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import PASS, ShelemStage, ShelemVerb

# In hundredths of the total: what a Hakem takes, and what each card that was dealt adds to it.
_BASE, _BASE_WITH_JOKERS, _A_TRUMP = 49, 44, 3
_TRUMP_HONOURS = {"X": 8, "A": 8, "K": 4, "Q": 2}
_SIDE_HONOURS = {"A": 5, "K": 2}
_PARTNERS_BID = 3
_CAUTION, _CAUSE_TO_OUTBID = 10, 15
"""In points: how much a hand must have to spare, and how much more over a partner's bid."""


def choose(view: ShelemView) -> Move:
    table = Reading(view)
    if view.stage is ShelemStage.BID:
        return _bid(table)
    if view.stage is ShelemStage.DISCARD:
        return Move(ShelemVerb.DISCARD, min(view.cards, key=lambda card: _use(table, card)))
    if view.trick:
        return Move(Verb.PLAY, _follow(table, tuple(move.card for move in view.legal)))
    card = _lead(table)
    return Move(Verb.PLAY, card, call=table.trump if card in JOKERS and not view.trump else "")


def _expected_points(table: Reading) -> float:
    view = table.view
    share = _BASE_WITH_JOKERS if view.options.jokers else _BASE
    for card in view.cards:
        if table.is_trump(card):
            share += _A_TRUMP + _TRUMP_HONOURS.get(rank_of(card), 0)
        else:
            share += _SIDE_HONOURS.get(rank_of(card), 0)
    if any(bid.amount for bid in view.auction.bids if bid.seat == table.partner):
        share += _PARTNERS_BID
    return view.auction.most * share / 100


def _bid(table: Reading) -> Move:
    auction = table.view.auction
    limit = _expected_points(table) - _CAUTION - _CAUSE_TO_OUTBID * table.partner_has_the_bid
    safe = [amount for amount in auction.amounts if amount <= limit]
    if not safe:
        return PASS
    # Where only the bid is scored, the lowest that wins the bidding leaves points behind.
    jumps = table.view.options.score_the_bid
    return Move(ShelemVerb.BID, number=safe[-3:][0] if jumps else safe[0])


def _use(table: Reading, card: Card) -> tuple[bool, bool, float, int]:
    """A key for discards: empty the short suits, and put loose tens and fives out of harm's way."""
    losers = sum(not table.is_master(other) for other in table.held(table.suit(card)))
    worth = losers + 2 * (rank_of(card) == "K") - table.points(card) / 4
    return table.is_trump(card), table.is_master(card), worth, strength(card)


def _lead(table: Reading) -> Card:
    view, trumps = table.view, table.held(table.trump)
    plain = [card for card in view.cards if card not in trumps]
    is_declaring = view.hakem in (table.seat, table.partner)
    draws = is_declaring and table.opponents_may_hold_trumps
    if trumps and (draws or not plain or not view.trump):
        if table.is_master(trumps[0]):
            return trumps[0]
        if not plain or not view.trump or (view.hakem == table.seat and len(trumps) > 2):
            # A high trump with another behind it drives the master out.
            has_run = len(trumps) > 1 and table.unseen_above(trumps[1]) == 1
            return min(trumps[:2] if has_run else trumps, key=table.cost)
    ruffed = [
        suit
        for suit in SUITS
        if any(table.is_known_to_ruff(seat, suit) for seat in table.opponents)
    ]
    safe = [card for card in plain if table.suit(card) not in ruffed]
    if winners := [card for card in safe if table.is_master(card)]:
        return winners[0]
    for_partner = [card for card in safe if table.is_known_to_ruff(table.partner, table.suit(card))]
    return min(
        for_partner or safe or plain,
        key=lambda card: (table.points(card), -len(table.held(table.suit(card))), strength(card)),
    )


def _follow(table: Reading, cards: Cards) -> Card:
    best = table.best_play
    lowest = min(cards, key=table.cost)
    if best.seat == table.partner and table.holds(best.card, table.opponents):
        return max(table.spare_counters(cards), key=table.points, default=lowest)
    winning = [card for card in cards if table.beats(card)]
    if sure := [card for card in winning if table.holds(card, table.opponents)]:
        return max(table.spare_counters(sure), key=table.points, default=sure[-1])
    if not winning:
        return lowest
    if table.suit(winning[0]) != best.led:
        return min(winning, key=table.cost)
    # Second hand plays low, and third hand high, though not with a ten that may be taken.
    high = [card for card in winning if not table.points(card)]
    is_third = len(table.view.trick) == 2
    is_needed = best.seat != table.partner or table.unseen_above(best.card) > 2
    return high[0] if high and is_third and is_needed else lowest
