"""What cards and tricks are worth, and what a finished hand is called."""

from collections.abc import Iterable
from functools import cache

from games.rules.cards import Card, rank_of
from games.rules.game import BySide
from games.shelem.rules.options import ShelemOptions
from games.shelem.rules.vocabulary import TRICKS, ShelemOutcome

TRICK_POINTS = 5
JOKER_POINTS = {"XR": 20, "XB": 15}


def card_points(cards: Iterable[Card], options: ShelemOptions) -> int:
    by_rank = {"A": options.ace_points, "T": 10, "5": 5}
    return sum(JOKER_POINTS.get(card) or by_rank.get(rank_of(card), 0) for card in cards)


def trick_points(cards: Iterable[Card], options: ShelemOptions) -> int:
    return TRICK_POINTS + card_points(cards, options)


@cache
def total(options: ShelemOptions) -> int:
    """All the points in a hand, which is also the highest bid."""
    return card_points(options.pack, options) + (TRICKS + 1) * TRICK_POINTS


def classify(taken: BySide, hakem_side: int, bid: int, options: ShelemOptions) -> ShelemOutcome:
    """Name a finished hand. The points, the banner, the history and the admin use this answer."""
    if hakem_side not in (0, 1):
        raise ValueError(f"The Hakem's side, {hakem_side}, does not exist.")
    if sum(taken) != total(options):
        raise ValueError("The hand is unfinished.")
    own, other = taken[hakem_side], taken[1 - hakem_side]
    # Every trick is worth something, so a side with no points has no trick.
    if not other:
        return ShelemOutcome.SHELEM
    if own >= bid:
        return ShelemOutcome.MADE
    return ShelemOutcome.DOUBLED if options.double_penalty and own < other else ShelemOutcome.FAILED


def points_for(outcome: ShelemOutcome, taken: int, bid: int, options: ShelemOptions) -> int:
    """What the Hakem's side scores. The other side always scores what it took."""
    return {
        ShelemOutcome.SHELEM: 2 * total(options),
        ShelemOutcome.MADE: bid if options.score_the_bid else taken,
        ShelemOutcome.DOUBLED: -2 * bid,
        ShelemOutcome.FAILED: -bid,
    }[outcome]
