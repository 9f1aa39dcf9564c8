"""A tournament's tables: opening them, and keeping them in line with the organiser's decisions.

A table's writer locks the table and then the tournament. So a decision is stored first, under the
tournament's lock alone, and its tables follow here, at once or after a crash.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Table
from games.models.company import BOTS, SEATS
from games.models.tables import Policy
from games.services import clock, stopping, venues
from games.services.damage import isolated
from games.services.editing import lock, refresh, refresh_tables_of
from games.services.refusals import Conflict
from games.services.tables import Seating, close_for_site, open_tables
from tournaments.models import Match, Player, Round, Tournament
from tournaments.services.editing import players_of
from tournaments.systems.event import Pairing

POLICY = Policy(fixed_seats=True, runs_unattended=True, allows_rematch=False)
# The weakest, so that leaving never helps.
STAND_IN = "casual"


def seat(tournament: Tournament, of_round: Round, pairings: Sequence[Pairing]) -> None:
    """Call it under the tournament's lock."""
    by_entry = defaultdict(list)
    for player in players_of(tournament):
        by_entry[player.entry_id].append(player)
    played = [pairing for pairing in pairings if len(pairing.entries) == 2]
    opened = open_tables(
        replace(tournament.setup, bot_level=STAND_IN),
        [_seating([by_entry[entry] for entry in pairing.entries]) for pairing in played],
        policy=POLICY,
        venue_id=tournament.pk,
        hands=tournament.hands,
        shared_deals=of_round.deals,
    )
    table_of = dict(zip(played, opened, strict=True))
    Match.objects.bulk_create(
        Match(
            round=of_round,
            position=pairing.position,
            first_id=pairing.entries[0],
            second_id=pairing.entries[1] if pairing in table_of else None,
            table=table_of.get(pairing),
        )
        for pairing in pairings
    )


def seat_late(tournament: Tournament, of_round: Round, pairings: Sequence[Pairing]) -> None:
    """Add matches to the latest round. If it was over or out of time, its clock starts anew."""
    now = tournament.paused_at or timezone.now()
    if of_round.time_is_up_at and (of_round.ended_at or of_round.time_is_up_at <= now):
        of_round.time_is_up_at = now + timedelta(minutes=tournament.round_minutes)
    of_round.ended_at = None
    of_round.save()
    seat(tournament, of_round, pairings)
    refresh_tables_of(tournament.pk)


def refresh_latest(tournament: Tournament) -> None:
    """After the commit, have the last two rounds' tables read again who sits where."""
    latest = tournament.rounds.filter(paired_at__isnull=False).order_by("-number")[:2]
    of_latest = Table.objects.filter(tournament_match__round__in=list(latest))
    transaction.on_commit(partial(refresh, of_latest))
    refresh_tables_of(tournament.pk)


def seat_number(player: Player, side: int) -> int:
    return side + 2 * player.chair


def occupant(player: Player) -> int | str:
    return player.user_id or player.bot_level or STAND_IN


def substitutes(table: Table) -> dict[int, int | str]:
    """Somebody who has since left this match is not put back in it."""
    match = Match.objects.filter(table=table).first()
    if match is None:
        return {}
    players = Player.objects.filter(entry__in=match.entry_ids, is_replaced=False)
    return {
        seat_number(player, match.entry_ids.index(player.entry_id)): occupant(player)
        for player in players.filter(joined_at__gt=table.created_at)
        if str(player.user_id) not in table.departures
    }


def bring_into_line(running: QuerySet[Tournament]) -> None:
    """Close, hold, release or call time at each table where that is due."""
    live = Table.objects.filter(venue__in=running.values("pk"), status__in=Table.UNFINISHED)
    is_paused = Q(venue__tournament__paused_at__isnull=False)
    is_void = Q(tournament_match=None) | Q(tournament_match__is_ruled=True)
    is_late = Q(
        tournament_match__round__time_is_up_at__lte=clock.has_run_until(),
        tournament_match__is_time_called=False,
    )
    astray = (
        is_void | (is_paused & Q(is_on_hold=False)) | (~is_paused & (Q(is_on_hold=True) | is_late))
    )
    for code in live.filter(astray).values_list("code", flat=True):
        with isolated(f"Table {code}"), suppress(Conflict), transaction.atomic():
            _follow(lock(code))


def _follow(table: Table) -> None:
    match = Match.objects.select_related("round__tournament").filter(table=table).first()
    if match is None or match.is_ruled:
        close_for_site(table.code)
        return
    is_paused, time_is_up_at = bool(match.round.tournament.paused_at), match.round.time_is_up_at
    if table.is_on_hold != is_paused:
        stopping.set_hold(table.code, is_paused)
    if (
        time_is_up_at
        and time_is_up_at <= clock.has_run_until()
        and not (is_paused or match.is_time_called)
    ):
        stopping.call_time(table.code)
        with venues.editing(match.round.tournament_id):
            Match.objects.filter(pk=match.pk).update(is_time_called=True)


def _seating(sides: Sequence[Iterable[Player]]) -> Seating:
    seated = {seat_number(one, side): one for side, players in enumerate(sides) for one in players}
    # A bot keeps its name from round to round, unless it meets its namesake.
    named = {player.bot: number for number, player in seated.items() if player.bot}
    by_seat = {number: bot for bot, number in named.items()}
    spare = (bot for bot in BOTS if bot not in named)
    bots = " ".join(by_seat.get(number) or next(spare) for number in range(SEATS))
    return Seating({number: occupant(player) for number, player in seated.items()}, bots)
