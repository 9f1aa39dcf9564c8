"""A keeper's answer to a request, and the claim of a lost place."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import lock_users
from circles.models import Handover, Member, PersonalLink, Request
from circles.services import keepers, membership, requests, schedule
from circles.services.editing import editing, editing_member, require_keeper
from circles.services.merging import merge_members
from games.services.editing import refresh_tables_of
from games.services.refusals import Conflict, Forbidden, Refused


def is_claimable(place: Member) -> bool:
    """Also the place of a guest who has left, as one does by logging out."""
    is_guests = place.user is not None and place.user.is_guest and place.user.is_active
    return is_guests and place.status != Member.Status.REMOVED


def claim(member: Member, place_id: int) -> None:
    with editing_member(member, place_id, as_keeper=False) as (member, place):
        assert member.user_id
        _require_claimable(place, member.user_id)
        requests.ask(member.circle, member.user_id, is_claim=True, place=place)


def decline(keeper: Member, request_id: int) -> None:
    with editing(keeper, as_keeper=True):
        asked = _waiting(keeper, request_id)
        asked.is_declined = True
        asked.save(update_fields=["is_declined"])


def agree(keeper: Member, request_id: int, place_id: int | None = None) -> None:
    """With a place, the asker takes it over. With none, they come in as somebody new."""
    require_keeper(keeper)
    asked = _waiting(keeper, request_id)
    if place_id:
        _hand_over(keeper, asked, place_id)
        return
    with editing(keeper, as_keeper=True) as keeper:
        asked = _waiting(keeper, request_id)
        if Member.objects.current().filter(circle=keeper.circle, user=asked.user_id).exists():
            raise Refused(_("Choose whose place it is."))
        membership.admit(keeper.circle, asked.user_id)


@transaction.atomic
def _hand_over(keeper: Member, asked: Request, place_id: int) -> None:
    """Only this circle's place moves. The former user's seats and other circles stay theirs."""
    owners = Member.objects.filter(circle=keeper.circle_id, pk=place_id, user__isnull=False)
    lock_users(pk__in=[asked.user_id, *owners.values_list("user", flat=True)])
    with editing_member(keeper, place_id) as (keeper, place):
        asked, circle, former_id = _waiting(keeper, asked.pk), keeper.circle, place.user_id
        if not asked.is_claim:
            raise Refused(_("They asked to join, and claim nobody’s place."))
        if keeper.user_id in (asked.user_id, former_id):
            raise Forbidden(_("This is about your own place, so another keeper has to agree."))
        _require_claimable(place, asked.user_id)
        own = circle.members.filter(user=asked.user_id).first()
        if Member.Status.MEMBER not in (place.status, own and own.status):
            membership.require_room(circle)
        place.is_keeper = bool(own and own.is_keeper) or (
            place.is_keeper and keepers.can_keep_another(asked.user_id)
        )
        # Whoever has the old browser has these links too.
        PersonalLink.objects.filter(member=place).delete()
        schedule.end_feeds(place)
        circle.requests.filter(user__in=[asked.user_id, former_id]).delete()
        if own:
            merge_members(own, place)
        place.user_id, place.status = asked.user_id, Member.Status.MEMBER
        place.save(update_fields=["user", "status", "is_keeper"])
        Handover.objects.create(member=place, former_user_id=former_id, agreed_by=keeper)
        refresh_tables_of(circle.pk)


def _waiting(keeper: Member, request_id: int) -> Request:
    asked = Request.objects.waiting().filter(circle=keeper.circle_id, pk=request_id).first()
    if asked is None:
        raise Conflict(_("That request has already been answered, or taken back."))
    return asked


def _require_claimable(place: Member, user_id: int) -> None:
    if place.user_id == user_id:
        raise Refused(_("That place is already yours."))
    if place.user and not place.user.is_guest:
        raise Forbidden(_("That member has a password. If it is you, log in with it."))
    if not is_claimable(place):
        raise Forbidden(_("That place cannot be claimed."))
