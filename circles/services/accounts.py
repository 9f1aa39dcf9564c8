"""What a change to an account means for its circles."""

from django.db import transaction
from django.db.models import Q

from accounts.models import User, lock_users
from circles.models import ChatLine, Handover, Member, PersonalLink, Request
from circles.services import circles, keepers, membership
from circles.services.merging import merge_members
from games.services import venues
from games.services.accounts import lock_account
from games.services.editing import refresh_tables_of


def circle_ids(user_id: int) -> list[int]:
    """Where this user has a place, or asks for one. In the order in which circles are locked."""
    places = Member.objects.filter(user=user_id).values_list("circle", flat=True)
    return sorted(places.union(Request.objects.filter(user=user_id).values_list("circle")))


def end_dead_links(user: User) -> None:
    """A password ends a personal link for good. Disabling the account revokes it."""
    links = PersonalLink.objects.filter(member__user=user)
    if not user.is_guest:
        links.delete()
    elif not user.is_active:
        links.update(digest=None)


@transaction.atomic
def leave_everything(user_id: int) -> None:
    """For somebody who can never come back. A circle in which they were alone ends with them."""
    lock_account(user_id)
    places = Member.objects.filter(user=user_id, status=Member.Status.MEMBER)
    for member in filter(membership.is_alone, places):
        circles.lock_tables_of(member.circle_id)
    for circle_id in circle_ids(user_id):
        with venues.editing(circle_id):
            Request.objects.filter(circle=circle_id, user=user_id).delete()
            place = places.filter(circle=circle_id).first()
            if place and membership.is_alone(place):
                circles.dissolve(circle_id)
            elif place:
                membership.vacate(place, Member.Status.LEFT)


def see_guest_off(guest_id: int) -> None:
    """A guest has logged out of their last browser. One with a personal link can come back."""
    if not PersonalLink.objects.filter(member__user=guest_id).exists():
        leave_everything(guest_id)


def erase(user_id: int) -> None:
    """Before an account is deleted. Its places stay in the standings, with no name."""
    leave_everything(user_id)
    ChatLine.objects.filter(member__user=user_id).delete()


@transaction.atomic
def bring_guest_along(guest_id: int, account_id: int) -> None:
    users = {user.pk: user for user in lock_users(pk__in=[guest_id, account_id])}
    if len(users) < 2 or not users[guest_id].is_guest or not users[account_id].is_active:
        return
    # The account came by itself, so no keeper's link may lead into it.
    PersonalLink.objects.filter(member__user=guest_id).delete()
    Handover.objects.filter(former_user=guest_id).update(former_user=account_id)
    for circle_id in circle_ids(guest_id):
        with venues.editing(circle_id):
            _move_place(circle_id, guest_id, account_id)
            _move_request(circle_id, guest_id, account_id)
            refresh_tables_of(circle_id)


def _move_place(circle_id: int, guest_id: int, account_id: int) -> None:
    places = Member.objects.filter(circle=circle_id)
    guests, own = places.filter(user=guest_id).first(), places.filter(user=account_id).first()
    if guests is None:
        return
    place = own or guests
    place.is_keeper = bool(own and own.is_keeper) or (
        guests.is_keeper and keepers.can_keep_another(account_id)
    )
    if own:
        merge_members(guests, own)
        # Logging in neither undoes a removal, nor costs a member their place.
        if own.status == Member.Status.LEFT:
            own.status = guests.status
        own.is_keeper = own.is_keeper and own.status == Member.Status.MEMBER
    place.user_id = account_id
    place.save(update_fields=["user", "status", "is_keeper"])


def _move_request(circle_id: int, guest_id: int, account_id: int) -> None:
    asked = Request.objects.filter(circle=circle_id)
    if not asked.filter(user=account_id).exists():
        asked.filter(user=guest_id).update(user=account_id)
    asked.filter(user=guest_id).delete()
    place = Member.objects.filter(circle=circle_id, user=account_id).first()
    if place and place.status == Member.Status.REMOVED:
        asked.filter(user=account_id).delete()
    elif place and place.status == Member.Status.MEMBER:
        asked.filter(Q(is_claim=False) | Q(place=place), user=account_id).delete()
