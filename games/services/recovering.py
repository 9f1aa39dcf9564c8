"""A guest who has lost their browser gets their place at one table back, on a player's word.

A word can be false: a host could claim an opponent's seat from a second browser, to see its cards.
So the seat's owner has time to object, everybody is told, and the owner's own browser can undo it.
Only the place moves. The guest's history and other tables stay with the first browser.
"""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.door import TIME_TO_OBJECT, Kind, Request, Status
from games.models import Table
from games.services import permissions, seating
from games.services.editing import editing
from games.services.refusals import Conflict, Forbidden, Refused
from games.snapshots import Snapshot


def owner_of(snapshot: Snapshot, seat: int | None) -> int | None:
    if seat is None:
        return snapshot.table.host_id
    return permissions.require_occupant(snapshot, seat).user_id


def check_recover(snapshot: Snapshot, user_id: int, owner_id: int | None) -> None:
    if owner_id is None or owner_id not in snapshot.door.guests:
        raise Forbidden(_("Only a guest's place can be asked for. With an account, log in."))
    if owner_id == user_id:
        raise Refused(_("The seat is already yours."))
    _require_fit(snapshot, user_id, owner_id)


def check_say(snapshot: Snapshot, user_id: int, request: Request) -> None:
    """Whether this user's word counts. The owner's always does."""
    if user_id == request.user_id:
        raise Forbidden(_("Somebody else at the table has to agree that it is you."))
    if snapshot.table.host_id in (request.owner_id, request.user_id):
        if user_id != request.owner_id:
            permissions.require_seat(snapshot, user_id)
    elif user_id != request.owner_id:
        permissions.require_manager(snapshot, user_id)


def check_agree(snapshot: Snapshot, user_id: int, request: Request) -> None:
    check_say(snapshot, user_id, request)
    seats = (seat for seat in snapshot.seats.values() if seat.user_id == request.owner_id)
    has_gone = any(permissions.has_gone(snapshot, seat) for seat in seats)
    if user_id != request.owner_id and not has_gone and request.age < TIME_TO_OBJECT:
        raise Conflict(_("The first browser has half a minute to object."))


def move_place(snapshot: Snapshot, giver: int | None, taker: int) -> None:
    """The seat moves, and so does the host's role."""
    assert giver is not None
    table, number = snapshot.table, snapshot.seat_of(giver)
    if number is not None:
        seating.change_owner(snapshot, number, taker)
    if table.host_id == giver:
        table.host_id, table.host_seen_at = taker, timezone.now()
    table.note_departure(giver, Table.Departure.MOVED)


def check_undo(snapshot: Snapshot, user_id: int) -> list[Request]:
    """Returns the moves by which this user's place came to whoever has it now."""
    moves: list[Request] = []
    for move in snapshot.door.granted(Kind.RECOVER):
        if move.owner_id == user_id:
            moves = [move]
        elif moves and move.owner_id == moves[-1].user_id:
            moves.append(move)
    if not moves or moves[-1].user_id == user_id or not snapshot.includes(moves[-1].user_id):
        raise Conflict(_("Nobody has a place of yours at this table."))
    permissions.require_not_barred(snapshot, user_id)
    permissions.require_unfinished(snapshot)
    permissions.require_intact(snapshot)
    _require_fit(snapshot, user_id, moves[-1].user_id)
    return moves


def undo(code: str, user_id: int) -> None:
    """The first browser is better proof than anybody's word, so it needs nobody to agree."""
    with editing(code) as snapshot:
        table, moves = snapshot.table, check_undo(snapshot, user_id)
        move_place(snapshot, moves[-1].user_id, user_id)
        table.join_requests.filter(pk__in=[move.id for move in moves]).update(
            status=Status.UNDONE, changed_at=timezone.now()
        )


def _require_fit(snapshot: Snapshot, taker: int, giver: int) -> None:
    """In the lobby, somebody who has sat down a second time gives that seat up."""
    number = snapshot.seat_of(giver)
    if number is None or snapshot.table.status == Table.Status.LOBBY:
        return
    if snapshot.seat_of(taker) is not None:
        raise Conflict(_("You already have a seat in this match."))
    permissions.require_no_other_cards_seen(snapshot, taker, number)
