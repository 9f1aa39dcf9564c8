"""Chat, and the hints that the whole table hears of."""

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common import ratelimits
from common.text import digits, one_line
from games.models import ChatLine
from games.models.chat import LONGEST_CHAT_LINE
from games.rules.game import View
from games.services.editing import editing
from games.services.permissions import require_seat
from games.services.refusals import Conflict, Forbidden, Refused, TooMany

PHRASES = {
    "hello": gettext_lazy("Hello!"),
    "well_played": gettext_lazy("Well played!"),
    "thanks": gettext_lazy("Thank you"),
    "sorry": gettext_lazy("Sorry, partner"),
    "your_turn": gettext_lazy("Your turn!"),
    "one_moment": gettext_lazy("One moment"),
    "again": gettext_lazy("One more match?"),
    "goodbye": gettext_lazy("Goodbye"),
}


def accept_line(user_id: int, text: str) -> str:
    """The line as it is stored. It counts towards its writer's limit."""
    text = one_line(text)
    if not text:
        raise Refused(_("Write something first."))
    if len(text) > LONGEST_CHAT_LINE:
        raise Refused(
            _("A message has at most %(count)s characters.") % {"count": digits(LONGEST_CHAT_LINE)}
        )
    if not ratelimits.CHAT.spend(user_id):
        raise TooMany(_("You are writing very fast. Wait a few seconds."))
    return text


def say(code: str, user_id: int, text: str = "", phrase: str = "") -> None:
    if phrase and phrase not in PHRASES:
        raise Refused(_("There is no such quick phrase."))
    line = accept_line(user_id, phrase or text)
    text = "" if phrase else line
    with editing(code, new_version=False) as snapshot:
        if not snapshot.admits(user_id):
            raise Forbidden(_("You have no seat at this table."))
        if not snapshot.table.chat:
            raise Forbidden(_("The host has turned chat off."))
        ChatLine.objects.create(table=snapshot.table, user_id=user_id, text=text, phrase=phrase)


def take_hint(code: str, user_id: int, version: int) -> View:
    """Mark the hint for all to see, and return the view that a bot may advise on."""
    if not ratelimits.HINTS.spend(user_id):
        raise TooMany(_("That is a lot of hints. Try this one yourself."))
    with editing(code, new_version=False) as snapshot:
        seat = require_seat(snapshot, user_id)
        if not snapshot.table.hints:
            raise Forbidden(_("The host has not allowed hints at this table."))
        if snapshot.table.version != version:
            raise Conflict(_("The table has moved on."))
        if snapshot.state is None or snapshot.to_act != seat:
            raise Forbidden(_("It is not your turn."))
        uncounted = snapshot.table.seats.filter(number=seat).exclude(hinted_version=version)
        if not snapshot.table.practice:
            uncounted.update(hints_taken=F("hints_taken") + 1, hinted_version=version)
        return snapshot.state.view(seat)
