"""Where a resignation stands, for one viewer. The side that would win hears nothing of it."""

from typing import NamedTuple

from games.services import resigning
from games.services.permissions import allows, check_resign
from games.snapshots import Snapshot


class Resigning(NamedTuple):
    has_agreed: bool
    asking: list[int]
    """The seats that want to resign, and wait for the viewer."""
    awaited: list[int]
    """The seats that must agree too. With none, the viewer's word ends the match."""
    winner: int | None
    """The side that would win, unless two are level."""


def resigning_for(snapshot: Snapshot, user_id: int) -> Resigning | None:
    """None for a viewer who cannot resign."""
    seat = snapshot.seat_of(user_id)
    if seat is None or not allows(check_resign, snapshot, user_id):
        return None
    ways = resigning.awaited_by_winner(snapshot, seat)
    winners = [side for side, seats in ways.items() if not seats][:1] or list(ways)
    return Resigning(
        has_agreed=snapshot.seats[seat].resigns,
        asking=resigning.asking(snapshot, seat),
        awaited=sorted({number for side in winners for number in ways[side]}),
        winner=winners[0] if len(winners) == 1 else None,
    )
