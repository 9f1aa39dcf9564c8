"""When a table's next automatic step is due."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings

from games.models import Table
from games.rules.vocabulary import Stage
from games.services.permissions import PATIENCE
from games.snapshots import Snapshot


class Pauses(NamedTuple):
    """In seconds. The scenes in static/js/table/pace.js are timed to fit inside these."""

    card: float
    """Before a bot's move."""
    sight: float
    """For each unit of a state's `pause_for` beyond a plain card, such as a full trick."""
    between_hands: float
    drawn_card: float

    def after(self, pause_for: float) -> float:
        return self.card * min(1, pause_for) + self.sight * max(0, pause_for - 1)


PAUSES: dict[str, Pauses] = {
    Table.Pace.CALM: Pauses(card=1.3, sight=1.1, between_hands=9, drawn_card=0.45),
    Table.Pace.USUAL: Pauses(card=0.8, sight=0.8, between_hands=5, drawn_card=0.3),
    Table.Pace.QUICK: Pauses(card=0.25, sight=0.75, between_hands=3, drawn_card=0.21),
}
# The draw's verdict rests for as long as it takes to turn up this many cards.
_VERDICT_IN_CARDS = 4
# A table that starts by itself does so as soon as its browsers' seeds are in, or after this.
WAIT_FOR_SEEDS = timedelta(seconds=3)


def reschedule(snapshot: Snapshot, now: datetime) -> None:
    """Set `due_at` and `deadline` on the snapshot's row. A wait that is under way goes on."""
    table = snapshot.table
    if table.status == Table.Status.LOBBY and not snapshot.is_damaged:
        if table.is_on_hold:
            table.due_at = None
        elif table.hostless:
            table.due_at = table.due_at or now + WAIT_FOR_SEEDS
        return
    _keep_timer(snapshot, now)
    if is_timed(snapshot):
        table.due_at = table.deadline
    elif (pause := _pause(snapshot)) is None:
        table.due_at = None
    elif table.due_at is None:
        table.due_at = now + timedelta(seconds=pause * settings.HOKM_PACE)
    cut_pause_short(snapshot, now)


def cut_pause_short(snapshot: Snapshot, now: datetime) -> None:
    """Once everybody has asked for the next hand, it waits only for their seeds."""
    table, ready = snapshot.table, ready_seats(snapshot)
    if table.due_at and ready and not unready_seats(snapshot):
        has_seeds = all(str(snapshot.people[seat]) in table.next_seeds for seat in ready)
        table.due_at = min(table.due_at, now if has_seeds else now + WAIT_FOR_SEEDS)


def ready_seats(snapshot: Snapshot) -> list[int]:
    """Between two hands, the people who have asked for the next."""
    if snapshot.hand is None or snapshot.stage is not Stage.HAND_OVER:
        return []
    hand = snapshot.hand.number
    return [seat for seat in snapshot.people if snapshot.seats[seat].ready_after == hand]


def unready_seats(snapshot: Snapshot) -> list[int]:
    """Between two hands, those who are here, play for themselves and have not asked."""
    if snapshot.stage is not Stage.HAND_OVER:
        return []
    ready = ready_seats(snapshot)
    return [
        number
        for number, seat in snapshot.seats.items()
        if seat.user_id in snapshot.present and not seat.bot_level and number not in ready
    ]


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
    if state is None or snapshot.table.status != Table.Status.PLAYING or snapshot.table.is_on_hold:
        return None
    pauses = PAUSES.get(snapshot.table.pace, PAUSES[Table.Pace.USUAL])
    after_move = pauses.after(state.pause_for)
    if state.to_act is None:
        return None if snapshot.empty_seats else after_move + pauses.between_hands
    actor = snapshot.actor
    if actor is None or not actor.bot_level or actor.rejected:
        return None
    # No bot plays a person's cards to an empty room, so such a table stops within a round.
    if actor.is_stand_in and snapshot.is_paused:
        return None
    return after_move + pauses.drawn_card * _length_of_the_draw(snapshot)


def _length_of_the_draw(snapshot: Snapshot) -> int:
    hand = snapshot.hand
    if hand is None or hand.number > 1 or snapshot.move_count or snapshot.table.practice:
        return 0
    return len(snapshot.table.first_draw(hand.proof).cards) + _VERDICT_IN_CARDS
