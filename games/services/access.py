"""Finding a table by its code, without letting anybody search for one."""

import re

from django.utils.translation import gettext as _

from common.ratelimits import WRONG_CODES_BY_ADDRESS, WRONG_CODES_BY_USER
from common.text import latin_digits
from games import snapshots
from games.models.tables import CODE_DIGITS
from games.services.editing import current, no_such_table
from games.services.refusals import Forbidden, NoSuchTable, TooMany
from games.snapshots import Snapshot

_CODE = re.compile(f"[0-9]{{{CODE_DIGITS}}}")


def code_in(typed: str) -> str:
    """The code in what somebody typed or pasted: any digits, any spacing, or a whole link."""
    after_link = typed.rpartition("/t/")[2].partition("/")[0].partition("?")[0]
    return "".join(filter(str.isalnum, latin_digits(after_link)))


def find(code: str, user_id: int | None, address: str) -> Snapshot:
    """Somebody who keeps guessing is refused even a right guess, or the limit would tell them."""
    try:
        snapshot = current(code) if _CODE.fullmatch(code) else None
    except NoSuchTable:
        snapshot = None
    if snapshot and user_id and snapshot.includes(user_id):
        return snapshot
    guessers = [(WRONG_CODES_BY_ADDRESS, address), (WRONG_CODES_BY_USER, user_id)]
    counted = [(rate, who) for rate, who in guessers if who is not None]
    if any(rate.is_spent(who) for rate, who in counted):
        raise TooMany(_("Too many wrong table codes. Wait ten minutes, and try again."))
    if snapshot is None:
        for rate, who in counted:
            rate.spend(who)
        raise no_such_table()
    return snapshot


def check_guess(code: str, user_id: int, address: str) -> None:
    """As `find`, for a caller that reads the table itself. It costs a player no query."""
    known = snapshots.cached(code)
    if known is None or not known.includes(user_id):
        find(code, user_id, address)


def check_visit(code: str, user_id: int, address: str, *, waits: bool) -> None:
    """As `visit`, for a caller that asks `may_see` again before it shows anything."""
    known = snapshots.cached(code)
    if known is None or not known.includes(user_id):
        visit(code, user_id, address, waits=waits)


def visit(code: str, user_id: int, address: str, *, waits: bool = False) -> Snapshot:
    snapshot = find(code, user_id, address)
    if not may_see(snapshot, user_id, waits=waits):
        raise Forbidden(_("This table is private to its players."))
    return snapshot


def may_see(snapshot: Snapshot, user_id: int, *, waits: bool) -> bool:
    """Somebody who `waits` is content with the waiting page's frame, if that is all there is."""
    return snapshot.admits(user_id) or (waits and snapshot.lets_wait(user_id))
