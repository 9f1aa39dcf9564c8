"""Every way in which the rules say no. The codes are part of the record format."""

import json
from typing import ClassVar


class RuleError(Exception):
    """A refusal. `hand` and `move` count from 1, and are set when a record is at fault.

    `cause` tells apart the faults that share a code, so that a page can translate them.
    """

    code: ClassVar[str]

    def __init__(
        self, message: str, *, hand: int | None = None, move: int | None = None, cause: str = ""
    ) -> None:
        super().__init__(message)
        self.message, self.hand, self.move, self.cause = message, hand, move, cause

    def as_json(self) -> dict[str, str | int | None]:
        return {"code": self.code, "hand": self.hand, "move": self.move, "message": self.message}


class BadRecord(RuleError):
    code = "bad_record"


class BadOptions(RuleError):
    code = "bad_options"

    def __init__(self, message: str, *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class BadMove(RuleError):
    code = "bad_move"


class WrongStage(RuleError):
    code = "wrong_stage"


class NotHakem(RuleError):
    code = "not_hakem"


class NotYourTurn(RuleError):
    code = "not_your_turn"


class CardNotHeld(RuleError):
    code = "card_not_held"


class MustFollowSuit(RuleError):
    code = "must_follow_suit"


class BadCapture(RuleError):
    code = "bad_capture"


def quote(value: object) -> str:
    """Show somebody's input in a message: short, and on one line."""
    match value:
        case str():
            text = repr(value)
        case int() | float() | None:
            text = json.dumps(value)
        case list():
            text = "a list"
        case _:
            text = "an object"
    return text if len(text) <= 40 else f"{text[:39]}…"
