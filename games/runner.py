"""Does what is due: bots' turns, time-outs and the next deal. Any number of runners may run."""

import logging
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import close_old_connections
from django.utils import timezone

from games import bots, notify
from games.models import Table
from games.rules.errors import RuleError
from games.rules.game import View
from games.services import dealing, moves, schedule, seating, tables
from games.services.editing import current
from games.services.refusals import Refused
from games.snapshots import Snapshot

logger = logging.getLogger(__name__)

# If a runner dies with a table claimed, another takes it over after this.
LEASE = timedelta(seconds=5)
THREADS = 4
LONGEST_SLEEP = 0.5
# A silence this long means that the machine slept or the database was away.
OUTAGE = 5.0
ON_TIME = 0.25
LEAST_EFFORT = 0.05


class Claim(NamedTuple):
    code: str
    version: int
    was_due: datetime
    until: datetime


def claim_due(most: int) -> list[Claim]:
    now = timezone.now()
    due = Table.objects.filter(due_at__lte=now).order_by("due_at")
    claims = []
    for code, version, due_at in list(due.values_list("code", "version", "due_at")[:most]):
        assert due_at is not None
        if Table.objects.filter(code=code, due_at=due_at).update(due_at=now + LEASE):
            claims.append(Claim(code, version, due_at, now + LEASE))
    return claims


def carry_out(claim: Claim, *, bots_are_ready: bool = True) -> None:
    try:
        snapshot = current(claim.code)
        if snapshot.table.version == claim.version:
            _step(snapshot, claim, bots_are_ready)
            return
    except Refused:
        pass
    # Somebody else got there first. Hand the table back, unless that rescheduled it.
    Table.objects.filter(code=claim.code, due_at=claim.until).update(due_at=claim.was_due)


def run_due() -> int:
    """Take one step at every table that is due, and return how many there were."""
    claims = claim_due(most=1000)
    for claim in claims:
        carry_out(claim)
    return len(claims)


def effort_when_late(seconds: float) -> float:
    """On an overloaded machine bots think less, rather than fall further behind."""
    return 1.0 if seconds <= ON_TIME else max(LEAST_EFFORT, ON_TIME / seconds)


def _step(snapshot: Snapshot, claim: Claim, bots_are_ready: bool) -> None:
    code, version, seat = claim.code, claim.version, snapshot.to_act
    if snapshot.state is None:
        tables.start_when_due(code)
    elif seat is None:
        dealing.deal_next_hand(code, version)
    elif level := snapshot.seats[seat].bot_level:
        _play_bot(claim, seat, level if bots_are_ready else "casual", snapshot.state.view(seat))
    else:
        seating.time_out(code, version)


def _play_bot(claim: Claim, seat: int, level: str, view: View) -> None:
    effort = effort_when_late((timezone.now() - claim.was_due).total_seconds())
    try:
        answer = str(bots.choose(level, view, secrets.randbits(31), effort))
    except Exception:
        logger.exception("The %r bot failed at table %s", level, claim.code)
        seating.reject_bot(claim.code, claim.version)
        return
    try:
        moves.move_as_bot(claim.code, seat, claim.version, answer)
    except RuleError as error:
        logger.error("The %r bot broke a rule at table %s: %s", level, claim.code, error.code)
        seating.reject_bot(claim.code, claim.version)


class Runner:
    """Claims due tables on one thread and serves them on others, all off the event loop."""

    def __init__(self) -> None:
        self.looked_at: float | None = None
        """When the runner last reached the database, by `time.time`."""
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="runner")
        self._busy: set[Claim] = set()
        self._wake = threading.Event()
        self._sleeps_until = timezone.now()
        self._stopping = False

    def start(self) -> None:
        notify.due_listeners.append(self._expect)
        threading.Thread(target=bots.warm_up, name="bot-warm-up", daemon=True).start()
        threading.Thread(target=self._run, name="runner", daemon=True).start()

    def stop(self) -> None:
        notify.due_listeners.remove(self._expect)
        self._stopping = True
        self._wake.set()

    def look(self) -> float:
        """Start what is due, and return how many seconds can pass before the next look."""
        if self.looked_at is None or time.time() - self.looked_at > OUTAGE:
            schedule.refund_lost_time()
        for claim in claim_due(most=THREADS - len(self._busy)):
            self._busy.add(claim)
            self._pool.submit(self._serve, claim)
        scheduled = Table.objects.filter(due_at__isnull=False).order_by("due_at")
        next_due = scheduled.values_list("due_at", flat=True).first()
        self.looked_at = time.time()
        if next_due is None or len(self._busy) == THREADS:
            return LONGEST_SLEEP
        return min(LONGEST_SLEEP, (next_due - timezone.now()).total_seconds())

    def _expect(self, due_at: datetime) -> None:
        if due_at < self._sleeps_until:
            self._wake.set()

    def _run(self) -> None:
        while not self._stopping:
            self._wake.clear()
            # Whatever falls due during the look must still cut the next sleep short.
            self._sleeps_until = timezone.now() + timedelta(seconds=2 * LONGEST_SLEEP)
            try:
                pause = self.look()
            except Exception as error:
                logger.warning("The runner cannot work: %r", error)
                close_old_connections()
                pause = LONGEST_SLEEP
            self._sleeps_until = timezone.now() + timedelta(seconds=pause)
            self._wake.wait(pause)

    def _serve(self, claim: Claim) -> None:
        try:
            # Until the search is compiled, a quick answer is better than a stalled table.
            carry_out(claim, bots_are_ready=bots.is_warm())
        except Exception:
            logger.exception("A step failed at table %s, and will be tried again", claim.code)
            close_old_connections()
        finally:
            was_full = len(self._busy) == THREADS
            self._busy.discard(claim)
            if was_full:
                self._wake.set()
