"""Starting a circle, joining one, and going from it."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User, lock_users
from circles.models import Circle, Member, PersonalLink, Request
from circles.services import keepers, requests, saved_games, schedule
from circles.services.editing import editing_member
from common.text import digits
from games.models import Table, Venue
from games.services import seating, venues
from games.services.editing import refresh_tables_of
from games.services.refusals import Conflict, Forbidden, Refused, TooMany
from games.services.tables import Setup

KIND = "circle"
MOST_MEMBERS = 200


def start_circle(user_id: int, name: str, setup: Setup) -> Circle:
    with transaction.atomic():
        lock_users(pk=user_id)
        keepers.require_can_keep_another(user_id)
        circle = Circle.objects.create(venue=Venue.objects.create(kind=KIND), name=name)
        circle.members.create(user_id=user_id, is_keeper=True)
        circle.games.create(fields=saved_games.fields_of(setup))
    return circle


def join(circle: Circle, user_id: int, *, is_claim: bool = False) -> None:
    """Come in, or ask to. A lost place can be claimed even in a full circle."""
    with transaction.atomic():
        lock_users(pk=user_id)
        with venues.editing(circle.pk):
            circle = Circle.objects.get(pk=circle.pk)
            status = circle.members.filter(user=user_id).values_list("status", flat=True).first()
            if status == Member.Status.REMOVED:
                raise Forbidden(_("A keeper has removed you from this circle."))
            is_in = status == Member.Status.MEMBER
            if not (is_in or is_claim):
                require_room(circle)
            if not (is_in or circle.asks_to_join) and has_room(circle):
                admit(circle, user_id)
            elif not (is_in or is_claim):
                requests.ask(circle, user_id, is_claim=False)
            if is_claim:
                requests.ask(circle, user_id, is_claim=True)


def join_by_name(circle: Circle, name: str, avatar: str, *, is_claim: bool = False) -> User:
    """A refusal leaves no guest behind."""
    with transaction.atomic():
        guest = User.objects.create_guest(name, avatar)
        join(circle, guest.pk, is_claim=is_claim)
    return guest


def has_room(circle: Circle) -> bool:
    return circle.members.filter(status=Member.Status.MEMBER).count() < MOST_MEMBERS


def require_room(circle: Circle) -> None:
    if not has_room(circle):
        raise TooMany(
            _("This circle is full. It has %(count)s members.") % {"count": digits(MOST_MEMBERS)}
        )


def admit(circle: Circle, user_id: int) -> Member:
    """Under the circle's lock. Somebody who once left has their old place again."""
    require_room(circle)
    member, _is_new = circle.members.update_or_create(
        user_id=user_id, defaults={"status": Member.Status.MEMBER}
    )
    circle.requests.filter(user=user_id).delete()
    refresh_tables_of(circle.pk)
    return member


def leave(member: Member) -> None:
    with editing_member(member, member.pk, as_keeper=False) as (member, _same):
        if is_alone(member):
            raise Conflict(_("You are the only member. To go, delete the circle."))
        vacate(member, Member.Status.LEFT)


def remove(keeper: Member, member_id: int) -> None:
    with editing_member(keeper, member_id) as (keeper, member):
        if member == keeper:
            raise Refused(_("You cannot remove yourself. Leave the circle instead."))
        vacate(member, Member.Status.REMOVED)


def is_alone(member: Member) -> bool:
    """A disabled account counts as company, since it may be enabled again."""
    members = Member.objects.filter(circle=member.circle_id, status=Member.Status.MEMBER)
    return not members.exclude(pk=member.pk).exists()


def vacate(member: Member, status: Member.Status) -> None:
    """Under the locks of the member's account and circle. Their row stays, for the standings."""
    unpair(member)
    Member.objects.filter(pk=member.pk).update(status=status, is_keeper=False)
    PersonalLink.objects.filter(member=member).delete()
    schedule.end_membership(member)
    Request.objects.filter(circle=member.circle_id, user=member.user_id).delete()
    if member.user_id:
        _unseat(member.circle_id, member.user_id)
    refresh_tables_of(member.circle_id)


def unpair(member: Member) -> None:
    Member.objects.filter(Q(pk=member.pk) | Q(partner=member)).update(partner=None)


def _unseat(circle_id: int, user_id: int) -> None:
    """Bots take their seats at the circle's tables, so that none waits for them."""
    tables = Table.objects.filter(venue=circle_id, status__in=Table.UNFINISHED)
    theirs = tables.filter(Q(host=user_id) | Q(seats__user=user_id)).order_by("pk").distinct()
    for code in list(theirs.values_list("code", flat=True)):
        seating.leave(code, user_id)
