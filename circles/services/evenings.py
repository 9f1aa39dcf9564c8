"""Seating those who are here, and going on after a match."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import SystemRandom

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from circles.models import Circle, Member, NextMatch
from circles.seating import BOT, AfterMatch, Partners, Seating, Seats, pairs_at
from circles.services import attendance, saved_games
from circles.services.editing import editing, require_member
from common import ratelimits
from games.models import Seat, Table
from games.models.tables import Policy
from games.services import tables, venues
from games.services.damage import isolated
from games.services.editing import refresh_tables_of
from games.services.refusals import Conflict, Forbidden, Refused, TooMany
from games.services.tables import Setup

# The circle decides what follows a match, so the table offers no rematch of its own.
POLICY = Policy(allows_rematch=False)
BETWEEN_MATCHES = timedelta(seconds=25)
# Somebody who went this lately may only be changing pages, so the next match waits to see.
BLINK = timedelta(seconds=5)
LONGEST_WAIT_FOR_BLINKS = timedelta(seconds=20)
TABLES_REMEMBERED = 100


def seat_everybody(
    member: Member, saved_id: int | None = None, seatings: int | None = None
) -> None:
    """`seatings` is the count that the asker's page showed."""
    with editing(member) as member:
        circle = member.circle
        if seatings not in (None, circle.seatings):
            raise Conflict(_("Somebody has just seated everybody."))
        setup, bench = saved_games.find(circle, saved_id).setup, attendance.read(circle.pk).bench
        plan = _seating(circle, setup).seat(_user_ids(bench))
        if not plan:
            raise Conflict(_("At least two people have to be here and free."))
        if not ratelimits.NEW_TABLES.spend(member.user_id):
            raise TooMany(_("You have opened too many tables this hour. Try again later."))
        Circle.objects.filter(pk=circle.pk).update(seatings=F("seatings") + 1)
        _open(circle, setup, plan, bench, is_drawn=circle.partners == Partners.DRAWN)


def host_table(member: Member, setup: Setup) -> Table:
    assert member.user_id
    return tables.host_table(member.user_id, setup, venue_id=member.circle_id)


def rest(member: Member, is_resting: bool) -> None:
    """Somebody on a break is not seated. They come back at the end of the bench."""
    with editing(member) as member:
        if member.is_resting != is_resting:
            member.is_resting, member.waiting_since = is_resting, timezone.now()
            member.save(update_fields=["is_resting", "waiting_since"])
            refresh_tables_of(member.circle_id)


def choose_partner(member: Member, partner_id: int | None, for_id: int | None = None) -> None:
    """Either of two may pair them, and a keeper may pair anybody. None ends a pair."""
    with editing(member, as_keeper=for_id not in (None, member.pk)) as member:
        ids = {for_id or member.pk, *([partner_id] if partner_id else [])}
        pair = list(Member.objects.current().filter(circle=member.circle_id, pk__in=ids))
        if len(pair) != 1 + bool(partner_id):
            raise Refused(_("Choose another member of the circle."))
        is_taken = any(one.pk == partner_id and one.partner_id not in (None, *ids) for one in pair)
        if is_taken and not member.is_keeper:
            raise Conflict(_("They already have a partner."))
        Member.objects.filter(Q(pk__in=ids) | Q(partner__in=ids)).update(partner=None)
        for one, other in zip(pair, reversed(pair), strict=True):
            if one != other:
                Member.objects.filter(pk=one.pk).update(partner=other)


def stop_table(member: Member, code: str) -> None:
    """Keep a finished table from going on, or close one that is in play."""
    member = require_member(member.circle_id, member.user_id)
    live = attendance.live_tables(member.circle_id)
    table = next((table for table in live if table.code == code), None)
    if table is None:
        raise Conflict(_("That table has already gone on, or closed."))
    if not may_stop(member, table):
        raise Forbidden(_("Only a keeper can close a table while somebody plays there."))
    if table.status in Table.UNFINISHED:
        tables.close_for_site(code)
        return
    with editing(member):
        if not NextMatch.objects.filter(table=table).delete()[0]:
            raise Conflict(_("That table has already gone on, or closed."))
        refresh_tables_of(member.circle_id)


def may_stop(member: Member, table: Table) -> bool:
    sits = any(seat.user_id == member.user_id for seat in table.seats.all())
    is_idle = table.status == Table.Status.FINISHED or not attendance.holds_its_players(table)
    return member.is_keeper or (sits and is_idle)


def match_ended(circle_id: int, table: Table) -> None:
    """Its players go to the end of the bench. One for whom a bot finished is taken to have gone."""
    now, seats = timezone.now(), Seat.objects.filter(table=table, user__isnull=False)
    players = Member.objects.filter(circle=circle_id, user__in=seats.values("user"))
    players.update(waiting_since=now, matches_running=F("matches_running") + 1)
    players.filter(user__in=seats.exclude(bot_level="").values("user")).update(is_resting=True)
    if table.hostless:
        due_at = now + BETWEEN_MATCHES * settings.HOKM_PACE
        NextMatch.objects.create(table=table, circle_id=circle_id, due_at=due_at)
    refresh_tables_of(circle_id)


def go_on_when_due() -> None:
    """Any number of processes may do this at once."""
    now = timezone.now()
    for due in NextMatch.objects.filter(due_at__lte=now).order_by("due_at"):
        blinking = Member.objects.filter(is_here=False, last_here_at__gt=now - BLINK)
        is_overdue = now > due.due_at + LONGEST_WAIT_FOR_BLINKS
        if is_overdue or not blinking.filter(circle=due.circle_id).exists():
            with isolated(f"Circle {due.circle_id}"), suppress(Refused):
                _go_on(due)


def _go_on(due: NextMatch) -> None:
    with venues.editing(due.circle_id):
        if not NextMatch.objects.filter(pk=due.pk).delete()[0]:
            return
        circle, table, free = due.circle, due.table, attendance.read(due.circle_id).bench
        assert table.winner is not None
        seat_of = dict(table.seats.values_list("user", "number"))
        # Of those who have just played, whoever has played longest is the first to sit out.
        players = [member for member in free if member.user_id in seat_of]
        SystemRandom().shuffle(players)
        players.sort(key=lambda member: member.matches_running)
        played = {seat_of[user_id]: user_id for user_id in _user_ids(players)}
        bench = [user_id for user_id in _user_ids(free) if user_id not in seat_of]
        setup, rule = Setup.of(table), AfterMatch(circle.after_match)
        plan = _seating(circle, setup).go_on(rule, played, table.winner, bench)
        is_drawn = rule is AfterMatch.NEW_DRAW and circle.partners == Partners.DRAWN
        _open(circle, setup, plan, free, is_drawn=is_drawn)


def _open(
    circle: Circle, setup: Setup, plan: list[Seats], free: list[Member], *, is_drawn: bool
) -> None:
    # The ace would part those whom the circle has put together.
    setup = setup if is_drawn else replace(setup, partners_by_ace=False)
    for seats in plan:
        tables.open_table(setup, seats, policy=POLICY, venue_id=circle.pk)
    seated = {user_id for seats in plan for user_id in seats.values()}
    left_out = [member.pk for member in free if member.user_id not in seated]
    Member.objects.filter(pk__in=left_out).update(matches_running=0)
    refresh_tables_of(circle.pk)


def _seating(circle: Circle, setup: Setup) -> Seating:
    paired = circle.members.filter(partner__isnull=False).values_list("user", "partner__user")
    chosen = {one: other for one, other in paired if one and other}
    met = _pairs_met(circle, setup.players) if circle.partners == Partners.ROTATED else Counter()
    return Seating(setup.players, Partners(circle.partners), SystemRandom(), chosen, met)


def _pairs_met(circle: Circle, players: int) -> Counter[frozenset[int]]:
    finished = Table.objects.filter(venue=circle.pk, status=Table.Status.FINISHED, players=players)
    latest = list(finished.order_by("-pk").values_list("pk", flat=True)[:TABLES_REMEMBERED])
    seats: defaultdict[int, Seats] = defaultdict(dict)
    for seat in Seat.objects.filter(table__in=latest):
        seats[seat.table_id][seat.number] = seat.user_id or BOT
    return Counter(pair for table in seats.values() for pair in pairs_at(table, players))


def _user_ids(members: list[Member]) -> list[int]:
    return [member.user_id for member in members if member.user_id]
