"""The one way to make a move: a person's, a bot's and a stand-in's."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from common import metrics
from games import snapshots
from games.models import Hand, Move, Table
from games.notify import Moved
from games.rules.errors import RuleError, WrongStage
from games.rules.game import HandState
from games.rules.match import counts_towards_length, match_winner, score_after
from games.services import results, stopping, venues
from games.services.editing import current, publish
from games.services.permissions import require_intact, require_seat
from games.services.refusals import AlreadyMade, Conflict, Forbidden, Refused
from games.services.schedule import reschedule
from games.snapshots import Snapshot

_MOVED_FIELDS = ("version", "moved_at", "due_at", "deadline", "paused_at", "overtime")
_ENDED_FIELDS = ("score", "status", "winner", "ended_at", "last_hand")


def move_as_person(code: str, user_id: int, version: int, text: str) -> Snapshot:
    """Raises `Refused`, or the `RuleError` of a move that is against the rules."""

    def own_seat(snapshot: Snapshot) -> int:
        seat = require_seat(snapshot, user_id)
        if snapshot.seats[seat].bot_level:
            raise Forbidden(_("A bot is playing for you. Take your seat back first."))
        return seat

    try:
        return _make_move(code, own_seat, version, text)
    except (Conflict, Forbidden):
        if _was_made(current(code), user_id, version, text):
            raise AlreadyMade(_("That move has already been made.")) from None
        raise


def move_as_bot(code: str, seat: int, version: int, text: str, level: str = "") -> Snapshot:
    """`level` is that of the bot that chose the move, if it was not the seat's own."""
    # The version changes with the seat to act, so it vouches that a bot still sits there.
    return _make_move(code, lambda snapshot: seat, version, text, level)


def follow(before: Snapshot, move: Moved) -> Snapshot:
    """The table after a move that another process has committed. It writes nothing."""
    assert before.state is not None
    state = before.state.apply(move.seat, before.state.parse_move(move.text))
    return _advanced(before, state, datetime.fromisoformat(move.at))


def _was_made(snapshot: Snapshot, user_id: int, version: int, text: str) -> bool:
    """Only a move's own maker is told, since a discard is secret."""
    if version >= snapshot.table.version:
        return False
    made = Move.objects.filter(
        hand__table=snapshot.table,
        hand__participants__user=user_id,
        hand__participants__seat=F("seat"),
        version=version,
        bot_level="",
    )
    try:
        return made.filter(text=str(snapshot.table.rules.parse_move(text))).exists()
    except RuleError:
        return False


def _make_move(
    code: str, seat_in: Callable[[Snapshot], int], version: int, text: str, level: str = ""
) -> Snapshot:
    # The conditional update exposes a stale cache, so a good move needs no read.
    # A refusal has no such guard, and is only ever given on a fresh one.
    known = snapshots.cached(code)
    while True:
        snapshot = known or current(code)
        try:
            after = _commit(snapshot, seat_in(snapshot), version, text, level)
        except (Refused, RuleError):
            if known is None:
                raise
        else:
            if after:
                return after
        known = None


def _commit(before: Snapshot, seat: int, version: int, text: str, level: str) -> Snapshot | None:
    """Returns None if the table changed meanwhile."""
    require_intact(before)
    if version != before.table.version:
        raise Conflict(_("The table has moved on, so that move was not made."))
    move = before.table.rules.parse_move(text)
    if before.hand is None or before.state is None or before.table.status != Table.Status.PLAYING:
        raise WrongStage("No hand is being played.")
    if before.table.is_on_hold:
        raise Conflict(_("The organiser has paused play."))
    after = _advanced(before, before.state.apply(seat, move), timezone.now())
    assert after.state is not None
    table, bot_level = after.table, level or before.seats[seat].bot_level
    fields = _MOVED_FIELDS + _ENDED_FIELDS if after.state.result else _MOVED_FIELDS

    with transaction.atomic():
        # Of two racing moves, this lets exactly one in.
        unchanged = Table.objects.filter(pk=table.pk, version=version, edits=table.edits)
        if not unchanged.update(**{name: getattr(table, name) for name in fields}):
            return None
        Move.objects.create(
            hand_id=before.hand.pk,
            number=after.move_count,
            seat=seat,
            text=str(move),
            bot_level=bot_level,
            made_at=table.moved_at,
            version=version,
        )
        news = stored_result(after.state)
        if news:
            news |= {"move_count": after.move_count, "ended_at": table.moved_at}
        if after.state.call != before.state.call:
            news |= {"trump": after.state.call, "trump_by_bot": bool(bot_level)}
        if after.state.declarer != before.state.declarer:
            news["declarer"] = after.state.declarer
        if news:
            Hand.objects.filter(pk=before.hand.pk).update(**news)
        if table.winner is not None:
            results.record(table)
        elif after.state.result:
            venues.touch(table.venue_id)
        moved = Moved(seat, str(move), table.moved_at.isoformat())
        # Who wins at the last hand is read from the database, which following a move must not do.
        is_last = table.last_hand and table.ended_at
        transaction.on_commit(partial(publish, after, None if is_last else moved))
    metrics.MOVES.labels("bot" if bot_level else "person").inc()
    return after


def stored_result(state: HandState) -> dict[str, Any]:
    """The fields of `Hand` that hold the rules' answer. An unfinished hand has none."""
    if state.result is None:
        return {}
    return {
        "outcome": state.result.outcome.value,
        "winner": state.result.winner,
        "points": list(state.result.points),
        "tallies": {name: list(amounts) for name, amounts in state.tallies().items()},
    }


def _advanced(before: Snapshot, state: HandState, now: datetime) -> Snapshot:
    table = copy(before.table)
    table.version += 1
    table.begin_turn(now)
    if state.result:
        score = score_after(state.terms, state.result)
        table.score = list(score)
        table.winner = match_winner(score, before.options)
        if table.last_hand and not counts_towards_length(state.result, before.options):
            table.last_hand += 1
        if table.winner is None and before.hand and before.hand.number == table.last_hand:
            table.winner = stopping.winner_after(before.hand, state)
        if table.winner is not None:
            table.status, table.ended_at = Table.Status.FINISHED, now
    after = replace(before, table=table, state=state, move_count=before.move_count + 1)
    reschedule(after, now)
    return after
