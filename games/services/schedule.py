"""When a table's next automatic step is due."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from games.models import Table
from games.snapshots import Snapshot

BOT_PAUSE = 0.8
PAUSE_BETWEEN_HANDS = 5.0
PAUSE_A_DRAWN_CARD = 0.3
PAUSE_AFTER_DRAW = 1.2


def reschedule(snapshot: Snapshot, now: datetime) -> None:
    """Set `due_at` and `deadline` on the snapshot's row. A wait that is under way goes on."""
    table = snapshot.table
    if table.status == Table.Status.LOBBY:
        return
    if _is_timed(snapshot):
        if table.deadline is None:
            table.due_at = table.deadline = now + timedelta(seconds=table.turn_seconds)
        return
    pause = _pause(snapshot)
    if pause is None:
        table.due_at = None
    elif table.due_at is None or table.deadline is not None:
        table.due_at = now + timedelta(seconds=pause * settings.HOKM_PACE)
    table.deadline = None


def refund_lost_time() -> None:
    """Start every running timer again: nobody could move while the site was away."""
    now = timezone.now()
    timed = Table.objects.filter(due_at__isnull=False, deadline__isnull=False)
    for seconds in list(timed.values_list("turn_seconds", flat=True).distinct()):
        deadline = now + timedelta(seconds=seconds)
        timed.filter(turn_seconds=seconds).update(
            due_at=deadline, deadline=deadline, edits=F("edits") + 1
        )


def _is_timed(snapshot: Snapshot) -> bool:
    actor = None if snapshot.to_act is None else snapshot.seats.get(snapshot.to_act)
    is_person = actor is not None and not actor.bot_level
    return is_person and snapshot.table.turn_seconds > 0 and snapshot.is_attended


def _pause(snapshot: Snapshot) -> float | None:
    """The pause before a bot's move or the next deal, or None while the table waits."""
    state = snapshot.state
    if state is None or snapshot.table.status != Table.Status.PLAYING:
        return None
    if state.to_act is None:
        return None if snapshot.empty_seats else PAUSE_BETWEEN_HANDS + BOT_PAUSE * state.pause_for
    actor = snapshot.seats.get(state.to_act)
    if actor is None or not actor.bot_level or actor.rejected:
        return None
    # No bot plays a person's cards to an empty room, so such a table stops within a round.
    if actor.is_stand_in and not snapshot.is_attended:
        return None
    return BOT_PAUSE * state.pause_for + _time_to_watch_the_draw(snapshot)


def _time_to_watch_the_draw(snapshot: Snapshot) -> float:
    hand = snapshot.hand
    if hand is None or hand.number > 1 or snapshot.move_count:
        return 0
    return PAUSE_AFTER_DRAW + PAUSE_A_DRAWN_CARD * len(hand.proof.first_draw(hand.rules).cards)
