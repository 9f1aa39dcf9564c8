"""What one viewer is shown of requests to join a table, and what they can ask for themselves."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _
from markupsafe import Markup

from common.text import isolated, say
from games.door import Kind, Request, Status
from games.models import Table
from games.presenters.names import names_at
from games.services import joining, recovering
from games.services.permissions import allows, seat_for_newcomer
from games.snapshots import Snapshot

NEWS_FOR = timedelta(minutes=1)
Names = Mapping[int, str]


class Knock(NamedTuple):
    """Somebody else's open request."""

    id: int
    kind: str
    sentence: Markup
    is_about_me: bool
    is_mine_to_answer: bool
    may_agree: bool
    may_decline: bool
    may_let_watch: bool
    seats: list[int]
    """Those that the viewer could give."""


class Place(NamedTuple):
    seat: int | None
    """None for a host who has no seat."""
    name: Markup


class Watcher(NamedTuple):
    request_id: int
    name: Markup


class DoorView(NamedTuple):
    knocks: list[Knock]
    moves: list[Markup]
    """Each place that has gone to another browser, or come back."""
    news: list[Markup]
    watchers: list[Watcher]
    """Those who were let in one by one, for whoever may send them out."""
    my_request: str
    """How the viewer's own last request stands."""
    is_asking: bool
    may_ask_for_seat: bool
    may_ask_to_watch: bool
    places: list[Place]
    """The guests whom the viewer could say that they are."""
    may_undo: bool
    departure: str


def door_view(snapshot: Snapshot, user_id: int) -> DoorView | None:
    """None for a player in a match at which nobody has asked for anything."""
    table, door = snapshot.table, snapshot.door
    if not door.requests and table.started_at and snapshot.seat_of(user_id) is not None:
        return None
    names, pending = names_at(snapshot), joining.pending(snapshot)
    mine = next((request for request in pending if request.user_id == user_id), None)
    is_admitted = snapshot.admits(user_id)
    knocks = [
        _knock(snapshot, user_id, request, names)
        for request in pending
        if request is not mine and is_admitted
        if request.kind == Kind.RECOVER or snapshot.lets_manage_seats(user_id)
    ]
    moves = [
        (request, _move(request, names))
        for request in door.requests
        if request.kind == Kind.RECOVER and request.status in (Status.GRANTED, Status.UNDONE)
        if is_admitted or user_id in (request.owner_id, request.user_id)
    ]
    may_undo = allows(recovering.check_undo, snapshot, user_id)
    has_room = seat_for_newcomer(snapshot, user_id) is not None or bool(
        table.status == Table.Status.LOBBY and snapshot.open_seats
    )
    may_ask = [
        kind
        for kind in (Kind.SEAT, Kind.WATCH)
        if not (mine or has_room) and allows(joining.check_ask, snapshot, user_id, kind)
    ]
    return DoorView(
        knocks=knocks,
        moves=[sentence for _request, sentence in moves],
        news=[sentence for request, sentence in moves if request.age < NEWS_FOR],
        watchers=[
            Watcher(request.id, isolated(names[request.user_id]))
            for request in door.granted(Kind.WATCH)
            if snapshot.lets_manage_seats(user_id) and not table.spectators
            if snapshot.admits(request.user_id) and not snapshot.includes(request.user_id)
        ],
        my_request=_asked(snapshot, mine, names) if mine else _last_answer(snapshot, user_id),
        is_asking=mine is not None,
        may_ask_for_seat=Kind.SEAT in may_ask,
        may_ask_to_watch=Kind.WATCH in may_ask,
        places=[] if mine or may_undo else _places(snapshot, user_id, names),
        may_undo=may_undo,
        departure=table.departures.get(str(user_id), ""),
    )


def _knock(snapshot: Snapshot, user_id: int, request: Request, names: Names) -> Knock:
    name, asker = isolated(names[request.user_id]), request.user_id
    is_about_me = request.owner_id == user_id
    seats = joining.seats_to_give(snapshot, user_id, asker) if request.kind == Kind.SEAT else []
    is_mine_to_answer, may_agree = True, bool(seats)
    if request.owner_id is None:
        is_seat = request.kind == Kind.SEAT
        sentence = _("%(name)s asks for a seat.") if is_seat else _("%(name)s asks to watch.")
    else:
        is_mine_to_answer = allows(recovering.check_say, snapshot, user_id, request)
        may_agree = allows(recovering.check_agree, snapshot, user_id, request)
        sentence = (
            _("%(name)s says they are you in another browser, and asks for your place.")
            if is_about_me
            else _("%(name)s says they are %(owner)s in another browser, and asks for that place.")
        )
    return Knock(
        id=request.id,
        kind=request.kind,
        sentence=say(sentence, name=name, owner=isolated(names.get(request.owner_id or 0))),
        is_about_me=is_about_me,
        is_mine_to_answer=is_mine_to_answer,
        may_agree=may_agree,
        may_decline=allows(joining.check_decline, snapshot, user_id, request),
        may_let_watch=not request.owner_id
        and allows(joining.check_ask, snapshot, asker, Kind.WATCH),
        seats=seats,
    )


def _move(request: Request, names: Names) -> Markup:
    people = {"name": request.user_id, "owner": request.owner_id, "judge": request.answered_by}
    sentence = (
        _("%(owner)s has taken their place back from %(name)s, in their first browser.")
        if request.status == Status.UNDONE
        else _(
            "The place of %(owner)s has moved to %(name)s, in another browser. %(judge)s agreed."
        )
    )
    named = {role: names.get(user or 0) or _("Former player") for role, user in people.items()}
    return say(sentence, **{role: isolated(name) for role, name in named.items()})


def _asked(snapshot: Snapshot, request: Request, names: Names) -> str:
    if request.owner_id:
        asked = say(
            _("You have said that you are %(name)s."), name=isolated(names[request.owner_id])
        )
        judges = [
            user
            for user in snapshot.present
            if allows(recovering.check_say, snapshot, user, request)
        ]
    else:
        is_seat = request.kind == Kind.SEAT
        asked = say(_("You have asked for a seat.") if is_seat else _("You have asked to watch."))
        judges = [user for user in snapshot.present if snapshot.lets_manage_seats(user)]
    wait = _("Waiting for an answer…") if judges else _("Nobody who can answer is here just now.")
    return Markup("{} {}").format(asked, wait)


def _last_answer(snapshot: Snapshot, user_id: int) -> str:
    own = [request for request in snapshot.door.requests if request.user_id == user_id]
    if not own or snapshot.includes(user_id) or snapshot.table.status not in Table.UNFINISHED:
        return ""
    if own[-1].status == Status.DECLINED:
        return _("The table has said no for now.")
    if own[-1].status == Status.OPEN and not own[-1].is_open:
        return _("Nobody answered in time. You can ask again.")
    return ""


def _places(snapshot: Snapshot, user_id: int, names: Names) -> list[Place]:
    # The host of a lobby is nobody else, and a player there is offered only those who are away.
    if user_id == snapshot.table.host_id:
        return []
    is_seated = snapshot.seat_of(user_id) is not None
    return [
        Place(snapshot.seat_of(guest), isolated(names[guest]))
        for guest in sorted(snapshot.door.guests)
        if not (is_seated and guest in snapshot.present)
        if allows(joining.check_ask, snapshot, user_id, Kind.RECOVER, guest)
    ]
