"""Who may take a seat or a role from somebody else, and when.

The services ask before they act, and the pages ask before they offer.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import ParamSpec

from django.utils import timezone
from django.utils.translation import gettext as _

from common.text import digits
from games.models import Table
from games.services.refusals import Conflict, Forbidden, Refused
from games.snapshots import Occupant, Snapshot

Arguments = ParamSpec("Arguments")

# How long a player may think, or be away, before the others may take anything from them.
PATIENCE = timedelta(minutes=1)


def allows(
    check: Callable[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> bool:
    try:
        check(*args, **kwargs)
    except Refused:
        return False
    return True


def change_between(snapshot: Snapshot, then: datetime, now: datetime) -> bool:
    """Whether time alone has allowed something new at this table."""
    if snapshot.table.status not in Table.UNFINISHED:
        return False
    away = (seat for seat in snapshot.seats.values() if _is_away(snapshot, seat))
    waits = [seat.seen_at for seat in away]
    if snapshot.table.host_id not in snapshot.present:
        waits.append(_host_seen_at(snapshot))
    if snapshot.actor:
        waits.append(snapshot.table.moved_at)
    has_waited = any(then < since + PATIENCE <= now for since in waits)
    return has_waited or snapshot.door.changes_between(then, now)


def require_host(snapshot: Snapshot, user_id: int) -> None:
    if snapshot.table.host_id != user_id:
        raise Forbidden(_("Only the host can do that."))


def require_seat(snapshot: Snapshot, user_id: int) -> int:
    seat = snapshot.seat_of(user_id)
    if seat is None:
        raise Forbidden(_("You have no seat at this table."))
    return seat


def require_not_barred(snapshot: Snapshot, user_id: int) -> None:
    if user_id in snapshot.table.barred:
        raise Forbidden(_("The host has removed you from this table."))


def require_free_seating(snapshot: Snapshot) -> None:
    if snapshot.table.fixed_seats:
        raise Forbidden(_("The seats at this table are fixed."))


def require_unfinished(snapshot: Snapshot) -> None:
    if snapshot.table.status not in Table.UNFINISHED:
        raise Conflict(_("This match is over."))


def require_intact(snapshot: Snapshot) -> None:
    if snapshot.is_damaged:
        raise Conflict(_("This table is damaged, so its match cannot go on."))


def require_lobby(snapshot: Snapshot) -> None:
    require_unfinished(snapshot)
    if snapshot.table.status != Table.Status.LOBBY:
        raise Conflict(_("The match has already started."))
    require_intact(snapshot)


def require_seat_number(snapshot: Snapshot, number: int) -> None:
    if number not in range(snapshot.table.players):
        raise Refused(
            _("This table has no such seat. Its seats are 0 to %(last)s.")
            % {"last": digits(snapshot.table.players - 1)}
        )


def require_occupant(snapshot: Snapshot, number: int) -> Occupant:
    require_seat_number(snapshot, number)
    if number not in snapshot.seats:
        raise Conflict(_("That seat is already empty."))
    return snapshot.seats[number]


def check_put_bot(snapshot: Snapshot, user_id: int, number: int) -> None:
    own = snapshot.seat_of(user_id)
    if own is None:
        require_manager(snapshot, user_id)
    # Any player may unblock the table, since the one who holds it up may be the host.
    elif not (own == number or snapshot.lets_manage_seats(user_id) or _holds_up(snapshot, number)):
        raise Forbidden(
            _("Only the host can do that, until the table has waited a minute for them.")
        )
    require_unfinished(snapshot)
    require_seat_number(snapshot, number)
    occupant = snapshot.seats.get(number)
    if not (occupant and _needs_bot(snapshot, user_id, number)):
        require_free_seating(snapshot)
    if occupant is None or occupant.bot_level:
        return
    if snapshot.table.status == Table.Status.LOBBY:
        raise Conflict(_("Somebody else has taken that seat. Choose another."))
    if own != number and occupant.user_id in snapshot.present and not _holds_up(snapshot, number):
        raise Conflict(
            _("That player is here. A bot can step in once the table has waited a minute for them.")
        )


def check_offer_seat(snapshot: Snapshot, user_id: int, number: int) -> None:
    require_free_seating(snapshot)
    require_manager(snapshot, user_id)
    require_unfinished(snapshot)
    occupant = require_occupant(snapshot, number)
    if snapshot.table.status != Table.Status.PLAYING:
        raise Conflict(_("The match has not started yet."))
    if occupant.user_id == user_id:
        raise Refused(_("To give up your own seat, leave it."))
    # The newcomer sees this seat's cards, so a reload or a tunnel must not be enough.
    if occupant.user_id is not None and not has_gone(snapshot, occupant):
        raise Conflict(_("A seat stays its player's until they have been away for a minute."))


def check_claim_host_role(snapshot: Snapshot, user_id: int) -> None:
    require_seat(snapshot, user_id)
    if snapshot.table.hostless:
        raise Forbidden(_("This table has no host."))
    if snapshot.table.host_id in snapshot.present or not _is_long_ago(_host_seen_at(snapshot)):
        raise Conflict(_("The host was here within the last minute. Give them a moment."))


def check_take_back(snapshot: Snapshot, user_id: int) -> None:
    number = require_seat(snapshot, user_id)
    require_unfinished(snapshot)
    if not snapshot.seats[number].bot_level:
        raise Conflict(_("The seat is already yours."))
    table = snapshot.table
    is_late = table.deadline and not table.paused_at and table.deadline <= timezone.now()
    if is_late and snapshot.to_act == number:
        raise Conflict(
            _("Your time for this move is up. Take your seat back after the bot's move.")
        )


def check_resign(snapshot: Snapshot, user_id: int) -> int:
    seat = require_seat(snapshot, user_id)
    require_unfinished(snapshot)
    require_intact(snapshot)
    if snapshot.table.status != Table.Status.PLAYING:
        raise Conflict(_("The match has not started yet."))
    if snapshot.venue and user_id in snapshot.venue.outgoing:
        raise Forbidden(_("A substitute is taking your place, so the match is theirs to resign."))
    return seat


def check_newcomer(snapshot: Snapshot, user_id: int, number: int) -> None:
    if number in snapshot.seats or snapshot.seat_of(user_id) is not None:
        raise Conflict(_("The match has already started."))
    require_no_other_cards_seen(snapshot, user_id, number)


def require_no_other_cards_seen(snapshot: Snapshot, user_id: int, number: int) -> None:
    others = (owner for owner in snapshot.former_owners if owner.seat != number)
    if snapshot.to_act is not None and any(owner.user_id == user_id for owner in others):
        raise Forbidden(_("You have seen another seat's cards in this hand."))


def seat_for_newcomer(snapshot: Snapshot, user_id: int) -> int | None:
    """An empty seat that this user may take in a match under way."""
    if snapshot.table.status != Table.Status.PLAYING or snapshot.is_damaged:
        return None
    free = (
        seat for seat in snapshot.empty_seats if allows(check_newcomer, snapshot, user_id, seat)
    )
    return next(free, None)


def has_gone(snapshot: Snapshot, player: Occupant) -> bool:
    return _is_away(snapshot, player) and _is_long_ago(player.seen_at)


def _is_away(snapshot: Snapshot, player: Occupant) -> bool:
    return player.user_id is not None and player.user_id not in snapshot.present


def _holds_up(snapshot: Snapshot, number: int) -> bool:
    return snapshot.to_act == number and _is_long_ago(snapshot.table.moved_at)


def _needs_bot(snapshot: Snapshot, user_id: int, number: int) -> bool:
    """The bot has failed, the player asks for one, or no timer will end the wait for them."""
    occupant = snapshot.seats[number]
    if occupant.bot_level:
        return occupant.rejected
    is_stalled = not snapshot.table.turn_seconds and _holds_up(snapshot, number)
    return occupant.user_id == user_id or is_stalled


def _host_seen_at(snapshot: Snapshot) -> datetime:
    table = snapshot.table
    seated = (seat.seen_at for seat in snapshot.seats.values() if seat.user_id == table.host_id)
    return next(seated, table.host_seen_at or table.created_at)


def _is_long_ago(moment: datetime) -> bool:
    return timezone.now() - moment >= PATIENCE


def require_manager(snapshot: Snapshot, user_id: int) -> None:
    if not snapshot.lets_manage_seats(user_id):
        raise Forbidden(_("Only the host can do that."))
