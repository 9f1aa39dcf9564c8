"""How a circle owns its tables."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q

from circles.models import Circle, Handover, Member, NextMatch
from circles.presenters import export
from circles.presenters.evening import EveningPage, read_page
from circles.services import attendance, evenings, keepers, matches
from circles.services.membership import KIND
from games.models import Result, Table, Venue
from games.venues import About, Kind


@dataclass(frozen=True, slots=True)
class AboutCircle(About):
    goes_on_as: str
    """The circle's rule, while this table waits for its next match."""
    resting: frozenset[int]

    def singles_out(self, user_id: int) -> bool:
        return user_id in self.resting or user_id in self.new_seats


class CircleKind(Kind):
    name = KIND

    def about(self, table: Table) -> AboutCircle:
        circle = Circle.objects.get(pk=table.venue_id)
        members = Member.objects.current().filter(circle=circle)
        is_resting = dict(members.values_list("user", "is_resting"))
        others = (other for other in attendance.live_tables(circle.pk) if other.pk > table.pk)
        return AboutCircle(
            name=circle.name,
            path=circle.get_absolute_url(),
            audience=frozenset(is_resting),
            new_seats=attendance.new_seats(others),
            afterwards="circles/afterwards.html",
            goes_on_as=circle.after_match if NextMatch.objects.filter(table=table).exists() else "",
            resting=frozenset(user_id for user_id in is_resting if is_resting[user_id]),
        )

    def page(self, venue: Venue) -> EveningPage:
        return read_page(venue)

    def follow_edit(self, venue: Venue) -> None:
        keepers.appoint_if_none(venue.pk)
        attendance.note_comings_and_goings(venue.pk)

    def follow_result(self, venue: Venue, result: Result) -> None:
        assert result.table
        matches.record(venue.pk, result)
        evenings.match_ended(venue.pk, result.table)

    def knows_user(self) -> Q:
        places = Member.objects.filter(user=OuterRef("pk"))
        return Q(Exists(places)) | Q(Exists(Handover.objects.filter(former_user=OuterRef("pk"))))

    def user_data(self, user_id: int) -> dict[str, Any]:
        return export.user_data(user_id)
