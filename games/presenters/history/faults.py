"""Why a file was refused, in the reader's language. The rules' own message is English."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.text import digits
from games.rules.errors import RuleError

# `bad_record` has many causes, which only its message tells apart. The first that matches counts.
_CAUSES = {
    r"The record is too large": gettext_noop("The file is too large. The limit is 1 MiB."),
    r"The record is empty": gettext_noop("The file is empty."),
    r"The record is cut off": gettext_noop("The file is cut off before its end."),
    r"The record is not (valid JSON|UTF-8)": gettext_noop("The file is not JSON text."),
    r".* nested too deeply\.$": gettext_noop("The file is nested too deeply."),
    r"The record has \d+ hands": gettext_noop("The record has more than 500 hands."),
    r"The format is": gettext_noop("The record is in a format that this site does not know."),
    r"No game is called": gettext_noop("The record is of a game that this site does not have."),
    r"\w+ is for [\d, ]+ players": gettext_noop("The game is not for that number of players."),
    r"The deck is not the one": gettext_noop(
        "The deck is not the one that its proof gives: a card was changed."
    ),
    r"The deck is a misdeal": gettext_noop("The deck is a misdeal."),
    r"The deck ha|The deck holds": gettext_noop("The deck does not hold every card exactly once."),
    r"The proof's secret does not": gettext_noop("The secret does not match its commitment."),
    r"'first' is": gettext_noop("The wrong player goes first."),
    r"The match was over": gettext_noop("The match was already over."),
    r"The hand before this one": gettext_noop("The hand before this one is unfinished."),
}
_CODES = {
    "bad_record": gettext_noop("A part of the record is missing, or is not in the right form."),
    "bad_options": gettext_noop("The record's house rules are not allowed."),
    "bad_move": gettext_noop("The move cannot be read, or is not part of this game."),
    "wrong_stage": gettext_noop("The move does not belong to that stage of the hand."),
    "not_hakem": gettext_noop("Somebody other than the Hakem names trump."),
    "not_your_turn": gettext_noop("A player moves out of turn."),
    "card_not_held": gettext_noop("The player does not hold that card."),
    "must_follow_suit": gettext_noop("The player could have followed suit, and did not."),
    "bad_capture": gettext_noop("The move does not list exactly what the card takes."),
}


class Fault(NamedTuple):
    cause: str
    place: str = ""
    detail: str = ""
    """In English, with the keys and values of the file."""


def fault_of(error: RuleError) -> Fault:
    matching = (cause for start, cause in _CAUSES.items() if re.match(start, error.message))
    cause = _(next(matching, _CODES[error.code]))
    place = ""
    if error.hand:
        place = _("Hand %(hand)s, move %(move)s") if error.move else _("Hand %(hand)s")
        place %= {"hand": digits(error.hand), "move": digits(error.move)}
    # JSON can spell half a character, which no page can carry.
    return Fault(cause, place, f"{error.code}: {error.message}".encode(errors="replace").decode())
