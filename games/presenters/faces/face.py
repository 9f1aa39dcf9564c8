from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from django.utils.translation import gettext as _

from common.text import digits
from games.rules.options import Options

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class OptionWords(NamedTuple):
    label: "StrOrPromise"
    help: "StrOrPromise" = ""
    conflict: "StrOrPromise" = ""
    """Why the rules may refuse a value that is within its bounds."""


class HouseRule(NamedTuple):
    label: str
    value: str
    help: str
    is_default: bool


class Face:
    """A game's words and templates."""

    name: ClassVar[str]
    title: ClassVar["StrOrPromise"]
    blurb: ClassVar["StrOrPromise"]
    first_label: ClassVar["StrOrPromise"]
    """What the seat in `Terms.first` is called."""
    tally_labels: ClassVar[Mapping[str, "StrOrPromise"]]
    option_words: ClassVar[Mapping[str, OptionWords]]

    def template(self, part: str) -> str:
        return f"{self.name}/{part}.html"

    def house_rules(self, options: Options, players: int | None = None) -> list[HouseRule]:
        rules = []
        for spec in options.in_force(players):
            value, words = getattr(options, spec.name), self.option_words[spec.name]
            shown = digits(value) if spec.bounds else _("On") if value else _("Off")
            rules.append(HouseRule(str(words.label), shown, str(words.help), value == spec.default))
        return rules
