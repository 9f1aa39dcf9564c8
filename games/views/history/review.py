"""The expert's review of a hand, which is worked out once and when somebody asks."""

import hashlib
import json
import threading
from typing import TYPE_CHECKING, Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common import ratelimits
from games import bots
from games.presenters.faces import FACES
from games.presenters.history.slips import advice
from games.rules.registry import PLUGINS
from games.services.history import Played
from games.services.refusals import Conflict, Refused, TooMany
from games.views.history.decorators import private, visitor_of
from games.views.history.sources import Finder

if TYPE_CHECKING:
    from games.bots.review import Slip

KEPT_SECONDS = 24 * 60 * 60
# Reviews take turns, so that they never crowd out the bots at the tables.
_reviewing = threading.Lock()


@require_safe
@private
def review(request: HttpRequest, find: Finder, **where: Any) -> HttpResponse:
    source = find(request, **where)
    hand, play = source.played
    if not hand.outcome:
        raise Conflict(_("Only a finished hand can be reviewed."))
    if not PLUGINS[hand.game].engine:
        raise Conflict(_("This game has no expert bot to review a hand."))
    seats = {"": None} | {str(seat): (seat,) for seat in range(hand.players)}
    if (chosen := request.GET.get("seat", "")) not in seats:
        raise Refused(_("This hand has no such seat."))
    slips = _slips(source.played, seats[chosen], visitor_of(request))
    if slips is None:
        return render(request, "history/review-waiting.html", status=202)
    findings = []
    for slip in slips:
        roster = source.roster.at_move(slip.number)
        mover = roster.mover(slip.seat, by_bot=slip.number in play.bot_moves)
        findings.append((slip, advice(FACES[hand.game], mover, slip.played, slip.better)))
    return render(request, "history/review.html", {"findings": findings})


def _slips(played: Played, seats: tuple[int] | None, visitor: object) -> "list[Slip] | None":
    """Returns None while the bots are not ready, or another review is under way."""
    asked = json.dumps([played.as_record().as_json(), played.hand.redeals, seats])
    key = f"review:{hashlib.sha256(asked.encode()).hexdigest()}"
    slips: list[Slip] | None = cache.get(key)
    if slips is not None or not bots.is_warm() or not _reviewing.acquire(blocking=False):
        return slips
    try:
        if not ratelimits.REVIEWS.spend(visitor):
            raise TooMany(_("That is a lot of reviews. Try again in ten minutes."))
        # The search brings a compiler with it, which the other pages should not wait for.
        from games.bots.review import review_hand

        slips = review_hand(played.hand.dealt(), played.play.moves, seats)
    finally:
        _reviewing.release()
    cache.set(key, slips, KEPT_SECONDS)
    return slips
