"""When a table's next automatic step is due."""

from datetime import datetime, timedelta

from django.conf import settings

from games.models import Table
from games.services.permissions import PATIENCE
from games.snapshots import Snapshot

BOT_PAUSE = 0.8
PAUSE_BETWEEN_HANDS = 5.0
PAUSE_A_DRAWN_CARD = 0.3
PAUSE_AFTER_DRAW = 1.2
# A table that starts by itself does so as soon as its browsers' seeds are in, or after this.
WAIT_FOR_SEEDS = timedelta(seconds=3)


def reschedule(snapshot: Snapshot, now: datetime) -> None:
    """Set `due_at` and `deadline` on the snapshot's row. A wait that is under way goes on."""
    table = snapshot.table
    if table.status == Table.Status.LOBBY and not snapshot.is_damaged:
        if table.hostless:
            table.due_at = table.due_at or now + WAIT_FOR_SEEDS
        return
    _keep_timer(snapshot, now)
    if is_timed(snapshot):
        table.due_at = table.deadline
    elif (pause := _pause(snapshot)) is None:
        table.due_at = None
    elif table.due_at is None:
        table.due_at = now + timedelta(seconds=pause * settings.HOKM_PACE)


def is_timed(snapshot: Snapshot) -> bool:
    """Whether a person's timer is counting down."""
    actor, table = snapshot.actor, snapshot.table
    return bool(actor and not actor.bot_level and table.deadline and not table.paused_at)


def _keep_timer(snapshot: Snapshot, now: datetime) -> None:
    """A turn has one timer. It runs on under a stand-in, and stands still for an empty table."""
    table, actor = snapshot.table, snapshot.actor
    if not table.turn_seconds or actor is None or actor.user_id is None or actor.rejected:
        table.deadline = table.paused_at = None
    elif snapshot.is_paused:
        table.paused_at = table.deadline and (table.paused_at or now)
    else:
        if table.deadline and table.paused_at:
            pause = now - table.paused_at
            table.deadline = table.deadline + pause if pause < PATIENCE else None
        if table.deadline is None and not actor.bot_level:
            table.deadline = now + timedelta(seconds=table.turn_seconds)
        table.paused_at = None


def _pause(snapshot: Snapshot) -> float | None:
    """The pause before a bot's move or the next deal, or None while the table waits."""
    state = snapshot.state
    if state is None or snapshot.table.status != Table.Status.PLAYING:
        return None
    if state.to_act is None:
        return None if snapshot.empty_seats else PAUSE_BETWEEN_HANDS + BOT_PAUSE * state.pause_for
    actor = snapshot.actor
    if actor is None or not actor.bot_level or actor.rejected:
        return None
    # No bot plays a person's cards to an empty room, so such a table stops within a round.
    if actor.is_stand_in and snapshot.is_paused:
        return None
    return BOT_PAUSE * state.pause_for + _time_to_watch_the_draw(snapshot)


def _time_to_watch_the_draw(snapshot: Snapshot) -> float:
    hand = snapshot.hand
    if hand is None or hand.number > 1 or snapshot.move_count:
        return 0
    return PAUSE_AFTER_DRAW + PAUSE_A_DRAWN_CARD * len(hand.proof.first_draw(hand.rules).cards)
