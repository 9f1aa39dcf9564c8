"""What organisers and players post. A field that is left out has its default."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.fields import LineField
from accounts.spelling import validate_visible
from circles.forms import LARGEST_ID
from common.text import latin_digits
from games.forms import Defaulting, Number, Switch
from games.presenters.words import listed
from tournaments.models import LONGEST_NAME, Tournament
from tournaments.services.entering import MOST_ENTRIES
from tournaments.services.founding import Plan

MOST_ROUNDS, MOST_HANDS = 30, 32


class SystemName(Defaulting):
    def read(self, text: str) -> str:
        name = text.replace(" ", "_").replace("-", "_")
        if name not in Tournament.System.values:
            raise forms.ValidationError(
                _("Choose one of these: %(choices)s.")
                % {"choices": listed(Tournament.System.values)}
            )
        return name


class Points(forms.FloatField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(latin_digits(value or "").translate(str.maketrans("٫,/", "...")))


class PlanForm(forms.Form):
    name = LineField(
        gettext_lazy("The tournament’s name"), LONGEST_NAME, validators=[validate_visible]
    )
    name.widget.attrs |= {"dir": "auto", "maxlength": LONGEST_NAME}
    system = SystemName(Tournament.System.SWISS.value)
    rounds = Number(0, MOST_ROUNDS, 0, label=gettext_lazy("Rounds"))
    hands = Number(0, MOST_HANDS, 0, label=gettext_lazy("Hands in a match"))
    round_minutes = Number(0, 600, 0, label=gettext_lazy("Minutes for a round"))
    break_seconds = Number(0, 7 * 24 * 60 * 60, 60, label=gettext_lazy("Seconds between rounds"))

    @classmethod
    def showing(cls, tournament: Tournament) -> "PlanForm":
        same = ("name", "system", "hands", "round_minutes", "break_seconds")
        values = {name: getattr(tournament, name) for name in same} | {
            "rounds": tournament.planned_rounds
        }
        return cls({name: str(value) for name, value in values.items()})

    def shown(self, name: str) -> Any:
        """A field's value for the page. What cannot be read stays as it was typed."""
        try:
            return self.fields[name].clean(self[name].data)
        except forms.ValidationError:
            return self[name].data

    @property
    def plan(self) -> Plan:
        data = dict(self.cleaned_data)
        return Plan(planned_rounds=data.pop("rounds"), **data)


class EnterForm(forms.Form):
    partner = Defaulting("")
    late = Switch(False)


class PlayerForm(forms.Form):
    player = Number(1, LARGEST_ID)


class TwoPlayersForm(forms.Form):
    player = Number(1, LARGEST_ID, required=True)
    other = Number(1, LARGEST_ID)


class EntryForm(forms.Form):
    entry = Number(1, LARGEST_ID, required=True)


class BotsForm(forms.Form):
    count = Number(1, 10 * MOST_ENTRIES, 1)


class PauseForm(forms.Form):
    paused = Switch(True)


class NextRoundForm(forms.Form):
    after = Number(1, LARGEST_ID)


class ForfeitForm(forms.Form):
    match = Number(1, LARGEST_ID, required=True)
    entry = Number(1, LARGEST_ID, required=True)
    other = Number(1, LARGEST_ID)


class CorrectionForm(forms.Form):
    match = Number(1, LARGEST_ID, required=True)
    winner = Number(1, LARGEST_ID)
    points_0 = Points(required=False)
    points_1 = Points(required=False)
