"""Starting, pairing each round, and ending it.

Each step reads the database under the tournament's lock and commits whole. So it can be asked for
any number of times, by any process, and a crash leaves it done or still due.
"""

import random
from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Hand, Table
from games.services import shared_deals, venues
from games.services.damage import isolated
from games.services.editing import refresh_tables_of
from games.services.refusals import Conflict
from games.services.soundness import unreadable_field
from tournaments.models import Entry, Match, Notice, Player, Round, Tournament
from tournaments.services import entering, tables
from tournaments.services.editing import editing, organising, require_stage
from tournaments.services.reading import Play, read_play
from tournaments.systems import swiss
from tournaments.systems.event import Pairing


def start(tournament_id: int, user_id: int) -> None:
    with organising(tournament_id, user_id) as tournament:
        require_stage(tournament, Tournament.Stage.ENTRY)
        _pair_by_lot(tournament)
        entries = list(tournament.entries.all())
        if len(entries) < 2:
            raise Conflict(
                _("A tournament needs at least two entries. Invite more people, or add bots.")
            )
        for lot, entry in enumerate(random.sample(entries, len(entries))):
            entry.lot, entry.first_round = lot, 1
        # An upsert, since `bulk_update` is many times slower.
        Entry.objects.bulk_create(
            entries,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["lot", "first_round"],
        )
        if tournament.system == Tournament.System.SWISS:
            tournament.planned_rounds = tournament.planned_rounds or swiss.usual_rounds(
                len(entries)
            )
            _cut_short(tournament, swiss.most_rounds(len(entries)))
        tournament.stage = Tournament.Stage.PLAY
        _pair_next_round(tournament)
        venues.touch(tournament.circle_id)


def run_due(only: int | None = None) -> None:
    """Bring tables into line with their tournaments, and move on the rounds that are due."""
    running = Tournament.objects.filter(stage=Tournament.Stage.PLAY)
    running = running.filter(pk=only) if only else running
    if not running.exists():
        return
    tables.bring_into_line(running)
    unfinished = Table.objects.filter(venue=OuterRef("pk"), status__in=Table.UNFINISHED)
    due = running.filter(
        Q(next_round_at__lte=timezone.now(), paused_at=None)
        | Q(~Exists(unfinished), next_round_at=None)
    )
    for tournament_id in due.values_list("pk", flat=True):
        with isolated(f"Tournament {tournament_id}"):
            advance(tournament_id)


def advance(tournament_id: int) -> None:
    with editing(tournament_id) as tournament:
        if tournament.stage != Tournament.Stage.PLAY:
            return
        unfinished = Table.objects.filter(venue=tournament_id, status__in=Table.UNFINISHED)
        if tournament.next_round_at is None and not unfinished.exists():
            _end_round(tournament)
        is_due = tournament.next_round_at and tournament.next_round_at <= timezone.now()
        if is_due and not tournament.paused_at:
            _pair_next_round(tournament)


def give_time_back(since: datetime, until: datetime) -> None:
    """A round's clock stands still while the site is away. A paused one does so anyway."""
    running = Round.objects.filter(
        ended_at=None, paired_at__lte=since, time_is_up_at__gt=since, tournament__paused_at=None
    )
    for pk, tournament_id in running.order_by("tournament").values_list("pk", "tournament"):
        with venues.editing(tournament_id):
            running.filter(pk=pk).update(time_is_up_at=F("time_is_up_at") + (until - since))
            refresh_tables_of(tournament_id)


def _pair_by_lot(tournament: Tournament) -> None:
    """Whoever is left over plays with a bot."""
    alone = list(tournament.players.filter(entry__in=entering.singles(tournament).values("pk")))
    random.shuffle(alone)
    movers = alone[1::2]
    emptied = [player.entry_id for player in movers]
    for player, partner in zip(movers, alone[::2], strict=False):
        player.entry_id, player.chair = partner.entry_id, 1
    Player.objects.bulk_create(
        movers, update_conflicts=True, unique_fields=["id"], update_fields=["entry", "chair"]
    )
    tournament.entries.filter(pk__in=emptied).delete()
    tournament.players.update(invited=None)
    entering.fill_with_bots(tournament, list(entering.singles(tournament)))


def _end_round(tournament: Tournament) -> None:
    for ended in tournament.rounds.filter(paired_at__isnull=False, ended_at=None):
        ended.ended_at = timezone.now()
        if ended.deals_id:
            _store_margins(ended)
            shared_deals.unseal(ended.deals_id)
            ended.awaits_expert = True
        ended.save()
    play = read_play(tournament)
    if pairings := _pairings_or_finish(play):
        has_tables = any(len(pairing.entries) == 2 for pairing in pairings)
        pause = timedelta(seconds=tournament.break_seconds * has_tables)
        tournament.next_round_at = (tournament.paused_at or timezone.now()) + pause
    tables.refresh_latest(tournament)


def _store_margins(ended: Round) -> None:
    margins: defaultdict[int, list[int]] = defaultdict(list)
    for hand in (
        Hand.objects.finished().filter(table__shared_deals=ended.deals_id).order_by("number")
    ):
        if len(margins[hand.table_id]) + 1 == hand.number and not unreadable_field(hand):
            margins[hand.table_id].append(hand.points[0] - hand.points[1])
    matches = list(ended.matches.all())
    for match in matches:
        match.margins = margins[match.table_id or 0]
    Match.objects.bulk_update(matches, ["margins"])


def _pair_next_round(tournament: Tournament) -> None:
    play, now = read_play(tournament), timezone.now()
    tournament.next_round_at = None
    if pairings := _pairings_or_finish(play):
        clock = (
            now + timedelta(minutes=tournament.round_minutes) if tournament.round_minutes else None
        )
        paired, _is_new = tournament.rounds.update_or_create(
            number=len(play.rounds) + 1, defaults={"paired_at": now, "time_is_up_at": clock}
        )
        tables.seat(tournament, paired, pairings)
    tables.refresh_latest(tournament)


def _pairings_or_finish(play: Play) -> list[Pairing]:
    tournament = play.tournament
    was_ended = tournament.notices.filter(kind=Notice.Kind.ENDED).exists()
    pairings = [] if was_ended else play.next_pairings()
    if not pairings:
        if (
            tournament.system == Tournament.System.SWISS
            and len(play.event.active) > 1
            and not was_ended
        ):
            _cut_short(tournament, len(play.rounds))
        tournament.stage, tournament.ended_at = Tournament.Stage.OVER, timezone.now()
        tournament.paused_at = None
        tournament.entries.filter(first_round=None).delete()
        venues.touch(tournament.circle_id)
    return pairings


def _cut_short(tournament: Tournament, rounds: int) -> None:
    if rounds < tournament.planned_rounds:
        tournament.planned_rounds = rounds
        tournament.notices.create(kind=Notice.Kind.CUT_SHORT, round=rounds)
