"""Finding a circle, and the one way to change it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from circles.models import Circle, FormerCode, Member
from games.services import venues
from games.services.accounts import lock_account
from games.services.refusals import Conflict, Forbidden, NoSuchTable


def find(code: str, user_id: int | None) -> Circle:
    """A link that was replaced finds its circle for the members alone."""
    own = Member.objects.current().filter(user=user_id).values("circle")
    former = FormerCode.objects.filter(code=code.lower(), circle__in=own).values("circle")
    circle = Circle.objects.filter(Q(code=code.lower()) | Q(pk__in=former)).first()
    if circle is None:
        raise NoSuchTable(
            _("No circle has that link. It may have been replaced: ask for a new one.")
        )
    return circle


def require_member(circle_id: int, user_id: int | None) -> Member:
    members = Member.objects.current().select_related("circle", "user")
    member = members.filter(circle=circle_id, user=user_id).first()
    if member is None:
        raise Forbidden(_("Only the circle’s members can do that."))
    return member


def require_keeper(member: Member) -> None:
    if not member.is_keeper:
        raise Forbidden(_("Only a keeper of the circle can do that."))


@contextmanager
def editing(member: Member, *, as_keeper: bool = False) -> Iterator[Member]:
    """Lock a member's circle, and yield the member as they now stand, with `circle` read afresh.

    Once it commits, the circle's open pages are pushed. Lock no user or table inside it.
    """
    with venues.editing(member.circle_id):
        member = require_member(member.circle_id, member.user_id)
        if as_keeper:
            require_keeper(member)
        yield member


@contextmanager
def editing_member(
    member: Member, other_id: int, *, as_keeper: bool = True
) -> Iterator[tuple[Member, Member]]:
    """As `editing`, for a change to another's place. Their account and tables are locked first."""
    if as_keeper:
        require_keeper(member)
    others = Member.objects.filter(circle=member.circle_id, pk=other_id, user__isnull=False)
    with transaction.atomic():
        if user_id := others.values_list("user", flat=True).first():
            lock_account(user_id)
        with editing(member, as_keeper=as_keeper) as member:
            other = others.select_related("user").filter(user=user_id).first()
            if other is None:
                raise _gone()
            yield member, other


def require_current(member: Member) -> None:
    if not Member.objects.current().filter(pk=member.pk).exists():
        raise _gone()


def _gone() -> Conflict:
    return Conflict(_("That person is no longer a member."))
