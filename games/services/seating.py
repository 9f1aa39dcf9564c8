"""Who sits where, in the lobby and when life interrupts a match."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Participant, Seat, Table
from games.services.editing import (
    editing,
    require_host,
    require_lobby,
    require_seat,
    require_unfinished,
)
from games.services.refusals import Conflict, Forbidden, Refused
from games.services.tables import abandon
from games.snapshots import Occupant, Snapshot
from hokm_site.text import digits

# How long a player may think, or be away, before the others may take anything from them.
PATIENCE = timedelta(minutes=1)


def sit(code: str, user_id: int, number: int | None) -> None:
    """Take a seat, or the first free one. In the lobby, a person may move, or replace a bot."""
    with editing(code) as snapshot:
        require_unfinished(snapshot)
        table, own = snapshot.table, snapshot.seat_of(user_id)
        if user_id in table.barred:
            raise Forbidden(_("The host has removed you from this table."))
        if number is None:
            number = own if own is not None else _first_free_seat(snapshot)
        _require_seat_number(snapshot, number)
        if number == own:
            return
        if number in snapshot.people:
            raise Conflict(_("Somebody else has taken that seat. Choose another."))
        if table.status == Table.Status.PLAYING:
            _require_newcomer(snapshot, user_id, number)
        table.seats.filter(Q(user_id=user_id) | Q(number=number)).delete()
        _seat(snapshot, Seat(table=table, number=number, user_id=user_id))
        if table.host_id is None:
            table.host_id = user_id


def stand_up(code: str, user_id: int) -> None:
    """Free a seat in the lobby. A host who does so, to let others swap, is still the host."""
    with editing(code) as snapshot:
        require_lobby(snapshot)
        snapshot.table.seats.filter(number=require_seat(snapshot, user_id)).delete()
        snapshot.table.due_at = None


def leave(code: str, user_id: int) -> None:
    """Go for good. During a match a bot takes the seat, so that the others can go on."""
    with editing(code) as snapshot:
        if user_id != snapshot.table.host_id:
            require_seat(snapshot, user_id)
        require_unfinished(snapshot)
        _leave(snapshot, user_id)


def leave_everything(user_id: int) -> None:
    """Before an account is deleted: no table may be left waiting for it."""
    theirs = Table.objects.filter(status__in=Table.UNFINISHED).filter(
        Q(host_id=user_id) | Q(seats__user_id=user_id)
    )
    for code in set(theirs.values_list("code", flat=True)):
        with editing(code) as snapshot:
            if snapshot.table.status in Table.UNFINISHED:
                _leave(snapshot, user_id)


def remove(code: str, user_id: int, number: int) -> None:
    """Empty a seat in the lobby. A person who is removed stays out until the host relents."""
    with editing(code) as snapshot:
        require_host(snapshot, user_id)
        require_lobby(snapshot)
        removed = _occupant(snapshot, number).user_id
        if removed == user_id:
            raise Refused(_("To give up your own seat, leave it."))
        snapshot.table.seats.filter(number=number).delete()
        if removed is not None:
            snapshot.table.barred = [*snapshot.table.barred, removed]


def readmit(code: str, user_id: int) -> None:
    with editing(code, new_version=False) as snapshot:
        require_host(snapshot, user_id)
        snapshot.table.barred = []


def put_bot(code: str, user_id: int, number: int, level: str | None = None) -> None:
    """Fill an empty seat, change a bot, or have a bot stand in for oneself or an absentee."""
    with editing(code) as snapshot:
        own = snapshot.seat_of(user_id)
        # Any player may unblock the table, since the one who holds it up may be the host.
        if own is None:
            _require_manager(snapshot, user_id)
        elif own != number and not snapshot.lets_manage_seats(user_id):
            _require_holding_up(snapshot, number)
        require_unfinished(snapshot)
        _require_seat_number(snapshot, number)
        table, occupant = snapshot.table, snapshot.seats.get(number)
        level = level or table.bot_level
        if occupant is None:
            _seat(snapshot, Seat(table=table, number=number, bot_level=level))
            return
        if not occupant.bot_level:
            if table.status == Table.Status.LOBBY:
                raise Conflict(_("Somebody else has taken that seat. Choose another."))
            if occupant.user_id != user_id:
                _require_away_or_idle(snapshot, number)
                if _has_gone(snapshot, occupant):
                    _pass_host_role(snapshot, occupant.user_id, user_id)
        table.seats.filter(number=number).update(bot_level=level, rejected=False)


def offer_seat(code: str, user_id: int, number: int) -> None:
    """Empty the seat of a bot or an absent player, for whoever follows the invitation."""
    with editing(code) as snapshot:
        _require_manager(snapshot, user_id)
        require_unfinished(snapshot)
        occupant = _occupant(snapshot, number)
        if snapshot.table.status != Table.Status.PLAYING:
            raise Conflict(_("The match has not started yet."))
        if occupant.user_id == user_id:
            raise Refused(_("To give up your own seat, leave it."))
        # The newcomer sees this seat's cards, so a reload or a tunnel must not be enough.
        if occupant.user_id is not None and not _has_gone(snapshot, occupant):
            raise Conflict(_("A seat stays its player's until they have been away for a minute."))
        snapshot.table.seats.filter(number=number).delete()
        _pass_host_role(snapshot, occupant.user_id, user_id)


def take_back(code: str, user_id: int) -> None:
    with editing(code) as snapshot:
        number = require_seat(snapshot, user_id)
        require_unfinished(snapshot)
        if not snapshot.seats[number].bot_level:
            raise Conflict(_("The seat is already yours."))
        snapshot.table.seats.filter(number=number).update(bot_level="", rejected=False)


def claim_host_role(code: str, user_id: int) -> None:
    with editing(code, new_version=False) as snapshot:
        require_seat(snapshot, user_id)
        table = snapshot.table
        host = next((it for it in snapshot.seats.values() if it.user_id == table.host_id), None)
        seen_at = host.seen_at if host else table.created_at
        if table.host_id in snapshot.present or timezone.now() - seen_at < PATIENCE:
            raise Conflict(_("The host was here within the last minute. Give them a moment."))
        table.host_id = user_id


def time_out(code: str, version: int) -> None:
    """The timer ran out. A bot takes the seat openly, and only then makes a move."""
    with editing(code) as snapshot:
        table = snapshot.table
        if table.deadline is None or table.deadline > timezone.now():
            raise Conflict("The timer has not run out.")
        _seat_to_act(snapshot, version).update(bot_level=table.bot_level)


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
    if not others and (playing or user_id == table.host_id):
        abandon(snapshot)
        return
    table.seats.filter(user_id=user_id).delete()
    if playing and number is not None:
        _seat(snapshot, Seat(table=table, number=number, bot_level=table.bot_level))
    if others:
        _pass_host_role(snapshot, user_id, max(others, key=snapshot.present.__contains__))
    else:
        table.due_at = None


def _seat(snapshot: Snapshot, seat: Seat) -> None:
    seat.save()
    if snapshot.hand and snapshot.to_act is not None:
        snapshot.hand.participants.filter(seat=seat.number).update(replaced=True)
        Participant.of(seat, snapshot.hand, from_move=snapshot.move_count + 1).save()


def _holds_up_the_table(snapshot: Snapshot, number: int) -> bool:
    return snapshot.to_act == number and timezone.now() - snapshot.table.moved_at >= PATIENCE


def _has_gone(snapshot: Snapshot, player: Occupant) -> bool:
    return player.user_id not in snapshot.present and timezone.now() - player.seen_at >= PATIENCE


def _pass_host_role(snapshot: Snapshot, leaver: int | None, heir: int) -> None:
    if leaver is not None and leaver == snapshot.table.host_id:
        snapshot.table.host_id = heir


def _first_free_seat(snapshot: Snapshot) -> int:
    free = snapshot.empty_seats
    if snapshot.table.status == Table.Status.LOBBY:
        free += [number for number in snapshot.seats if number not in snapshot.people]
    if not free:
        raise Conflict(_("Every seat is taken."))
    return free[0]


def _occupant(snapshot: Snapshot, number: int) -> Occupant:
    _require_seat_number(snapshot, number)
    if number not in snapshot.seats:
        raise Conflict(_("That seat is already empty."))
    return snapshot.seats[number]


def _require_seat_number(snapshot: Snapshot, number: int) -> None:
    if number not in range(snapshot.table.players):
        raise Refused(
            _("This table has no such seat. Its seats are 0 to %(last)s.")
            % {"last": digits(snapshot.table.players - 1)}
        )


def _require_manager(snapshot: Snapshot, user_id: int) -> None:
    if not snapshot.lets_manage_seats(user_id):
        raise Forbidden(_("Only the host can do that."))


def _require_newcomer(snapshot: Snapshot, user_id: int, number: int) -> None:
    if number in snapshot.seats or snapshot.seat_of(user_id) is not None:
        raise Conflict(_("The match has already started."))
    if snapshot.hand and snapshot.to_act is not None:
        sat_elsewhere = snapshot.hand.participants.filter(user_id=user_id).exclude(seat=number)
        if sat_elsewhere.exists():
            raise Forbidden(_("You have seen another seat's cards in this hand."))


def _require_holding_up(snapshot: Snapshot, number: int) -> None:
    if not _holds_up_the_table(snapshot, number):
        raise Forbidden(
            _("Only the host can do that, until the table has waited a minute for them.")
        )


def _require_away_or_idle(snapshot: Snapshot, number: int) -> None:
    is_here = snapshot.seats[number].user_id in snapshot.present
    if is_here and not _holds_up_the_table(snapshot, number):
        raise Conflict(
            _("That player is here. A bot can step in once the table has waited a minute for them.")
        )
