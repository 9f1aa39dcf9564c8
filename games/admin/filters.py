"""All that the lists of hands and tables may be asked."""

import itertools
import re
from collections.abc import Iterable
from datetime import date, datetime, time
from typing import Any, ClassVar

import jdatetime
from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.admin import LARGEST_ID, FilterForm, choice
from common.text import digits, latin_digits, one_line
from games.admin.alerts import ALERTS
from games.admin.searching import Players, search
from games.models import Participant, Table
from games.presenters.faces import CALLS, FACES, OUTCOMES
from games.services import soundness

UNFINISHED = "unfinished"
NAMERS = {"person": _("A person"), "bot": _("A bot")}
_DATE = re.compile(r"(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)")
_SOLAR_YEARS, _COMMON_YEARS = range(1300, 1600), range(1900, 2200)


class DayField(forms.Field):
    """A date in either calendar, which its year tells apart."""

    def to_python(self, value: str | None) -> date | None:
        typed = latin_digits(one_line(value or ""))
        if not typed:
            return None
        match = _DATE.fullmatch(typed)
        year, month, day = map(int, match.groups()) if match else (0, 0, 0)
        try:
            if year in _SOLAR_YEARS:
                solar: date = jdatetime.date(year, month, day).togregorian()
                return solar
            if year in _COMMON_YEARS:
                return date(year, month, day)
        except ValueError:
            pass
        raise forms.ValidationError(_("That is not a date. Write it like 2026-03-21 or 1405/1/1."))


class PlayFilter(FilterForm):
    from_participant: ClassVar[str]
    to_venue: ClassVar[str]

    game = choice(_("Game"), ((name, face.title) for name, face in FACES.items()))
    since = DayField(label=_("First day"), required=False, widget=forms.DateInput({"type": "date"}))
    until = DayField(label=_("Last day"), required=False, widget=forms.DateInput({"type": "date"}))
    player = forms.IntegerField(
        required=False, min_value=1, max_value=LARGEST_ID, widget=forms.HiddenInput
    )
    venue = forms.IntegerField(
        required=False, min_value=1, max_value=LARGEST_ID, widget=forms.HiddenInput
    )
    seat_taken = choice(_("Seat taken in mid-hand"), [("yes", _("Yes"))])

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["q"].widget.attrs["placeholder"] = _("A table's code or a player's name")
        # A browser's date picker knows no solar calendar.
        if get_language() == "fa":
            example = {"placeholder": digits(jdatetime.date.today().strftime("%Y/%m/%d"))}
            for name in ("since", "until"):
                self.fields[name].widget = forms.TextInput(example | {"dir": "ltr"})

    def clean_player(self) -> User | None:
        if (pk := self.cleaned_data["player"]) is None:
            return None
        if user := User.objects.filter(pk=pk).first():
            return user
        raise forms.ValidationError(_("No player has that id. The account may have been deleted."))

    def clean(self) -> None:
        super().clean()
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The last day is before the first."))

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        for name, lookup, edge in (("since", "gte", time.min), ("until", "lte", time.max)):
            if day := self.cleaned_data[name]:
                moment = datetime.combine(day, edge, timezone.get_current_timezone())
                rows = rows.filter(**{f"{self.moment}__{lookup}": moment})
        if player := self.cleaned_data["player"]:
            rows = Players.one(player.pk).narrow(rows)
        if venue_id := self.cleaned_data["venue"]:
            rows = rows.filter(**{self.to_venue: venue_id})
        if self.cleaned_data["seat_taken"]:
            # Few seats change hands, so the search starts from those.
            changed = Participant.objects.filter(replaced=True).values("hand")
            taken = Participant.objects.newcomers().filter(hand__in=changed)
            rows = rows.filter(pk__in=taken.values(self.from_participant))
        return rows

    def either(self, name: str, anything: Iterable[str]) -> list[str]:
        """An open filter is spelled out too, so that the database can use one index for all."""
        return [self.cleaned_data[name]] if self.cleaned_data[name] else list(anything)


class HandFilter(PlayFilter):
    moment, from_participant, to_venue = "started_at", "hand", "table__venue"
    sorts = {
        "outcome": (_("By game and outcome"), ("kind", "started_at")),
        "longest": (_("Most moves first"), ("-move_count",)),
        "shortest": (_("Fewest moves first"), ("move_count",)),
    }
    field_order = ["q", "since", "until", "game", "outcome", "trump", "named_by", "trouble"]

    outcome = choice(_("Outcome"), [*OUTCOMES.items(), (UNFINISHED, _("Unfinished"))])
    trump = choice(_("Trump"), CALLS.items())
    trouble = choice(_("Needs attention"), [("damaged", ALERTS["damaged"].label)])
    named_by = choice(_("Trump named by"), NAMERS.items())

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        rows = super().narrow(rows)
        if any(self.cleaned_data[name] for name in ("game", "outcome", "trump", "named_by")):
            outcomes = self.either("outcome", [*OUTCOMES, UNFINISHED])
            kinds = itertools.product(
                self.either("game", FACES),
                ["" if outcome == UNFINISHED else outcome for outcome in outcomes],
                self.either("trump", [*CALLS, ""]),
                self.either("named_by", [*NAMERS, ""]),
            )
            rows = rows.filter(kind__in=list(map(":".join, kinds)))
        if self.cleaned_data["trouble"]:
            rows = rows.filter(pk__in=soundness.damaged_hand_ids())
        return search(rows, self.cleaned_data["q"], "table")


class TableFilter(PlayFilter):
    moment, from_participant, to_venue = "created_at", "hand__table", "venue"
    sorts = {
        "status": (_("By status and game"), ("status", "game", "created_at")),
        "code": (_("By code"), ("code",)),
    }
    field_order = ["q", "since", "until", "game", "status", "trouble"]

    status = choice(_("Status"), Table.Status.choices)
    trouble = choice(_("Needs attention"), ((key, ALERTS[key].label) for key in ALERTS))

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        rows = super().narrow(rows)
        if self.cleaned_data["game"] or self.cleaned_data["status"]:
            statuses = self.either("status", Table.Status.values)
            rows = rows.filter(status__in=statuses, game__in=self.either("game", FACES))
        if name := self.cleaned_data["trouble"]:
            rows = rows.filter(ALERTS[name].condition())
        return search(rows, self.cleaned_data["q"], "pk")
