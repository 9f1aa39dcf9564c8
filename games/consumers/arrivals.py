"""Admitting sockets, and storing who comes and goes. After a restart, all of them come at once."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from common import priority
from games import notify
from games.consumers.goodbyes import Goodbye
from games.services import presence
from games.services.presence import Socket
from games.services.refusals import NoSuchTable, Refused

Change = Socket | UUID
"""A socket that arrives, or the id of one that departs."""


class Visitor(NamedTuple):
    session_key: str
    check_visit: Callable[[int], None]


def logged_in_user_id(session_key: str) -> int | None:
    """Who Django would say sent a request with this session."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return get_user(request).pk


def admit(code: str, visitors: list[Visitor]) -> list[int | Goodbye]:
    """For each, the logged-in user, or why there is none who may see the page.

    A table's sockets come in together, so that one edit stores them and each gets one frame.
    """
    with priority.giving_way():
        return [_admit(*visitor) for visitor in visitors]


def _admit(session_key: str, check_visit: Callable[[int], None]) -> int | Goodbye:
    user_id = logged_in_user_id(session_key)
    if user_id is None:
        return Goodbye.LOGGED_OUT
    try:
        check_visit(user_id)
    except Refused:
        return Goodbye.NOT_ADMITTED
    return user_id


def record(code: str, changes: list[Change]) -> list[Goodbye | None]:
    """Store these in one transaction. An answer says why there is no room for that socket."""
    arrivals = [change for change in changes if isinstance(change, Socket)]
    departures = [change for change in changes if isinstance(change, UUID)]
    try:
        surplus = presence.record(notify.PROCESS_ID, code, arrivals, departures)
    except NoSuchTable:
        # The first push finds that too, and ends the sockets.
        return [None] * len(changes)
    refused: dict[Change, Goodbye] = {
        **dict.fromkeys(surplus.of_users, Goodbye.TOO_MANY_SOCKETS),
        **dict.fromkeys(surplus.of_the_table, Goodbye.TABLE_IS_FULL),
    }
    return [refused.get(change) for change in changes]
