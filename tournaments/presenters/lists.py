"""Tournaments on the home page, and on a circle's."""

from django.db.models import Q, QuerySet

from circles.models import Member
from games.presenters.home import Section
from tournaments.models import Tournament
from tournaments.services.accounts import tournaments_of

MOST_LISTED = 20


def home_section(user_id: int | None) -> Section:
    if user_id is None:
        return Section("tournaments/offer.html", [])
    circles = Member.objects.current().filter(user=user_id).values("circle")
    open_to_me = Q(circle__in=circles, stage=Tournament.Stage.ENTRY)
    mine = _latest(Tournament.objects.filter(Q(pk__in=tournaments_of(user_id)) | open_to_me))
    is_current = any(tournament.stage != Tournament.Stage.OVER for tournament in mine)
    return Section(
        "tournaments/home.html" if mine else "tournaments/offer.html", mine, leads=is_current
    )


def circle_section(circle_id: int) -> Section:
    return Section(
        "tournaments/of_circle.html", _latest(Tournament.objects.filter(circle=circle_id))
    )


def _latest(tournaments: QuerySet[Tournament]) -> list[Tournament]:
    """The unfinished come first."""
    listed = tournaments.order_by("-pk")[:MOST_LISTED]
    return sorted(listed, key=lambda tournament: tournament.stage == Tournament.Stage.OVER)
