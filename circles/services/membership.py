"""Starting a circle, and joining one."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import lock_users
from circles.models import Circle, Member
from circles.services import saved_games
from common.text import digits
from games.models import Venue
from games.services import venues
from games.services.editing import refresh_tables_of
from games.services.refusals import Forbidden, TooMany
from games.services.tables import Setup

KIND = "circle"
MOST_MEMBERS = 200
MOST_KEPT = 20


def start_circle(user_id: int, name: str, setup: Setup) -> Circle:
    with transaction.atomic():
        # The user's row is what serialises requests that race for the last place.
        lock_users(pk=user_id)
        if Member.objects.current().filter(user=user_id, is_keeper=True).count() >= MOST_KEPT:
            raise TooMany(
                _("One person can keep at most %(count)s circles.") % {"count": digits(MOST_KEPT)}
            )
        circle = Circle.objects.create(venue=Venue.objects.create(kind=KIND), name=name)
        circle.members.create(user_id=user_id, is_keeper=True)
        circle.games.create(fields=saved_games.fields_of(setup))
    return circle


def join(circle: Circle, user_id: int) -> Member:
    with venues.editing(circle.pk):
        member = circle.members.filter(user=user_id).first()
        if member and member.status == Member.Status.REMOVED:
            raise Forbidden(_("A keeper has removed you from this circle."))
        if member and member.status == Member.Status.MEMBER:
            return member
        if circle.members.filter(status=Member.Status.MEMBER).count() >= MOST_MEMBERS:
            raise TooMany(
                _("This circle is full. It has %(count)s members.")
                % {"count": digits(MOST_MEMBERS)}
            )
        member = member or Member(circle=circle, user_id=user_id)
        member.status = Member.Status.ASKING if circle.asks_to_join else Member.Status.MEMBER
        member.save()
        refresh_tables_of(circle.pk)
    return member
