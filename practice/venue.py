"""How an attempt at the daily deal owns its table."""

from typing import Any, NoReturn

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from games.models import Result, Table, Venue
from games.services.refusals import NoSuchTable
from games.venues import About, Kind
from practice.models import Answer, Attempt
from practice.services import daily


class AttemptKind(Kind):
    name = daily.KIND

    def about(self, table: Table) -> About:
        attempt = Attempt.objects.select_related("day").get(pk=table.venue_id)
        return About(
            name=_("Daily deal"),
            path=attempt.day.get_absolute_url(),
            audience=frozenset(table.seats.exclude(user=None).values_list("user", flat=True)),
            new_seats={},
            afterwards="practice/afterwards.html",
        )

    def page(self, venue: Venue) -> NoReturn:
        raise NoSuchTable("The daily deal has no live page.")

    def admits(self, venue: Venue, user_id: int) -> bool:
        return False

    def follow_edit(self, venue: Venue) -> None:
        daily.settle(venue.pk)

    def follow_result(self, venue: Venue, result: Result) -> None:
        """`follow_edit` comes next, and also sees a table that was closed with no result."""

    def knows_user(self) -> Q:
        return Q(Exists(Answer.objects.filter(user=OuterRef("pk"))))

    def user_data(self, user_id: int) -> dict[str, Any]:
        attempts = Attempt.objects.filter(user=user_id).order_by("pk")
        fields = {
            "game": "day__game",
            "date": "day__date",
            "table": "table__code",
            "leads": "leads",
        }
        answers = Answer.objects.filter(user=user_id).order_by("made_at")
        return {
            "daily_deals": [
                dict(zip(fields, row, strict=True))
                for row in attempts.values_list(*fields.values())
            ],
            "puzzles": list(answers.values("puzzle", "is_right", "made_at")),
        }
