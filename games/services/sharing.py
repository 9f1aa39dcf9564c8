"""Hands that are shared by link."""

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.models import Hand, Participant, Seat
from games.models.history import new_token
from games.services.history import Played, load_played, sat_at, tables_of
from games.services.refusals import Forbidden, NoSuchTable


def set_sharing(hand: Hand, user_id: int, *, shared: bool) -> None:
    """Sharing twice keeps the link. Sharing after a stop makes a new one."""
    if not sat_at(hand.table, user_id):
        raise Forbidden(_("Only those who played at this table can share its hands."))
    if shared and not hand.table.allows_sharing:
        raise Forbidden(_("The hands of this table cannot be shared by link."))
    row = Hand.objects.open().filter(pk=hand.pk)
    if shared:
        row.filter(share_token=None).update(share_token=new_token())
    else:
        row.update(share_token=None)
    hand.refresh_from_db(fields=["share_token"])


def shared_hand(token: str) -> Played:
    hand = Hand.objects.open().filter(share_token=token).first()
    if hand is None:
        raise NoSuchTable(_("This hand is no longer shared, or the link is incomplete."))
    return load_played(hand)


def withdraw_orphaned_links(user_id: int) -> None:
    """Before an account is deleted: withdraw the links that nobody else could withdraw."""
    seats = Seat.objects.filter(table=OuterRef("table"))
    participants = Participant.objects.filter(hand__table=OuterRef("table"))
    Hand.objects.filter(
        ~Exists(seats.filter(user__is_active=True).exclude(user=user_id)),
        ~Exists(participants.filter(user__is_active=True).exclude(user=user_id)),
        table__in=tables_of(user_id),
        share_token__isnull=False,
    ).update(share_token=None)
