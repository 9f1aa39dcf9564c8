"""Telling a player of a turn that they have not seen. A chore finds it, so a move costs nothing."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from games import snapshots
from games.models import Seat, Table
from games.presenters.previews import game_title
from games.services.damage import isolated
from games.snapshots import Snapshot
from push import outbox
from push.kinds import TURN
from push.looking import GLANCE, in_sight
from push.models import NotedTurn, Subscription

# An older turn is no news, as for somebody who has only just subscribed.
NEWS_FOR = timedelta(hours=1)


def tell_unseen() -> None:
    """Any number of processes may do this at once."""
    now = timezone.now()
    seats = Seat.objects.filter(
        Exists(Subscription.objects.filter(user=OuterRef("user"))),
        ~Exists(in_sight().filter(table=OuterRef("table"), user=OuterRef("user"))),
        ~Exists(NotedTurn.objects.filter(pk=OuterRef("pk"), began_at=OuterRef("table__moved_at"))),
        table__status=Table.Status.PLAYING,
        table__moved_at__range=(now - NEWS_FOR, now - GLANCE),
        seen_at__lte=now - GLANCE,
        bot_level="",
    )
    for seat in seats.select_related("table"):
        with isolated(f"Table {seat.table.code}"), suppress(Table.DoesNotExist):
            _tell(seat, snapshots.load(seat.table.code))


def forget_old() -> None:
    NotedTurn.objects.filter(began_at__lt=timezone.now() - NEWS_FOR).delete()


def _tell(seat: Seat, snapshot: Snapshot) -> None:
    if seat.user_id is None or snapshot.table.version != seat.table.version:
        return
    turn = {"began_at": seat.table.moved_at}
    with transaction.atomic():
        is_first = NotedTurn.objects.get_or_create(pk=seat.pk, defaults=turn)[1]
        is_new = is_first or NotedTurn.objects.filter(pk=seat.pk).exclude(**turn).update(**turn)
        if is_new and snapshot.to_act == seat.number:
            message = partial(_message, snapshot, seat.user_id)
            outbox.notify([seat.user_id], TURN, message, lasts=NEWS_FOR)


def _message(snapshot: Snapshot, user_id: int) -> outbox.Message:
    table, venue = snapshot.table, snapshot.venue_for(user_id)
    game = game_title(table.game, table.players)
    where = f"{game} · \u2068{venue.name}\u2069" if venue else game
    return outbox.Message(_("Your turn"), where, table.get_absolute_url())
