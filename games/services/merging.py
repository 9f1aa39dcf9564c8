"""Giving an account all that its owner had as a guest."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import lock_users
from accounts.preferences import save_preferences
from games.models import ChatLine, Connection, JoinRequest, Participant, ResultPlayer, Seat, Table
from games.services import accounts, company, quick, seating
from games.services.editing import editing, refresh


def merge_guest(guest_id: int, account_id: int) -> int:
    """Move a guest's seats, tables, chat and history to an account, and delete the guest.

    Returns the number of seats that were given up instead, because the account has another.
    """
    # No index finds these, so they are looked for before anything is locked.
    listed = _tables_listing(guest_id)
    with transaction.atomic():
        users = {user.pk: user for user in lock_users(pk__in=[guest_id, account_id])}
        if len(users) < 2 or not users[guest_id].is_guest or not users[account_id].is_active:
            return 0
        tables = accounts.tables_showing(guest_id) | Table.objects.filter(pk__in=listed)
        live = [table for table in accounts.lock_tables(tables) if table.status in Table.UNFINISHED]
        clashes = [table for table in live if _would_have_two_seats(table, guest_id, account_id)]
        for table in clashes:
            if table.host_id == guest_id and table.seats.filter(user=account_id).exists():
                with editing(table.code, new_version=False) as snapshot:
                    snapshot.table.host_id = account_id
            seating.leave(table.code, guest_id)
        _move_rows(guest_id, account_id)
        quick.bring_along(guest_id, account_id)
        for table in tables.all():
            if table.status in Table.UNFINISHED:
                with editing(table.code, new_version=False) as snapshot:
                    _move_entries(snapshot.table, guest_id, account_id)
            else:
                _move_entries(table, guest_id, account_id)
                table.save(
                    update_fields=["host", "barred", "departures", "next_seeds", "namesakes"]
                )
        company.follow_new_name(account_id, tables)
        refresh(tables)
        save_preferences(account_id, users[guest_id].preferences | users[account_id].preferences)
        users[guest_id].delete()
    return len(clashes)


def _tables_listing(user_id: int) -> list[int]:
    # SQLite cannot search a JSON list, so its text is searched first.
    rows = Table.objects.filter(Q(barred__icontains=user_id) | Q(departures__icontains=user_id))
    return [
        pk
        for pk, barred, departures in rows.values_list("pk", "barred", "departures")
        if user_id in barred or str(user_id) in departures
    ]


def _would_have_two_seats(table: Table, guest_id: int, account_id: int) -> bool:
    """Also true if the account has seen another seat's cards in the hand that is being played."""
    seats = dict(table.seats.values_list("user", "number"))
    if guest_id not in seats:
        return False
    held = Participant.objects.filter(user=account_id, hand__table=table, hand__ended_at=None)
    return account_id in seats or held.exclude(seat=seats[guest_id]).exists()


def _move_rows(guest_id: int, account_id: int) -> None:
    """A match or a hand that both finished counts once, so there the guest's place is let go."""
    own_tables = Seat.objects.filter(user=account_id).values("table")
    seats = Seat.objects.filter(user=guest_id).exclude(table__in=own_tables)
    # Logging in takes them away from the table, which must not cost them the seat.
    seats.filter(table__status__in=Table.UNFINISHED).update(seen_at=timezone.now())
    seats.update(user=account_id)
    own_hands = Participant.objects.filter(user=account_id, replaced=False).values("hand")
    played = Participant.objects.filter(user=guest_id).exclude(replaced=False, hand__in=own_hands)
    played.update(user=account_id)
    results = ResultPlayer.objects.filter(user=guest_id)
    finished = results.filter(replaced=False).values("result")
    ResultPlayer.objects.filter(user=account_id, replaced=True, result__in=finished).delete()
    results.exclude(result__players__user=account_id).update(user=account_id)
    ChatLine.objects.filter(user=guest_id).update(user=account_id)
    Connection.objects.filter(user=guest_id).delete()
    both = (guest_id, account_id)
    JoinRequest.objects.filter(user__in=both, owner__in=both).delete()
    JoinRequest.objects.filter(user=guest_id, status=JoinRequest.Status.OPEN).delete()
    for role in ("user", "owner", "answered_by"):
        JoinRequest.objects.filter(**{role: guest_id}).update(**{role: account_id})


def _move_entries(table: Table, guest_id: int, account_id: int) -> None:
    if table.host_id == guest_id:
        table.host_id = account_id
    # These are copied, since a cached snapshot shares them.
    table.departures, table.next_seeds = dict(table.departures), dict(table.next_seeds)
    for by_user in (table.departures, table.next_seeds):
        if str(guest_id) in by_user:
            by_user.setdefault(str(account_id), by_user.pop(str(guest_id)))
    table.namesakes = {key: n for key, n in table.namesakes.items() if key != str(guest_id)}
    barred = {account_id if user_id == guest_id else user_id for user_id in table.barred}
    if table.host_id == account_id or table.seats.filter(user=account_id).exists():
        barred.discard(account_id)
        table.departures.pop(str(account_id), None)
    table.barred = sorted(barred)
