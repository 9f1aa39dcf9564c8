"""What the Hakem may do with the first five cards."""

from enum import StrEnum

from games.hokm.rules.options import HokmOptions
from games.hokm.rules.vocabulary import ORDERS
from games.rules.cards import SUITS, Cards, rank_of

FIRST_PACKET = 5
MOST_REDEALS = 2


class TrumpStatus(StrEnum):
    WAITING = "waiting"
    SELECTED = "selected"
    REJECTED = "rejected"


def trump_status(call: str | None, *, by_bot: bool, bot_failed: bool) -> TrumpStatus | None:
    """A bot that is about to answer has no status yet: only a person is waited for."""
    if call is not None:
        return TrumpStatus.SELECTED
    if by_bot:
        return TrumpStatus.REJECTED if bot_failed else None
    return TrumpStatus.WAITING


def allowed_calls(options: HokmOptions) -> tuple[str, ...]:
    return (*SUITS, *ORDERS) if options.no_trump_calls else tuple(SUITS)


def may_redeal(five: Cards, options: HokmOptions, redeals: int) -> bool:
    is_low = not any(rank_of(card) in "JQKA" for card in five)
    return options.low_hand_redeal and is_low and redeals < MOST_REDEALS
