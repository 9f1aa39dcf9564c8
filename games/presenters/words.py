"""The players' words for what every game shares."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.utils.translation import get_language, gettext_lazy, pgettext, pgettext_lazy
from django.utils.translation import gettext as _

from games.models import Table
from games.rules import compiler
from games.rules.cards import Card, rank_of, suit_of
from games.rules.vocabulary import Outcome

SUITS = {
    "S": gettext_lazy("Spades"),
    "H": gettext_lazy("Hearts"),
    "D": gettext_lazy("Diamonds"),
    "C": gettext_lazy("Clubs"),
}
OUTCOMES: dict[str, Any] = {
    Outcome.NORMAL: pgettext_lazy("outcome", "Normal"),
    Outcome.REDEAL: gettext_lazy("Redeal"),
}
LEVELS = {
    "casual": pgettext_lazy("bot level", "Casual"),
    "strong": pgettext_lazy("bot level", "Strong"),
    "expert": pgettext_lazy("bot level", "Expert"),
}
PACES = dict(Table.Pace.choices)
_RANKS = {
    "A": gettext_lazy("Ace"),
    "K": gettext_lazy("King"),
    "Q": gettext_lazy("Queen"),
    "J": gettext_lazy("Jack"),
    # Persian has a word for each, and a digit would run into the one before it.
    "T": pgettext_lazy("rank", "10"),
    "9": pgettext_lazy("rank", "9"),
    "8": pgettext_lazy("rank", "8"),
    "7": pgettext_lazy("rank", "7"),
    "6": pgettext_lazy("rank", "6"),
    "5": pgettext_lazy("rank", "5"),
    "4": pgettext_lazy("rank", "4"),
    "3": pgettext_lazy("rank", "3"),
    "2": pgettext_lazy("rank", "2"),
}
_JOKERS = {"XR": gettext_lazy("Red joker"), "XB": gettext_lazy("Black joker")}
REFUSALS = {
    "bad_move": gettext_lazy("That is not a move at this table."),
    "wrong_stage": gettext_lazy("That move does not belong to this stage of the hand."),
    "not_hakem": gettext_lazy("Only the Hakem names trump."),
    "not_your_turn": gettext_lazy("It is not your turn."),
    "card_not_held": gettext_lazy("You do not hold that card."),
    "must_follow_suit": gettext_lazy("You must follow suit."),
}


def card_name(card: Card) -> str:
    return _card_name(card, get_language())


@cache
def _card_name(card: Card, language: str) -> str:
    if card in _JOKERS:
        return str(_JOKERS[card])
    return _("%(rank)s of %(suit)s") % {"rank": _RANKS[rank_of(card)], "suit": SUITS[suit_of(card)]}


def comma() -> str:
    return pgettext("between the items of a list", ", ")


def listed(items: Iterable[str]) -> str:
    return comma().join(items)


def card_names(cards: Iterable[Card]) -> str:
    return listed(map(card_name, cards))


def why_only_casual() -> str:
    """Empty on a site that has all the bots."""
    if compiler.is_available():
        return ""
    return _(
        "This site’s computer lacks numba, the library that the strong and expert bots need. "
        "So every bot is casual, and there are no reviews and no daily deal."
    )


def level_name(level: str) -> str:
    return str(LEVELS.get(level, level))
