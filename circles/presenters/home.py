"""My circles, on the home page."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from circles.models import Circle, Member
from circles.presenters.people import Person, people
from circles.presenters.schedule import Upcoming, upcoming_in
from games.models import Connection, Table
from games.presenters.home import Section


class MyCircle(NamedTuple):
    circle: Circle
    here: list[Person]
    tables: int
    upcoming: Upcoming | None


def home_section(user_id: int | None) -> Section:
    if user_id and (circles := my_circles(user_id)):
        return Section("circles/home.html", circles, leads=True)
    return Section("circles/offer.html")


def my_circles(user_id: int) -> list[MyCircle]:
    """First those where people are, and then by their next evenings."""
    mine = Member.objects.current().filter(user=user_id).select_related("circle")
    circles = {member.circle_id: member.circle for member in mine.order_by("pk")}
    if not circles:
        return []
    here, upcoming = _here(list(circles), user_id), upcoming_in(list(circles))
    in_play = Table.objects.filter(
        Exists(Connection.objects.filter(table=OuterRef("pk"))),
        venue__in=list(circles),
        status=Table.Status.PLAYING,
    )
    tables = Counter(in_play.values_list("venue", flat=True))
    listed = (MyCircle(circles[pk], here[pk], tables[pk], upcoming.get(pk)) for pk in circles)
    return sorted(listed, key=_urgency)


def _here(circle_ids: list[int], viewer_id: int) -> defaultdict[int, list[Person]]:
    present = Member.objects.current().filter(circle__in=circle_ids, is_here=True)
    # Those who are away are read too, since they decide a namesake's number.
    everybody = Member.objects.filter(circle__in=present.values("circle"))
    by_circle, here = defaultdict(list), defaultdict(list)
    for member in everybody.select_related("user").order_by("pk"):
        by_circle[member.circle_id].append(member)
    for circle_id, members in by_circle.items():
        named = people(members)
        others = (member for member in members if member.user_id != viewer_id)
        here[circle_id] = [named[member.pk] for member in others if member.is_here]
    return here


def _urgency(mine: MyCircle) -> tuple[bool, float]:
    soonest = mine.upcoming.evening.starts_at.timestamp() if mine.upcoming else float("inf")
    return not mine.here, soonest
