"""How a tournament owns its tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q

from circles.services import matches as circle_matches
from games.models import Result, Seat, Table, Venue
from games.services import venues
from games.venues import About, Kind
from tournaments.models import Match, Player, Tournament
from tournaments.presenters import exports
from tournaments.presenters.page import EventPage, read_page
from tournaments.services import rounds, tables
from tournaments.services.editing import audience_of, players_of
from tournaments.services.founding import KIND


@dataclass(frozen=True, slots=True)
class AboutTournament(About):
    is_over: bool


class TournamentKind(Kind):
    name = KIND

    def about(self, table: Table) -> AboutTournament:
        tournament = Tournament.objects.get(pk=table.venue_id)
        match = Match.objects.select_related("round").filter(table=table).first()
        later = Seat.objects.filter(
            table__venue=tournament.pk, table__status__in=Table.UNFINISHED, table__gt=table.pk
        )
        seats = later.filter(user__isnull=False).values_list("user", "table__code")
        # Nobody watches deals that they might pass on, or have yet to play.
        own = frozenset(table.seats.filter(user__isnull=False).values_list("user", flat=True))
        return AboutTournament(
            name=tournament.name,
            path=tournament.get_absolute_url(),
            audience=own if table.is_sealed else audience_of(tournament),
            new_seats={user_id: f"/t/{code}/" for user_id, code in seats},
            afterwards="tournaments/afterwards.html",
            numbers=(match.round.number, match.position + 1) if match else None,
            time_is_up_at=match.round.time_is_up_at if match else None,
            outgoing=own.difference(players_of(tournament).values_list("user", flat=True)),
            is_over=tournament.stage == Tournament.Stage.OVER,
        )

    def page(self, venue: Venue) -> EventPage:
        return read_page(venue)

    def admits(self, venue: Venue, user_id: int) -> bool:
        return user_id in audience_of(Tournament.objects.get(pk=venue.pk))

    def follow_edit(self, venue: Venue) -> None:
        """Nothing follows at once: `rounds.run_due` finds a round whose tables are all over."""

    def follow_result(self, venue: Venue, result: Result) -> None:
        match = (
            Match.objects.select_related("round__tournament").filter(table=result.table_id).first()
        )
        if match is None:
            return
        match.result = result
        match.save(update_fields=["result"])
        tournament = match.round.tournament
        # In duplicate, winning at one's own table says more of the cards than of the players.
        if tournament.circle_id and not (tournament.is_duplicate or match.is_ruled):
            with venues.editing(tournament.circle_id):
                circle_matches.record(tournament.circle_id, result)

    def substitutes(self, table: Table) -> Mapping[int, int | str]:
        return tables.substitutes(table)

    def give_time_back(self, since: datetime, until: datetime) -> None:
        rounds.give_time_back(since, until)

    def knows_user(self) -> Q:
        entered = Player.objects.filter(user=OuterRef("pk"))
        return Q(Exists(entered)) | Q(Exists(Tournament.objects.filter(organiser=OuterRef("pk"))))

    def user_data(self, user_id: int) -> dict[str, Any]:
        return {"tournaments": exports.user_data(user_id)}
