"""A relative whom a keeper adds by name, and the link that logs them in."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.links import digest_of, end_logins
from accounts.models import User
from circles.models import Member, PersonalLink
from circles.services import membership, schedule
from circles.services.editing import editing, editing_member
from common import ratelimits
from games.services.refusals import Conflict, Forbidden, Refused, TooMany


def find(token: str) -> PersonalLink | None:
    members = Member.objects.current().filter(user__is_guest=True)
    links = PersonalLink.objects.select_related("member__user", "member__circle")
    return links.filter(digest=digest_of(token.lower()), member__in=members).first()


def add_relative(keeper: Member, name: str, token: str) -> None:
    with editing(keeper, as_keeper=True) as keeper:
        membership.require_room(keeper.circle)
        if not ratelimits.ADDED_RELATIVES.spend(keeper.user_id):
            raise TooMany(_("You have added too many people this hour. Try again later."))
        member = membership.admit(keeper.circle, User.objects.create_guest(name).pk)
        _store(PersonalLink(member=member), token)


def renew(keeper: Member, member_id: int, token: str) -> None:
    """For a link that was mislaid. The old one stops working, and no browser is logged out."""
    with editing_member(keeper, member_id) as (keeper, member):
        _store(_link_of(member), token)


def revoke(keeper: Member, member_id: int) -> None:
    """For a link in the wrong hands. Every login of theirs came from it, so every one ends."""
    with editing_member(keeper, member_id) as (keeper, member):
        link = _link_of(member)
        if member == keeper:
            raise Refused(_("That would lock you out. Set a password, which ends your link."))
        assert member.user
        link.digest = None
        link.save()
        # Somebody who cannot log in must not become the only keeper.
        Member.objects.filter(pk=member.pk).update(is_keeper=False)
        _shut_out(member.user)


def give_up(user: User) -> None:
    """No keeper can be this user any more: their link ends for good, and so do its logins."""
    with transaction.atomic():
        _shut_out(user)
        PersonalLink.objects.filter(member__user=user).delete()


def _shut_out(user: User) -> None:
    """A calendar's feed needs no login, and holds its circle's link."""
    end_logins(user)
    schedule.end_feeds(*user.memberships.all())


def _link_of(member: Member) -> PersonalLink:
    link = PersonalLink.objects.filter(member=member, member__user__is_guest=True).first()
    if link is None:
        raise Forbidden(
            _("Only somebody whom a keeper added has a personal link, until they set a password.")
        )
    return link


def _store(link: PersonalLink, token: str) -> None:
    link.digest, link.made_at = digest_of(token), timezone.now()
    if PersonalLink.objects.filter(digest=link.digest).exists():
        raise Conflict(_("That link has already been made."))
    link.save()
