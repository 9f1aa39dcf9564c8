"""How far the naming of trump has got, in a game where one seat names it."""

from enum import StrEnum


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
