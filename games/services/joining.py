"""Asking for a seat, to watch or for a lost place, and the answer."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from common import ratelimits
from games.door import LAPSES_AFTER, Kind, Request, Status
from games.models import JoinRequest, Table
from games.services import permissions, recovering, seating
from games.services.editing import editing
from games.services.permissions import allows
from games.services.refusals import Conflict, Forbidden, TooMany
from games.snapshots import Snapshot

MOST_OPEN = 6
REST_AFTER_REFUSAL = timedelta(minutes=1)


def check_ask(snapshot: Snapshot, user_id: int, kind: str, owner_id: int | None = None) -> None:
    """Asked again before an answer, since the table may have changed meanwhile."""
    table = snapshot.table
    permissions.require_not_barred(snapshot, user_id)
    permissions.require_free_seating(snapshot)
    permissions.require_unfinished(snapshot)
    permissions.require_intact(snapshot)
    if kind == Kind.RECOVER:
        recovering.check_recover(snapshot, user_id, owner_id)
    elif snapshot.includes(user_id):
        raise Conflict(_("You are already at this table."))
    elif kind == Kind.WATCH and table.hostless:
        raise Forbidden(_("This table has no host."))
    elif kind == Kind.WATCH and (table.spectators or snapshot.door.lets_watch(user_id)):
        raise Conflict(_("You may already watch."))


def pending(snapshot: Snapshot) -> list[Request]:
    return [
        request
        for request in snapshot.door.requests
        if request.is_open
        and allows(check_ask, snapshot, request.user_id, request.kind, request.owner_id)
    ]


def check_decline(snapshot: Snapshot, user_id: int, request: Request) -> None:
    """Any player may say that somebody is not who they claim to be."""
    if request.kind != Kind.RECOVER:
        permissions.require_manager(snapshot, user_id)
    elif not snapshot.includes(user_id):
        raise Forbidden(_("You have no seat at this table."))


def seats_to_give(snapshot: Snapshot, user_id: int, newcomer: int) -> list[int]:
    """The empty seats, then the bots', and then those of players who have gone."""
    if snapshot.table.status == Table.Status.LOBBY:
        return snapshot.open_seats
    return [
        number
        for number in (*snapshot.open_seats, *snapshot.people)
        if number not in snapshot.seats
        or allows(permissions.check_offer_seat, snapshot, user_id, number)
        if allows(permissions.require_no_other_cards_seen, snapshot, newcomer, number)
    ]


def ask(code: str, user_id: int, kind: str, seat: int | None = None) -> None:
    """To recover a place, `seat` names it. With none, it is the host's.

    A person has one open request at a table, so this replaces any other.
    """
    with editing(code, new_version=False) as snapshot:
        table = snapshot.table
        owner_id = recovering.owner_of(snapshot, seat) if kind == Kind.RECOVER else None
        check_ask(snapshot, user_id, kind, owner_id)
        wanted = (user_id, kind, owner_id)
        if any((one.user_id, one.kind, one.owner_id) == wanted for one in pending(snapshot)):
            return
        _require_turn_to_ask(snapshot, user_id, kind)
        is_old = Q(changed_at__lte=timezone.now() - LAPSES_AFTER)
        spent = table.join_requests.filter(is_old | Q(user=user_id, status=Status.OPEN))
        spent.filter(status__in=(Status.OPEN, Status.DECLINED)).delete()
        table.join_requests.create(user_id=user_id, kind=kind, owner_id=owner_id)
        table.has_requests = True


def withdraw(code: str, user_id: int) -> None:
    with editing(code, new_version=False) as snapshot:
        if not snapshot.table.join_requests.filter(user=user_id, status=Status.OPEN).delete()[0]:
            raise _no_longer_open()


def agree(
    code: str, user_id: int, request_id: int, seat: int | None = None, *, watch: bool = False
) -> None:
    """Somebody who asked for a seat gets `seat` or the first to be had, or else may `watch`."""
    with editing(code) as snapshot:
        request = _named(pending(snapshot), request_id)
        if request.kind == Kind.RECOVER:
            recovering.check_agree(snapshot, user_id, request)
            recovering.move_place(snapshot, request.owner_id, request.user_id)
            _answer(request, user_id, Status.GRANTED)
            return
        permissions.require_manager(snapshot, user_id)
        if watch or request.kind == Kind.WATCH:
            check_ask(snapshot, request.user_id, Kind.WATCH)
            _answer(request, user_id, Status.GRANTED, kind=Kind.WATCH)
            return
        seats = seats_to_give(snapshot, user_id, request.user_id)
        if not seats or seat not in (None, *seats):
            raise Conflict(_("That seat cannot be given to them just now."))
        seating.give_seat(snapshot, seats[0] if seat is None else seat, request.user_id, user_id)
        snapshot.table.join_requests.filter(pk=request.id).delete()


def decline(code: str, user_id: int, request_id: int) -> None:
    """This also ends the stay of somebody who was let in to watch."""
    with editing(code, new_version=False) as snapshot:
        request = _named(pending(snapshot) + snapshot.door.granted(Kind.WATCH), request_id)
        check_decline(snapshot, user_id, request)
        _answer(request, user_id, Status.DECLINED)


def _answer(request: Request, user_id: int, status: str, **fields: str) -> None:
    JoinRequest.objects.filter(pk=request.id).update(
        status=status, answered_by=user_id, changed_at=timezone.now(), **fields
    )


def _named(requests: list[Request], request_id: int) -> Request:
    for request in requests:
        if request.id == request_id:
            return request
    raise _no_longer_open()


def _no_longer_open() -> Conflict:
    return Conflict(_("That request has been answered or withdrawn, or has lapsed."))


def _require_turn_to_ask(snapshot: Snapshot, user_id: int, kind: str) -> None:
    refusal = (user_id, kind, Status.DECLINED)
    for request in snapshot.door.requests:
        if (request.user_id, request.kind, request.status) == refusal and (
            request.age < REST_AFTER_REFUSAL
        ):
            raise TooMany(_("The table has just said no. Wait a minute before you ask again."))
    if sum(request.user_id != user_id for request in pending(snapshot)) >= MOST_OPEN:
        raise TooMany(_("Too many people are waiting for an answer here. Try again soon."))
    if not ratelimits.JOIN_REQUESTS.spend(user_id):
        raise TooMany(_("You have asked too often. Wait ten minutes, and try again."))
