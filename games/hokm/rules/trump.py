"""What the Hakem may do with the first five cards."""

from games.hokm.rules.options import HokmOptions
from games.hokm.rules.vocabulary import ORDERS
from games.rules.cards import SUITS, Cards, rank_of
from games.rules.trump import TrumpStatus, trump_status

__all__ = [
    "FIRST_PACKET",
    "MOST_REDEALS",
    "TrumpStatus",
    "allowed_calls",
    "may_redeal",
    "trump_status",
]

FIRST_PACKET = 5
MOST_REDEALS = 2


def allowed_calls(options: HokmOptions) -> tuple[str, ...]:
    return (*SUITS, *ORDERS) if options.no_trump_calls else tuple(SUITS)


def may_redeal(five: Cards, options: HokmOptions, redeals: int) -> bool:
    is_low = not any(rank_of(card) in "JQKA" for card in five)
    return options.low_hand_redeal and is_low and redeals < MOST_REDEALS
