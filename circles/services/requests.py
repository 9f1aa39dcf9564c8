"""Asking the keepers, and taking the question back."""

from django.utils.translation import gettext as _

from circles.models import Circle, Member, Request
from common import ratelimits
from common.text import digits
from games.services import venues
from games.services.refusals import TooMany

MOST_WAITING = 30


def ask(circle: Circle, user_id: int, *, is_claim: bool, place: Member | None = None) -> None:
    """Under the circle's lock. It takes the place of whatever this user asked before."""
    waiting = Request.objects.waiting().filter(circle=circle)
    if waiting.filter(user=user_id, is_claim=is_claim, place=place).exists():
        return
    if waiting.exclude(user=user_id).count() >= MOST_WAITING:
        raise TooMany(
            _("%(count)s requests are already waiting here. Try again once a keeper has answered.")
            % {"count": digits(MOST_WAITING)}
        )
    if not ratelimits.CIRCLE_REQUESTS.spend(user_id):
        raise TooMany(_("You have asked too often this hour. Try again later."))
    # A new row, so that a keeper's answer to the earlier question is none to this one.
    circle.requests.filter(user=user_id).delete()
    circle.requests.create(user_id=user_id, is_claim=is_claim, place=place)


def withdraw(circle: Circle, user_id: int) -> None:
    own = circle.requests.filter(user=user_id)
    if own.exists():
        with venues.editing(circle.pk):
            own.delete()
