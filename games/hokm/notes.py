"""What the table explains, because a player who knows plain Hokm would wonder at it."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.text import digits
from games.hokm.rules.view import HokmView
from games.presenters.face import Words

ORDER_HINTS: Words = {
    "saras": _("Ace high"),
    "naras": _("Two high"),
    "taknaras": _("Ace, then two"),
}
_ORDERS: Words = {
    "saras": _("Saras: there is no trump, and the highest card of the suit led wins."),
    "naras": _(
        "Naras: there is no trump, and the lowest card of the suit led wins. The ace loses."
    ),
    "taknaras": _("Tak-Naras: there is no trump. The ace wins, and after it the lowest card."),
}


def note(view: HokmView) -> str:
    """Why the hand goes on past its usual end, or else what an order of the cards means."""
    if view.result:
        return ""
    target = view.options.hand_target_tricks
    if max(view.tricks) < target:
        return str(_ORDERS.get(view.call or "", ""))
    if view.options.baam:
        return gettext(
            "It is a Kot already. Play goes on for a Baam: all the tricks win the match."
        )
    why = gettext("With three players, %(count)s tricks win only when nobody can catch up.")
    return why % {"count": digits(target)}
