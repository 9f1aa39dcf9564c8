"""When a circle's evenings are. It knows no model, and no clock."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

EVENING = timedelta(hours=3)
WEEK = timedelta(weeks=1)


class Repeat(StrEnum):
    WEEKLY = "weekly"
    ONCE = "once"
    NEVER = "never"


class Evening(NamedTuple):
    day: date
    """In the circle's zone. It names the evening, even if its hour is changed."""
    starts_at: datetime

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + EVENING


class Timetable(NamedTuple):
    first_day: date
    hour: time
    zone: str
    is_weekly: bool

    def on(self, day: date) -> Evening:
        """A time that the clocks skip is taken an hour later. Of two alike, the first counts."""
        return Evening(day, datetime.combine(day, self.hour, ZoneInfo(self.zone)).astimezone(UTC))

    def evenings(self, since: datetime) -> Iterator[Evening]:
        """Those that are not over by then."""
        weeks = (
            count(max(0, (since.date() - self.first_day) // WEEK - 1)) if self.is_weekly else [0]
        )
        every = (self.on(self.first_day + WEEK * week) for week in weeks)
        return (evening for evening in every if evening.ends_at > since)

    def next_evening(self, now: datetime) -> Evening | None:
        """The one that is under way, or else the one to come."""
        return next(self.evenings(now), None)

    def next_change(self, now: datetime) -> datetime | None:
        """When an evening next begins or ends."""
        evening = self.next_evening(now)
        if evening is None:
            return None
        return evening.starts_at if evening.starts_at > now else evening.ends_at


def weekly(weekday: int, hour: time, zone: str, now: datetime) -> Timetable:
    """From the first such evening that is not over. Monday is 0."""
    earlier = now.date() - WEEK
    timetable = Timetable(earlier + timedelta((weekday - earlier.weekday()) % 7), hour, zone, True)
    return timetable._replace(first_day=next(timetable.evenings(now)).day)
