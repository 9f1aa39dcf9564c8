"""What members post of an evening. A field that is left out has its default."""

from enum import StrEnum

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.fields import LineField, NameField
from accounts.spelling import validate_visible
from circles.models.circles import LONGEST_NAME
from circles.seating import AfterMatch, Partners
from games.forms import Defaulting, Number, Switch
from games.presenters.words import listed

LARGEST_ID = 2**62


class Custom(Defaulting):
    def __init__(self, choices: type[StrEnum]) -> None:
        super().__init__()
        self.choices = choices

    def read(self, text: str) -> StrEnum:
        if text not in list(self.choices):
            raise forms.ValidationError(
                _("Choose one of these: %(choices)s.") % {"choices": listed(self.choices)}
            )
        return self.choices(text)


class NameForm(forms.Form):
    name = LineField(gettext_lazy("The circle’s name"), LONGEST_NAME, validators=[validate_visible])
    name.widget.attrs |= {"dir": "auto", "maxlength": LONGEST_NAME}


class SettingsForm(forms.Form):
    name = LineField("", LONGEST_NAME, validators=[validate_visible], required=False)
    asks_to_join = Switch(None)


class JoinForm(forms.Form):
    claim = Switch(False)


class AnswerForm(forms.Form):
    agree = Switch(True)
    place = Number(1, LARGEST_ID)


class KeeperForm(forms.Form):
    keeper = Switch(True)


class RelativeForm(forms.Form):
    display_name = NameField(gettext_lazy("Their name"))
    display_name.widget.attrs["autocomplete"] = "off"


class CustomsForm(forms.Form):
    partners = Custom(Partners)
    after_match = Custom(AfterMatch)


class SeatingForm(forms.Form):
    saved = Number(1, LARGEST_ID)
    seatings = Number(0, LARGEST_ID)


class RestForm(forms.Form):
    resting = Switch(True)


class PartnerForm(forms.Form):
    partner = Number(1, LARGEST_ID)
    member = Number(1, LARGEST_ID)


class EarlierLinesForm(forms.Form):
    before = Number(1, LARGEST_ID)
