"""What a change to an account means for its tables.

Whoever locks both takes users' rows first, and then tables in order of primary key.
"""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User, lock_users
from games.models import ChatLine, Connection, JoinRequest, Participant, Seat, Table
from games.services import seating, sharing
from games.services.damage import isolated
from games.services.editing import refresh


def tables_showing(user_id: int) -> QuerySet[Table]:
    """Where this user is the host, sits or sat, has spoken or asked, or is connected."""
    places = [model.objects.filter(user=user_id) for model in (Seat, ChatLine, Connection)]
    named = JoinRequest.objects.filter(Q(user=user_id) | Q(owner=user_id) | Q(answered_by=user_id))
    played = Participant.objects.filter(user=user_id).order_by().values_list("hand__table")
    hosted = Table.objects.filter(host=user_id).values_list("pk", flat=True)
    ids = hosted.union(played, *(rows.order_by().values_list("table") for rows in (*places, named)))
    return Table.objects.filter(pk__in=list(ids))


def lock_tables(tables: QuerySet[Table]) -> list[Table]:
    return list(tables.select_for_update().order_by("pk"))


def lock_account(user_id: int) -> QuerySet[Table]:
    """Lock a user and the tables that show them, and return those tables."""
    lock_users(pk=user_id)
    tables = tables_showing(user_id)
    lock_tables(tables)
    return tables


def erase(user_id: int) -> None:
    """Before an account is deleted: no table waits for it, names it, or is left shared by it."""
    tables = lock_account(user_id)
    sharing.withdraw_orphaned_links(user_id)
    # A call's link can hold its host's name or number.
    tables.filter(host=user_id).update(call_link="")
    seating.leave_everything(user_id)
    Participant.objects.filter(user=user_id).update(name="", name_key="")
    # Last, since leaving caches each table with the chat that is about to be deleted.
    refresh(tables)


def unseat_disabled() -> None:
    """For accounts that an older release or a bulk update disabled, with no word to the tables."""
    live = Table.objects.filter(status__in=Table.UNFINISHED)
    hosts = live.filter(host__is_active=False).values_list("host", flat=True)
    players = live.filter(seats__user__is_active=False).values_list("seats__user")
    for user_id in hosts.union(players):
        with isolated(f"The disabled account {user_id}"), transaction.atomic():
            lock_account(user_id)
            if User.objects.filter(pk=user_id, is_active=False).exists():
                seating.leave_everything(user_id)
