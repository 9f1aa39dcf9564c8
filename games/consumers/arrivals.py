"""Admitting sockets, and storing who comes and goes. After a restart, all of them come at once."""

from typing import NamedTuple
from uuid import UUID

from games import notify
from games.consumers import logins
from games.consumers.goodbyes import Goodbye
from games.services import access, presence
from games.services.presence import Socket
from games.services.refusals import NoSuchTable, Refused


class Handshake(NamedTuple):
    session_key: str
    code: str
    address: str


def admit(_key: str, handshakes: list[Handshake]) -> list[int | Goodbye]:
    """For each, the logged-in user, or why there is none who may see the table."""
    user_ids = logins.user_ids({handshake.session_key for handshake in handshakes})
    return [_admit(handshake, user_ids.get(handshake.session_key)) for handshake in handshakes]


def record(code: str, changes: list[Socket | UUID]) -> list[bool]:
    """A socket arrives, and an id departs. False means that its user has too many sockets."""
    arrivals = [change for change in changes if isinstance(change, Socket)]
    departures = [change for change in changes if isinstance(change, UUID)]
    try:
        surplus = presence.record(notify.PROCESS_ID, code, arrivals, departures)
    except NoSuchTable:
        # The first push finds that too, and ends the sockets.
        surplus = set()
    return [change not in surplus for change in changes]


def _admit(handshake: Handshake, user_id: int | None) -> int | Goodbye:
    if user_id is None:
        return Goodbye.LOGGED_OUT
    try:
        access.check_visit(handshake.code, user_id, handshake.address)
    except Refused:
        return Goodbye.NOT_ADMITTED
    return user_id
