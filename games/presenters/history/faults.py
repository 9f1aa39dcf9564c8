"""Why a file was refused, in the reader's language. The rules' own message is English."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from common.text import digits
from games.presenters.faces import of_all_games
from games.rules.errors import RuleError

# By an error's cause if it has one, and otherwise by its code.
_FAULTS = of_all_games("faults") | {
    "too_large": _("The file is too large. The limit is 1 MiB."),
    "empty": _("The file is empty."),
    "cut_off": _("The file is cut off before its end."),
    "not_json": _("The file is not JSON text."),
    "too_deep": _("The file is nested too deeply."),
    "too_many_hands": _("The record has more than 500 hands."),
    "unknown_format": _("The record is in a format that this site does not know."),
    "unknown_game": _("The record is of a game that this site does not have."),
    "wrong_players": _("The game is not for that number of players."),
    "changed_deck": _("The deck is not the one that its proof gives: a card was changed."),
    "misdeal": _("The deck is a misdeal."),
    "wrong_cards": _("The deck does not hold every card exactly once."),
    "wrong_secret": _("The secret does not match its commitment."),
    "wrong_first": _("The wrong player goes first."),
    "match_over": _("The match was already over."),
    "unfinished_hand": _("The hand before this one is unfinished."),
    "bad_record": _("A part of the record is missing, or is not in the right form."),
    "bad_options": _("The record's house rules are not allowed."),
    "bad_move": _("The move cannot be read, or is not part of this game."),
    "wrong_stage": _("The move does not belong to that stage of the hand."),
    "not_hakem": _("Somebody other than the Hakem names trump."),
    "not_your_turn": _("A player moves out of turn."),
    "card_not_held": _("The player does not hold that card."),
    "must_follow_suit": _("The player could have followed suit, and did not."),
}


class Fault(NamedTuple):
    cause: str
    place: str = ""
    detail: str = ""
    """In English, with the keys and values of the file."""


def fault_of(error: RuleError) -> Fault:
    cause, place = str(_FAULTS.get(error.cause) or _FAULTS[error.code]), ""
    if error.hand:
        where = _("Hand %(hand)s, move %(move)s") if error.move else _("Hand %(hand)s")
        place = where % {"hand": digits(error.hand), "move": digits(error.move)}
    # JSON can spell half a character, which no page can carry.
    return Fault(cause, place, f"{error.code}: {error.message}".encode(errors="replace").decode())
