"""A beginner who bids on long suits and aces, and takes a trick when it can."""

from games.rules.cards import JOKERS, SUITS, rank_of
from games.rules.moves import Move
from games.shelem.rules.scoring import card_points
from games.shelem.rules.tricks import strength, suit_of, winning_place
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import PASS, ShelemStage


def choose(view: ShelemView) -> Move:
    suits = [suit_of(card, None) for card in view.cards]
    trump = view.trump or max(SUITS, key=suits.count)
    if view.stage is ShelemStage.BID:
        tops = sum(card in JOKERS or rank_of(card) == "A" for card in view.cards)
        worth = 0.42 + 0.04 * suits.count(trump) + 0.04 * tops
        lowest = view.legal[0]
        return lowest if (lowest.number or 0) <= worth * view.auction.most else PASS
    moves = [move for move in view.legal if move.card and move.call in ("", trump)]

    def value(move: Move) -> tuple[bool, int]:
        return suit_of(move.card, trump) == trump, strength(move.card)

    if view.stage is ShelemStage.DISCARD:
        return min(moves, key=value)
    if not view.trick:
        return max(moves, key=value)
    place = len(view.trick)
    winning = [move for move in moves if winning_place((*view.trick, move.card), trump) == place]
    if winning and winning_place(view.trick, trump) != place - 2:
        return min(winning, key=value)
    return min(moves, key=lambda move: (card_points([move.card], view.options), value(move)))
