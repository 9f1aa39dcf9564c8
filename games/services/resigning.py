"""Giving up a match, which takes the agreement of every person who would lose it."""

from django.utils import timezone

from games.models import Table
from games.rules.game import side_count, side_of
from games.services import permissions, results
from games.services.editing import editing
from games.snapshots import Occupant, Snapshot


def agree(code: str, user_id: int) -> None:
    """The last agreement that is needed ends the match. The hand in play stays unfinished."""
    with editing(code, new_version=False) as snapshot:
        seat, table = permissions.check_resign(snapshot, user_id), snapshot.table
        table.seats.filter(number=seat).update(resigns=True)
        awaited = awaited_by_winner(snapshot, seat)
        winner = next((side for side, seats in awaited.items() if not seats), None)
        if winner is None:
            return
        sides = {side_of(number, table.players) for number in (seat, *agreed(snapshot))}
        table.resigned, table.winner = sorted(sides - {winner}), winner
        table.status, table.ended_at = Table.Status.FINISHED, timezone.now()
        results.record(table)


def withdraw(code: str, user_id: int) -> None:
    """Take back one's own agreement, or turn down whoever asks for it."""
    with editing(code, new_version=False) as snapshot:
        seat = permissions.check_resign(snapshot, user_id)
        snapshot.table.seats.filter(number__in=[seat, *asking(snapshot, seat)]).update(
            resigns=False
        )


def agreed(snapshot: Snapshot) -> list[int]:
    return [number for number, seat in snapshot.seats.items() if seat.resigns and seat.user_id]


def asking(snapshot: Snapshot, seat: int) -> list[int]:
    """The seats whose resignation waits for this one."""
    return [
        number
        for number in agreed(snapshot)
        if any(seat in seats for seats in awaited_by_winner(snapshot, number).values())
    ]


def awaited_by_winner(snapshot: Snapshot, seat: int) -> dict[int, list[int]]:
    """For each side that could win by this seat's resignation, who has yet to agree.

    Of two rivals it is the one ahead. If they are level, whichever does not give up too.
    """
    players, score = snapshot.table.players, snapshot.table.score
    sides = side_count(players)
    rivals = [(seat + step) % sides for step in range(1, sides)]
    given_up = {side_of(number, players) for number in agreed(snapshot)}
    rivals = [side for side in rivals if side not in given_up] or rivals
    undecided = [
        number
        for number, occupant in snapshot.seats.items()
        if number != seat and not occupant.resigns and _has_a_say(snapshot, occupant)
    ]
    return {
        side: [number for number in undecided if side_of(number, players) != side]
        for side in rivals
        if score[side] == max(score[rival] for rival in rivals)
    }


def _has_a_say(snapshot: Snapshot, occupant: Occupant) -> bool:
    """A reload or a time-out must not cost anybody the match, so it takes both to lose a say."""
    has_left_it = occupant.is_stand_in and permissions.has_gone(snapshot, occupant)
    return occupant.user_id is not None and not has_left_it
