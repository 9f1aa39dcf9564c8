"""What members post about the next evening. A field that is left out has its default."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, time
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from circles.forms import Custom
from circles.timetable import Repeat, Timetable, weekly
from common.text import latin_digits
from games.forms import Defaulting, Number, Switch

THURSDAY = 3
USUAL_HOUR = time(20)
FURTHEST_DAYS = 2 * 365


@cache
def zones() -> dict[str, str]:
    """By their names in lower case."""
    return {zone.lower(): zone for zone in sorted(available_timezones() - {"localtime", "Factory"})}


class Day(Defaulting):
    def read(self, text: str) -> date:
        with suppress(ValueError):
            day = date.fromisoformat(latin_digits(text))
            if abs((day - timezone.now().date()).days) <= FURTHEST_DAYS:
                return day
        raise forms.ValidationError(_("Choose a day within two years, written as YYYY-MM-DD."))


class Hour(Defaulting):
    def read(self, text: str) -> time:
        hour, _colon, minute = text.partition(":")
        try:
            return time(int(hour), int(minute or 0))
        except (ValueError, OverflowError):
            raise forms.ValidationError(_("Write the time as 20:30.")) from None


class Zone(Defaulting):
    def read(self, text: str) -> str:
        if zone := zones().get(text.replace(" ", "_")):
            return zone
        raise forms.ValidationError(_("Choose a time zone, such as Asia/Tehran."))


class TimetableForm(forms.Form):
    repeat = Custom(Repeat)
    weekday = Number(0, 6, THURSDAY)
    day = Day()
    time = Hour(USUAL_HOUR)
    zone = Zone()

    def clean(self) -> None:
        if (
            self.cleaned_data.get("repeat") is Repeat.ONCE
            and self.cleaned_data.get("day", 1) is None
        ):
            self.add_error("day", _("Choose a day within two years, written as YYYY-MM-DD."))


def timetable_in(data: Mapping[str, Any]) -> Timetable | None:
    """From a `TimetableForm`'s cleaned data."""
    zone = data["zone"] or settings.TIME_ZONE
    if data["repeat"] is Repeat.NEVER:
        return None
    if data["repeat"] is Repeat.ONCE:
        return Timetable(data["day"], data["time"], zone, is_weekly=False)
    return weekly(data["weekday"], data["time"], zone, timezone.now())


class ComingForm(forms.Form):
    coming = Switch(True)
    day = Day()


class FeedForm(forms.Form):
    wanted = Switch(True)
