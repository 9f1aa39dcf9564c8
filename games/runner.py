"""Does what is due: bots' turns, time-outs and the next deal. Any number of runners may run."""

import logging
import secrets
import threading
import time
from collections import deque
from collections.abc import Collection
from concurrent.futures import Future, wait
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from common import metrics, priority, ratelimits
from common.threads import DatabaseThreads, release_connection
from games import bots, notify, snapshots
from games.models import Table
from games.rules.errors import RuleError
from games.rules.game import View
from games.services import clock, dealing, moves, seating, tables
from games.services.editing import current
from games.services.refusals import Refused
from games.snapshots import Snapshot

logger = logging.getLogger(__name__)

# If a runner dies with a table claimed, another takes it over after this.
LEASE = timedelta(seconds=5)
STEPS_AT_ONCE = 4
# A step that takes longer no longer counts among those, so that a stuck bot holds up no other.
SLOW_STEP = timedelta(seconds=1)
# A claim costs as much as a move, so one takes all the tables that fall due this soon.
AHEAD = timedelta(seconds=0.1)
MOST_CLAIMED = 40
LONGEST_SLEEP = 0.5
# A bot that has not answered by then has failed.
BOT_PATIENCE = timedelta(seconds=60)
UNWELL_AFTER = 10.0
ON_TIME = 0.25
LEAST_EFFORT = 0.05
_PAUSE_WHILE_FULL = 0.003


class Claim(NamedTuple):
    code: str
    version: int
    was_due: datetime
    until: datetime
    edits: int


class _Step(NamedTuple):
    began_at: datetime
    work: Future[None]


def claim_due(
    most: int, besides: Collection[str] = (), ahead: timedelta = timedelta()
) -> tuple[list[Claim], datetime | None]:
    """If a table is due, claim it and those just `ahead`. Say when the next one left falls due."""
    now = timezone.now()
    scheduled = Table.objects.filter(due_at__isnull=False).exclude(code__in=besides)
    times = scheduled.order_by("due_at").values_list("due_at", flat=True)
    soonest = [due_at for due_at in times[: most + 1] if due_at]
    if not (soonest and most) or soonest[0] > now:
        return [], next(iter(soonest), None)
    with transaction.atomic():
        # A row that another runner holds, or a machine that has vanished, is passed over.
        due = scheduled.filter(due_at__lte=now + ahead).select_for_update(skip_locked=True)
        rows = due.order_by("due_at").values_list("code", "version", "due_at", "edits")[:most]
        claims = [
            Claim(code, version, due_at or now, now + LEASE, edits)
            for code, version, due_at, edits in rows
        ]
        Table.objects.filter(code__in=[claim.code for claim in claims]).update(due_at=now + LEASE)
    later = next((due_at for due_at in soonest if due_at > now + ahead), None)
    if later is None and len(soonest) > most:
        later = now if len(claims) == most else now + ahead
    return claims, later


def carry_out(claim: Claim, *, bots_are_ready: bool = True) -> None:
    try:
        snapshot = _as_claimed(claim) or current(claim.code)
        if snapshot.table.version == claim.version and snapshot.table.due_at:
            _step(snapshot, claim, bots_are_ready)
            return
    except Refused:
        pass
    # Somebody else got there first. Hand the table back, unless that rescheduled it.
    Table.objects.filter(code=claim.code, due_at=claim.until).update(due_at=claim.was_due)


def run_due() -> int:
    """Take one step at every table that is due, and return how many there were."""
    claims, _ = claim_due(most=1000)
    for claim in claims:
        carry_out(claim)
    return len(claims)


def effort_when_late(seconds: float) -> float:
    """On an overloaded machine bots think less, rather than fall further behind."""
    return 1.0 if seconds <= ON_TIME else max(LEAST_EFFORT, ON_TIME / seconds)


def _as_claimed(claim: Claim) -> Snapshot | None:
    known = snapshots.cached(claim.code)
    is_same = known and (known.table.version, known.table.edits) == (claim.version, claim.edits)
    return known if known and is_same and not known.is_damaged else None


def _step(snapshot: Snapshot, claim: Claim, bots_are_ready: bool) -> None:
    code, version, seat = claim.code, claim.version, snapshot.to_act
    if snapshot.state is None:
        tables.start_when_due(code, version)
    elif seat is None:
        dealing.deal_next_hand(code, version)
    elif not (level := snapshot.seats[seat].bot_level):
        seating.time_out(code, version)
    elif not snapshot.table.repeatable_bots:
        effort = effort_when_late((timezone.now() - claim.was_due).total_seconds())
        level = level if bots_are_ready else "casual"
        _play_bot(claim, level, snapshot.state.view(seat), secrets.randbits(31), effort)
    # No other bot may answer for it, so until it is ready the claim is left to run out.
    elif bots_are_ready or snapshot.table.plugin.level_for(level) == "casual":
        _play_bot(claim, level, snapshot.state.view(seat), seed=snapshot.move_count, effort=1)


def _play_bot(claim: Claim, level: str, view: View, seed: int, effort: float) -> None:
    assert view.seat is not None
    release_connection()
    try:
        answer = str(bots.choose(level, view, seed, effort))
    except Exception:
        logger.exception("The %r bot failed at table %s", level, claim.code)
        metrics.FAILED_STEPS.inc()
        seating.reject_bot(claim.code, claim.version)
        return
    try:
        with priority.urgent():
            moves.move_as_bot(claim.code, view.seat, claim.version, answer, level)
    except RuleError as error:
        logger.error("The %r bot broke a rule at table %s: %s", level, claim.code, error.code)
        metrics.FAILED_STEPS.inc()
        seating.reject_bot(claim.code, claim.version)


def warm_up() -> None:
    bots.warm_up()
    metrics.BOTS_READY.set(1)


class Runner:
    """Claims due tables on one thread and serves them on others, all off the event loop."""

    def __init__(self, longest_sleep: float = LONGEST_SLEEP) -> None:
        """Only by looking does it learn of a step that another process has made due."""
        self._longest_sleep = longest_sleep
        self.looked_at: float | None = None
        """When the runner last reached the database, by `time.time`."""
        # A bot that never returns keeps its thread, so there are some to spare.
        self._pool = DatabaseThreads("runner", 6 * STEPS_AT_ONCE)
        self._waiting: deque[tuple[float, Claim]] = deque()
        """Each with when it falls due, by `time.monotonic`."""
        self._busy: dict[Claim, _Step] = {}
        self._claims_at, self._claims_at_lock = 0.0, threading.Lock()
        self._thread = threading.Thread(target=self._run, name="runner", daemon=True)
        self._wake = threading.Event()
        self._beat_at: datetime | None = None
        self._stopping = False

    def start(self) -> None:
        notify.due_listeners.append(self._expect)
        self._thread.start()

    def stop(self) -> None:
        """Finish the steps that are claimed, so that no table waits for a lease to run out."""
        notify.due_listeners.remove(self._expect)
        self._stopping = True
        self._wake.set()
        self._thread.join(LEASE.total_seconds())
        wait([step.work for step in list(self._busy.values())], LEASE.total_seconds())

    def is_working(self) -> bool:
        return self.looked_at is not None and abs(time.time() - self.looked_at) < UNWELL_AFTER

    def look(self) -> float:
        """Start what is due, and return how many seconds can pass before the next look."""
        self._keep_time()
        self._review()
        if not (self._waiting or self._stopping) and time.monotonic() >= self._claims_at:
            self._claim()
        while self._waiting:
            now, (due_at, claim) = time.monotonic(), self._waiting[0]
            if due_at > now:
                return due_at - now
            if len(self._busy) - len(self._slow_steps()) >= STEPS_AT_ONCE:
                return _PAUSE_WHILE_FULL
            self._busy[claim] = _Step(timezone.now(), self._pool.submit(_serve, claim))
            self._waiting.popleft()
        return self._claims_at - time.monotonic()

    def _claim(self) -> None:
        # Set first, so that whatever falls due meanwhile can bring it forward.
        with self._claims_at_lock:
            self._claims_at = time.monotonic() + self._longest_sleep
        claims, next_due = claim_due(MOST_CLAIMED, self._slow_steps(), AHEAD)
        # The clock may have been set back just now.
        latest = time.monotonic() + AHEAD.total_seconds()
        self._waiting.extend((min(latest, _monotonic(one.was_due)), one) for one in claims)
        self.looked_at = time.time()
        if next_due:
            self._expect(next_due)

    def _slow_steps(self) -> list[str]:
        """Their tables' codes. A lease may run out while its step goes on."""
        now = timezone.now()
        steps = self._busy.items()
        return [claim.code for claim, step in steps if abs(now - step.began_at) > SLOW_STEP]

    def _keep_time(self) -> None:
        now = timezone.now()
        if self._beat_at is None:
            # Without Redis there is no other process. With it, another's beat would be recent.
            clock.beat(outage=2 * clock.BEAT if settings.REDIS_URL else timedelta())
        elif abs(now - self._beat_at) >= clock.BEAT:
            if now < self._beat_at:
                # Each allowance would otherwise stay spent until the clock had caught up.
                ratelimits.forget_all()
            clock.beat()
        else:
            return
        self._beat_at = now

    def _review(self) -> None:
        for claim, step in list(self._busy.items()):
            if step.work.done():
                del self._busy[claim]
            elif timezone.now() > step.began_at + BOT_PATIENCE:
                logger.error("A bot gave no answer at table %s", claim.code)
                metrics.FAILED_STEPS.inc()
                with suppress(Refused):
                    seating.reject_bot(claim.code, claim.version)
                del self._busy[claim]

    def _expect(self, due_at: datetime) -> None:
        with self._claims_at_lock:
            if (at := _monotonic(due_at)) < self._claims_at:
                self._claims_at = at
                self._wake.set()

    def _run(self) -> None:
        has_complained = False
        while self._waiting or not self._stopping:
            self._wake.clear()
            try:
                pause, has_complained = self.look(), False
            except Exception as error:
                if not has_complained:
                    logger.warning("The runner cannot work: %r", error)
                pause, has_complained = LONGEST_SLEEP, True
            release_connection()
            self._wake.wait(pause)


def _monotonic(moment: datetime) -> float:
    return time.monotonic() + (moment - timezone.now()).total_seconds()


def _serve(claim: Claim) -> None:
    metrics.RUNNER_LATENESS.observe((timezone.now() - claim.was_due).total_seconds())
    try:
        # Until the search is compiled, a quick answer is better than a stalled table.
        carry_out(claim, bots_are_ready=bots.is_warm())
    except Exception:
        logger.exception("A step failed at table %s, and will be tried again", claim.code)
        metrics.FAILED_STEPS.inc()
