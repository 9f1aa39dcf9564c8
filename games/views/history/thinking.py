"""The expert's longer work on finished hands, each piece of which is done once and in turn."""

import hashlib
import json
import threading
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache
from django.utils.translation import gettext as _

from common import priority
from common.ratelimits import Rate
from common.threads import release_connection
from games import bots
from games.presenters.words import why_only_casual
from games.rules.registry import PLUGINS
from games.services.history import Played
from games.services.refusals import Conflict, TooMany

T = TypeVar("T")
KEPT_SECONDS = 24 * 60 * 60
# One piece at a time, so that they never crowd out the bots at the tables.
turn = threading.Lock()


def require_expert(played: Played) -> None:
    if not played.hand.outcome:
        raise Conflict(_("Only a finished hand can be reviewed."))
    if not PLUGINS[played.hand.game].engine:
        raise Conflict(_("This game has no expert bot to review a hand."))
    if reason := why_only_casual():
        raise Conflict(reason)


def known(question: object, played: Played) -> object:
    return cache.get(_key(question, played))


def answer(
    question: object, played: Played, work: Callable[[], T], rate: Rate, visitor: object
) -> T | None:
    """None while the bots are not ready, or are busy with another piece."""
    key = _key(question, played)
    found: T | None = cache.get(key)
    if found is None and (found := in_turn(work, rate, visitor)) is not None:
        cache.set(key, found, KEPT_SECONDS)
    return found


def in_turn(work: Callable[[], T], rate: Rate, visitor: object) -> T | None:
    if not bots.is_warm() or not turn.acquire(blocking=False):
        return None
    try:
        if not rate.spend(visitor):
            raise TooMany(_("That is a lot of reviews. Try again in ten minutes."))
        release_connection()
        priority.give_way()
        return work()
    finally:
        turn.release()


def _key(question: object, played: Played) -> str:
    asked = json.dumps([question, played.as_record().as_json(), played.hand.redeals])
    return f"thinking:{hashlib.sha256(asked.encode()).hexdigest()}"
