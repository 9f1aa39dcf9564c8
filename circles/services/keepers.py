"""Who keeps a circle. While it has a member, it has a keeper."""

from django.utils.translation import gettext as _

from circles.models import Member
from circles.services.editing import editing_member, require_current
from common.text import digits
from games.services.refusals import Conflict, TooMany

MOST_KEPT = 20


def can_keep_another(user_id: int | None) -> bool:
    return Member.objects.current().filter(user=user_id, is_keeper=True).count() < MOST_KEPT


def require_can_keep_another(user_id: int | None) -> None:
    """The caller holds the user's row, which serialises requests that race for the last place."""
    if not can_keep_another(user_id):
        raise TooMany(
            _("One person can keep at most %(count)s circles.") % {"count": digits(MOST_KEPT)}
        )


def set_keeper(keeper: Member, member_id: int, is_keeper: bool) -> None:
    with editing_member(keeper, member_id) as (keeper, member):
        require_current(member)
        if member.is_keeper == is_keeper:
            return
        keepers = Member.objects.current().filter(circle=member.circle_id, is_keeper=True)
        if is_keeper:
            require_can_keep_another(member.user_id)
        elif not keepers.exclude(pk=member.pk).exists():
            raise Conflict(_("A circle needs a keeper. Name another one first."))
        member.is_keeper = is_keeper
        member.save(update_fields=["is_keeper"])


def appoint_if_none(circle_id: int) -> None:
    """The member of longest standing, preferably one who can log in and is within the limit."""
    members = Member.objects.current().filter(circle=circle_id)
    if members.filter(is_keeper=True).exists():
        return
    absent = members.filter(personal_link__isnull=False, user__last_login=None)
    absent_ids = set(absent.values_list("pk", flat=True))
    heir = min(
        members.order_by("joined_at", "pk"),
        key=lambda member: (member.pk in absent_ids, not can_keep_another(member.user_id)),
        default=None,
    )
    if heir:
        Member.objects.filter(pk=heir.pk).update(is_keeper=True)
