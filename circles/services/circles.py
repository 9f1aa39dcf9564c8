"""What keepers change of the circle itself: its name, its door, its link, and its end."""

from django.db import transaction
from django.utils.translation import gettext as _

from circles.models import Circle, Member, Request
from circles.models.circles import new_code
from circles.services import membership
from circles.services.editing import editing, require_keeper
from common.text import fold
from games.models import Table, Venue
from games.services.accounts import lock_tables
from games.services.editing import refresh, refresh_tables_of
from games.services.refusals import Conflict, Refused


def change(keeper: Member, name: str | None, asks_to_join: bool | None) -> None:
    """None leaves a thing as it is. Opening the door lets in those who wait at it."""
    with editing(keeper, as_keeper=True) as keeper:
        circle = keeper.circle
        circle.name = name or circle.name
        circle.asks_to_join = circle.asks_to_join if asks_to_join is None else asks_to_join
        circle.save(update_fields=["name", "asks_to_join"])
        for asked in Request.objects.waiting().filter(circle=circle, is_claim=False).order_by("pk"):
            if not circle.asks_to_join and membership.has_room(circle):
                membership.admit(circle, asked.user_id)
        refresh_tables_of(circle.pk)


def replace_link(keeper: Member, code: str) -> Circle:
    """`code` is the one to replace, so that two keepers who both do it make one new link."""
    with editing(keeper, as_keeper=True) as keeper:
        circle = keeper.circle
        if code.lower() != circle.code:
            raise Conflict(_("That link has already been replaced."))
        circle.former_codes.create(code=circle.code)
        circle.code = new_code()
        circle.save(update_fields=["code"])
        members = Member.objects.current().filter(circle=circle)
        circle.requests.exclude(user__in=members.values("user")).delete()
        refresh_tables_of(circle.pk)
    return circle


def delete(keeper: Member, typed_name: str) -> None:
    require_keeper(keeper)
    if fold(typed_name) != fold(keeper.circle.name):
        raise Refused(_("To delete the circle, type its name."))
    with transaction.atomic():
        lock_tables_of(keeper.circle_id)
        with editing(keeper, as_keeper=True):
            dissolve(keeper.circle_id)


def lock_tables_of(circle_id: int) -> None:
    lock_tables(Table.objects.filter(venue=circle_id).only("pk"))


def dissolve(circle_id: int) -> None:
    """Under the locks of its tables and itself. The tables go on, as their players' own."""
    # A cached table would otherwise go on naming the venue, and admitting its audience.
    refresh(Table.objects.filter(venue=circle_id))
    Venue.objects.filter(pk=circle_id).delete()
