"""Who sits where, in the lobby and when life interrupts a match."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Participant, Seat, Table
from games.services import clock, permissions
from games.services.editing import editing
from games.services.refusals import Conflict, Refused
from games.services.schedule import is_timed
from games.services.tables import abandon
from games.snapshots import Snapshot

# Whoever takes their seat straight back after a time-out has this long, once in a turn.
OVERTIME = timedelta(seconds=10)


def sit(code: str, user_id: int, number: int | None) -> None:
    """Take a seat, or the first free one. In the lobby, a person may move, or replace a bot."""
    with editing(code) as snapshot:
        permissions.require_unfinished(snapshot)
        permissions.require_intact(snapshot)
        table, own = snapshot.table, snapshot.seat_of(user_id)
        permissions.require_not_barred(snapshot, user_id)
        if number is None:
            number = own if own is not None else _first_free_seat(snapshot, user_id)
        permissions.require_seat_number(snapshot, number)
        if number == own:
            return
        permissions.require_free_seating(snapshot)
        if number in snapshot.people:
            raise Conflict(_("Somebody else has taken that seat. Choose another."))
        if table.status == Table.Status.PLAYING:
            permissions.check_newcomer(snapshot, user_id, number)
        table.seats.filter(Q(user_id=user_id) | Q(number=number)).delete()
        _seat(snapshot, Seat(table=table, number=number, user_id=user_id))
        if table.host_id is None and not table.hostless:
            table.host_id = user_id


def stand_up(code: str, user_id: int) -> None:
    """Free a seat in the lobby. A host who does so, to let others swap, is still the host."""
    with editing(code) as snapshot:
        permissions.require_lobby(snapshot)
        permissions.require_free_seating(snapshot)
        snapshot.table.seats.filter(number=permissions.require_seat(snapshot, user_id)).delete()
        if user_id == snapshot.table.host_id:
            snapshot.table.host_seen_at = timezone.now()


def leave(code: str, user_id: int) -> None:
    """Go for good. During a match a bot takes the seat, so that the others can go on."""
    with editing(code) as snapshot:
        if user_id != snapshot.table.host_id:
            permissions.require_seat(snapshot, user_id)
        permissions.require_unfinished(snapshot)
        _leave(snapshot, user_id)


def leave_everything(user_id: int) -> None:
    """Before an account is deleted: no table may be left waiting for it."""
    theirs = Table.objects.filter(status__in=Table.UNFINISHED).filter(
        Q(host_id=user_id) | Q(seats__user_id=user_id)
    )
    for code in list(theirs.order_by("pk").values_list("code", flat=True).distinct()):
        with editing(code) as snapshot:
            if snapshot.table.status in Table.UNFINISHED:
                _leave(snapshot, user_id)


def remove(code: str, user_id: int, number: int) -> None:
    """Empty a seat in the lobby. A person who is removed stays out until the host relents."""
    with editing(code) as snapshot:
        permissions.require_host(snapshot, user_id)
        permissions.require_lobby(snapshot)
        removed = permissions.require_occupant(snapshot, number).user_id
        if removed == user_id:
            raise Refused(_("To give up your own seat, leave it."))
        snapshot.table.seats.filter(number=number).delete()
        if removed is not None:
            snapshot.table.barred = [*snapshot.table.barred, removed]


def readmit(code: str, user_id: int) -> None:
    with editing(code, new_version=False) as snapshot:
        permissions.require_host(snapshot, user_id)
        snapshot.table.barred = []


def put_bot(code: str, user_id: int, number: int, level: str | None = None) -> None:
    """Fill an empty seat, change a bot, or have a bot stand in for oneself or an absentee."""
    with editing(code) as snapshot:
        permissions.check_put_bot(snapshot, user_id, number)
        permissions.require_intact(snapshot)
        table, occupant = snapshot.table, snapshot.seats.get(number)
        if table.fixed_seats and occupant:
            level = occupant.bot_level
        level = level or table.bot_level
        # A damaged table may not even name a game.
        if not snapshot.is_damaged:
            level = table.plugin.level_for(level)
        if occupant is None:
            _seat(snapshot, Seat(table=table, number=number, bot_level=level))
            return
        if not occupant.bot_level and permissions.has_gone(snapshot, occupant):
            _pass_host_role(snapshot, occupant.user_id, user_id)
        table.seats.filter(number=number).update(bot_level=level, rejected=False)


def offer_seat(code: str, user_id: int, number: int) -> None:
    """Empty the seat of a bot or an absent player, for whoever follows the invitation."""
    with editing(code) as snapshot:
        permissions.check_offer_seat(snapshot, user_id, number)
        _vacate(snapshot, number, user_id)


def give_seat(snapshot: Snapshot, number: int, newcomer: int, giver: int) -> None:
    """Within an edit that has checked it: seat somebody who asked, in place of whoever is there."""
    _vacate(snapshot, number, giver)
    _seat(snapshot, Seat(table=snapshot.table, number=number, user_id=newcomer))


def change_owner(snapshot: Snapshot, number: int, user_id: int) -> None:
    """Within an edit that has checked it: the same player goes on as another user."""
    table, hints = snapshot.table, snapshot.seats[number].hints_taken
    table.seats.filter(Q(user_id=user_id) | Q(number=number)).delete()
    _seat(snapshot, Seat(table=table, number=number, user_id=user_id, hints_taken=hints))


def take_back(code: str, user_id: int) -> None:
    with editing(code) as snapshot:
        permissions.check_take_back(snapshot, user_id)
        snapshot.table.seats.filter(user=user_id).update(bot_level="", rejected=False)


def claim_host_role(code: str, user_id: int) -> None:
    with editing(code, new_version=False) as snapshot:
        permissions.check_claim_host_role(snapshot, user_id)
        snapshot.table.host_id = user_id


def time_out(code: str, version: int) -> None:
    """If the timer has run out, a bot takes the seat openly, and only then makes a move."""
    with editing(code, new_version=False) as snapshot:
        table, seat, now = snapshot.table, _seat_to_act(snapshot, version), timezone.now()
        if not is_timed(snapshot) or table.deadline is None or table.deadline > now:
            return
        if until := clock.waits_for_return(table, seat.get().user_id):
            table.deadline = until
            return
        seat.update(bot_level=table.bot_level)
        if not table.overtime:
            table.overtime = True
            table.deadline = now + min(OVERTIME, timedelta(seconds=table.turn_seconds))


def reject_bot(code: str, version: int) -> None:
    """The bot to act has no answer that the rules accept. Nothing is chosen in its place."""
    with editing(code) as snapshot:
        _seat_to_act(snapshot, version).update(rejected=True)


def _seat_to_act(snapshot: Snapshot, version: int) -> QuerySet[Seat]:
    if snapshot.table.version != version or snapshot.to_act is None:
        raise Conflict("The table has moved on.")
    return snapshot.table.seats.filter(number=snapshot.to_act)


def _leave(snapshot: Snapshot, user_id: int) -> None:
    table, number = snapshot.table, snapshot.seat_of(user_id)
    others = [person for person in snapshot.people.values() if person != user_id]
    playing = table.status == Table.Status.PLAYING
    if not others and (user_id == table.host_id or (playing and not table.runs_unattended)):
        abandon(snapshot)
        return
    table.seats.filter(user_id=user_id).delete()
    if playing:
        table.note_departure(user_id, Table.Departure.LEFT)
    if playing and number is not None:
        _seat(snapshot, Seat(table=table, number=number, bot_level=table.bot_level))
    if others:
        _pass_host_role(snapshot, user_id, max(others, key=snapshot.present.__contains__))


def _vacate(snapshot: Snapshot, number: int, giver: int) -> None:
    snapshot.table.seats.filter(number=number).delete()
    if owner := snapshot.people.get(number):
        snapshot.table.note_departure(owner, Table.Departure.REPLACED)
        _pass_host_role(snapshot, owner, giver)


def _seat(snapshot: Snapshot, seat: Seat) -> None:
    seat.save()
    if snapshot.hand and snapshot.to_act is not None:
        snapshot.hand.participants.filter(seat=seat.number).update(replaced=True)
        Participant.of(seat, snapshot.hand, from_move=snapshot.move_count + 1).save()


def _pass_host_role(snapshot: Snapshot, leaver: int | None, heir: int) -> None:
    if leaver is not None and leaver == snapshot.table.host_id:
        snapshot.table.host_id = heir


def _first_free_seat(snapshot: Snapshot, user_id: int) -> int:
    in_lobby = snapshot.table.status == Table.Status.LOBBY
    free = snapshot.open_seats if in_lobby else snapshot.empty_seats
    if not free:
        raise Conflict(_("Every seat is taken."))
    return permissions.seat_for_newcomer(snapshot, user_id) or free[0]
