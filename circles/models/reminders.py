import secrets

from django.db import models
from django.utils import timezone

from circles.models.circles import Circle, Member
from circles.timetable import Timetable


def new_feed_token() -> str:
    return secrets.token_hex(20)


class Schedule(models.Model):
    """A circle's `Timetable`."""

    circle = models.OneToOneField(Circle, models.CASCADE, primary_key=True, related_name="schedule")
    first_day = models.DateField()
    hour = models.TimeField()
    zone = models.CharField(max_length=64)
    is_weekly = models.BooleanField()
    # When an evening next begins or ends. Whoever claims that moves this on.
    due_at = models.DateTimeField(null=True, db_index=True)
    changed_at = models.DateTimeField(default=timezone.now)

    @property
    def timetable(self) -> Timetable:
        return Timetable(self.first_day, self.hour, self.zone, self.is_weekly)


class Promise(models.Model):
    """A member's "I am coming", for one evening. It is kept until that is over."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="promises")
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "day"], name="one_promise_a_day")]


class CalendarFeed(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="feed")
    token = models.CharField(max_length=40, unique=True, default=new_feed_token)

    def get_absolute_url(self) -> str:
        return f"/in/calendar_{self.token}.ics"


class Shortage(models.Model):
    """Since when a circle has been one player short, and when its members were last told so."""

    circle = models.OneToOneField(Circle, models.CASCADE, primary_key=True, related_name="shortage")
    since = models.DateTimeField(null=True)
    called_at = models.DateTimeField(null=True)
