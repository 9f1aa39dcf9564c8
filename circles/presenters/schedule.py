"""A circle's next evening: on its pages, and in a calendar."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.dates import WEEKDAYS

from circles.models import CalendarFeed, Circle, Member, Promise, Schedule
from circles.timetable import WEEK, Evening
from common import text

WEEKS_BACK, WEEKS_AHEAD = 4, 52


@dataclass(frozen=True, slots=True)
class Upcoming:
    evening: Evening
    zone: str
    is_weekly: bool
    has_begun: bool
    coming: list[int]
    """The members' ids, in the order of their answers."""

    @property
    def when(self) -> str:
        """In the circle's zone. The browser writes it again in its own."""
        local = self.evening.starts_at.astimezone(ZoneInfo(self.zone))
        return f"{day_name(local.date())} {text.digits(f'{local:%H:%M}')} ({self.zone})"


def day_name(day: date) -> str:
    noon = datetime.combine(day, time(12), timezone.get_current_timezone())
    return f"{WEEKDAYS[day.weekday()]} {text.day(noon)}"


def upcoming_in(circle_ids: Collection[int]) -> dict[int, Upcoming]:
    """By circle id, for those that have an evening to come."""
    now, found = timezone.now(), {}
    for row in Schedule.objects.filter(pk__in=circle_ids):
        if evening := row.timetable.next_evening(now):
            found[row.pk] = Upcoming(evening, row.zone, row.is_weekly, evening.starts_at <= now, [])
    members = Member.objects.current().filter(circle__in=list(found))
    promises = Promise.objects.filter(member__in=members).order_by("pk")
    for circle_id, member_id, day in promises.values_list("member__circle", "member", "day"):
        if day == found[circle_id].evening.day:
            found[circle_id].coming.append(member_id)
    return found


def calendar_of(circle: Circle, link: str) -> bytes:
    """Each evening is an event in UTC. Apps disagree about a rule's skipped and repeated hours."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Hokm//Circles//EN")
    calendar.add("name", circle.name)
    calendar.add("x-wr-calname", circle.name)
    calendar.add("refresh-interval", timedelta(hours=6), {"VALUE": "DURATION"})
    calendar.add("x-published-ttl", "PT6H")
    for row in Schedule.objects.filter(pk=circle.pk):
        evenings = row.timetable.evenings(timezone.now() - WEEK * WEEKS_BACK)
        for evening in islice(evenings, WEEKS_BACK + WEEKS_AHEAD):
            event = Event()
            event.add("uid", salted_hmac("evening", f"{circle.pk} {evening.day}").hexdigest())
            event.add("dtstamp", row.changed_at)
            # Some apps take a change only if this has risen.
            event.add("sequence", max(0, int((row.changed_at - circle.created_at).total_seconds())))
            event.add("dtstart", evening.starts_at)
            event.add("dtend", evening.ends_at)
            event.add("summary", circle.name)
            event.add("description", link)
            event.add("url", link)
            calendar.add_component(event)
    return bytes(calendar.to_ical())


def data_of(member: Member) -> dict[str, Any]:
    """For the download of one's data."""
    return {
        "coming_on": list(member.promises.values_list("day", flat=True)),
        "has_calendar_feed": CalendarFeed.objects.filter(member=member).exists(),
    }
