"""Coming back: the circle's time, who is coming, and the ways to be reminded."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from circles import schedule_forms as forms
from circles.models import CalendarFeed, Member
from circles.presenters.schedule import calendar_of, day_name, upcoming_in
from circles.services import schedule
from circles.services.editing import require_keeper
from circles.views.decorators import for_members, member_action
from common.links import public_url
from games.services.refusals import Refused
from games.views.decorators import cleaned, refuse
from push.views import switches

DAYS_OFFERED = 180
SATURDAY = 5
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@require_safe
@for_members
def reminders(request: HttpRequest, member: Member) -> HttpResponse:
    feed = CalendarFeed.objects.filter(member=member).first()
    context = {
        "circle": member.circle,
        "upcoming": upcoming_in([member.circle_id]).get(member.circle_id),
        "feed": feed and public_url(request, feed.get_absolute_url()),
    }
    return render(request, "circles/reminders.html", context | switches(request))


@require_safe
@for_members
def timetable(request: HttpRequest, member: Member) -> HttpResponse:
    require_keeper(member)
    return render(request, "circles/timetable.html", {"circle": member.circle} | _choices(member))


@member_action
def set_timetable(request: HttpRequest, member: Member) -> None:
    require_keeper(member)
    schedule.set_timetable(member, forms.timetable_in(cleaned(forms.TimetableForm, request)))


@member_action
def answer(request: HttpRequest, member: Member) -> None:
    data = cleaned(forms.ComingForm, request)
    schedule.answer(member, data["coming"], data["day"])


@member_action
def set_feed(request: HttpRequest, member: Member) -> str:
    schedule.set_feed(member, cleaned(forms.FeedForm, request)["wanted"])
    return f"{reverse('circles:reminders', args=[member.circle.code])}#calendar"


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    try:
        circle = schedule.owner_of_feed(token).circle
    except Refused as refusal:
        return refuse(request, refusal)
    # Calendars are shared with others, and the circle's own link is an invitation.
    calendar = calendar_of(circle, public_url(request, reverse("home")))
    return HttpResponse(calendar, content_type="text/calendar; charset=utf-8")


def _choices(keeper: Member) -> dict[str, Any]:
    """Days are chosen from a list, since a browser's own picker knows no Solar Hijri."""
    present, now = schedule.timetable_of(keeper.circle_id), timezone.now()
    evening = present.next_evening(now) if present else None
    day, zone = evening.day if evening else timezone.localdate(), present and present.zone
    # It is still this day in the zones that are furthest behind.
    earliest = (now - timedelta(hours=12)).date()
    days = {day, *(earliest + timedelta(ahead) for ahead in range(DAYS_OFFERED))}
    listed = (name for name in forms.zones().values() if name.partition("/")[0] in _REGIONS)
    first = SATURDAY if get_language() == "fa" else 0
    return {
        "present": present,
        "weekdays": {number % 7: WEEKDAYS[number % 7] for number in range(first, first + 7)},
        "weekday": present.first_day.weekday() if present else forms.THURSDAY,
        "days": {one: day_name(one) for one in sorted(days)},
        "day": day,
        "hour": present.hour if present else forms.USUAL_HOUR,
        "zones": {name: name for name in sorted({*listed, "UTC", zone or settings.TIME_ZONE})},
        "zone": zone or settings.TIME_ZONE,
    }
