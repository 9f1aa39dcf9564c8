"""What hosts and players post. A field that is left out has its default."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common import calls
from common.text import digits, one_line
from games.bots.levels import DEFAULT_LEVEL, LEVELS
from games.models import Table
from games.presenters.faces import FACES
from games.presenters.words import listed
from games.rules.errors import BadOptions
from games.rules.game import Game
from games.rules.options import OptionSpec
from games.rules.registry import DEFAULT_GAME, GAMES
from games.services.tables import Setup

LONGEST_TURN = 24 * 60 * 60
_SWITCH_WORDS = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(
    ("false", "off", "no", "0"), False
)


def _echo(value: object) -> str:
    return one_line(str(value))[:40]


class Defaulting(forms.Field):
    def __init__(self, initial: Any = None, **kwargs: Any) -> None:
        super().__init__(**{"required": False, "initial": initial, **kwargs})

    def to_python(self, value: Any) -> Any:
        text = one_line(str(value or "")).lower()
        return self.read(text) if text else self.initial

    def read(self, text: str) -> Any:
        return text


class Switch(Defaulting):
    """A cleared checkbox sends nothing, so a page puts a hidden "false" before each."""

    def read(self, text: str) -> bool:
        if text not in _SWITCH_WORDS:
            raise forms.ValidationError(
                _("“%(value)s” is neither true nor false.") % {"value": _echo(text)}
            )
        return _SWITCH_WORDS[text]


class Number(Defaulting):
    def __init__(self, least: int, most: int, initial: int | None = None, **kwargs: Any) -> None:
        super().__init__(initial, **kwargs)
        self.least, self.most = least, most

    def read(self, text: str) -> int:
        # Persian writers put a minus sign on either side.
        amount = text.strip("-−") if self.least < 0 else text
        if amount.isdecimal() and len(amount) < 20 and len(text) - len(amount) < 2:
            number = int(amount) if amount == text else -int(amount)
            if self.least <= number <= self.most:
                return number
        raise forms.ValidationError(
            _("“%(value)s” is not a whole number from %(least)s to %(most)s.")
            % {"value": _echo(text), "least": digits(self.least), "most": digits(self.most)}
        )


class Level(Defaulting):
    def read(self, text: str) -> str:
        if text not in LEVELS:
            raise forms.ValidationError(
                _("No bot level is called “%(value)s”. The levels are: %(levels)s.")
                % {"value": _echo(text), "levels": listed(LEVELS)}
            )
        return text


class Pace(Defaulting):
    def read(self, text: str) -> str:
        if text not in Table.Pace.values:
            raise forms.ValidationError(
                _("No pace is called “%(value)s”. The paces are: %(paces)s.")
                % {"value": _echo(text), "paces": listed(Table.Pace.values)}
            )
        return text


class CallLink(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = one_line(str(value or ""))
        link = text and calls.link_in(text)
        if link is None:
            raise forms.ValidationError(
                _("That is not the link of a call. Copy it from the call's app, and paste it here.")
            )
        return link


class GameName(Defaulting):
    def read(self, text: str) -> Game:
        if text not in GAMES:
            raise forms.ValidationError(
                _("No game is called “%(value)s”. The games are: %(games)s.")
                % {"value": _echo(text), "games": listed(GAMES)}
            )
        return GAMES[text]


class PlayerCount(Defaulting):
    def __init__(self, game: Game) -> None:
        super().__init__(game.player_counts[0])
        self.game = game

    def read(self, text: str) -> int:
        if text.isdecimal() and len(text) < 20 and int(text) in self.game.player_counts:
            return int(text)
        raise forms.ValidationError(
            _("%(game)s cannot be played by “%(value)s” players. Choose from: %(counts)s.")
            % {
                "game": FACES[self.game.name].title,
                "value": _echo(text),
                "counts": listed(map(digits, sorted(self.game.player_counts))),
            }
        )


class SetupForm(forms.Form):
    game = GameName(DEFAULT_GAME)
    turn_seconds = Number(0, LONGEST_TURN, 0, label=gettext_lazy("Turn timer"))
    bot_level = Level(DEFAULT_LEVEL, label=gettext_lazy("Bots"))
    spectators = Switch(False, label=gettext_lazy("Allow spectators"))
    chat = Switch(True, label=gettext_lazy("Allow chat"))
    hints = Switch(False, label=gettext_lazy("Allow hints"))
    pace = Pace(Table.Pace.USUAL.value, label=gettext_lazy("Pace"))
    partners_by_ace = Switch(
        False,
        label=gettext_lazy("Partners by the ace"),
        help_text=gettext_lazy("Whoever gets the second ace moves opposite the Hakem."),
    )

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.rules: Game = self.shown("game", otherwise=DEFAULT_GAME)
        self.face = FACES[self.rules.name]
        self.fields["players"] = PlayerCount(self.rules)
        for spec in self.rules.options_type.specs():
            words = self.face.option_words[spec.name]
            about = {"initial": spec.default, "label": words.label, "help_text": words.help}
            self.fields[spec.name] = (
                Number(*spec.bounds, **about) if spec.bounds else Switch(**about)
            )

    @classmethod
    def showing(cls, setup: Setup, changes: Mapping[str, str] | None = None) -> "SetupForm":
        """A table's present choices. House rules are not carried over to another game."""
        changes = changes or {}
        values = {name: getattr(setup, name) for name in (*cls.base_fields, "players")}
        values["game"] = setup.game.name
        if changes.get("game", setup.game.name) == setup.game.name:
            values |= setup.options.as_json()
        return cls({name: str(value) for name, value in {**values, **changes}.items()})

    @classmethod
    def fresh(cls, given: Mapping[str, str]) -> "SetupForm":
        """The form for a new table, which ticks some options that a request must ask for."""
        ticked = {spec.name: "true" for spec in cls(given).offered_options() if spec.ticked}
        return cls({**ticked, **given})

    @classmethod
    def of_quick_play(cls, posted: Mapping[str, Any]) -> "SetupForm":
        """The home page has one form for every game, so `hokm-claims` is Hokm's own `claims`."""
        prefix = f"{cls(posted).rules.name}-"
        own = {
            name.removeprefix(prefix): posted[name] for name in posted if name.startswith(prefix)
        }
        return cls(own | {name: posted[name] for name in posted})

    @classmethod
    def blanks(cls) -> list["SetupForm"]:
        """One for each game and each number of players, with the usual number first."""
        return [
            cls.fresh({"game": game.name, "players": str(players)})
            for game in GAMES.values()
            for players in game.player_counts
        ]

    def shown(self, name: str, otherwise: Any = None) -> Any:
        """A field's value for the page. What cannot be read stays as it was typed."""
        try:
            return self.fields[name].clean(self[name].data)
        except forms.ValidationError:
            return self[name].data if otherwise is None else otherwise

    def offered_options(self) -> list[OptionSpec]:
        """Those that leave a choice at this number of players."""
        players = self.shown("players", otherwise=self.rules.player_counts[0])
        return [
            spec
            for spec in self.rules.options_type.specs()
            if spec.name in self.errors or spec.suits(players)
        ]

    def offers_partners_by_ace(self) -> bool:
        return self.rules.has_partners_by_ace and self.shown("players") == 4

    def has_changed_rules(self) -> bool:
        """Whether any but the match's target differs from a fresh form's, or was refused."""
        return any(
            self.shown(spec.name) != (spec.ticked or spec.default) or spec.name in self.errors
            for spec in self.offered_options()[1:]
        )

    def clean(self) -> None:
        if self.errors:
            return
        data, options_type = self.cleaned_data, self.rules.options_type
        given = {spec.name: data[spec.name] for spec in options_type.specs()}
        try:
            options = options_type.parse(given, data["players"])
        except BadOptions as error:
            self.add_error(error.option, self.face.option_words[error.option or ""].conflict)
            return
        chosen = {name: data[name] for name in (*self.base_fields, "players")}
        self.setup = Setup(options=options, **chosen)


class VersionForm(forms.Form):
    version = Number(0, 2**63, required=True)


class MoveForm(VersionForm):
    move = forms.CharField()


class SitForm(forms.Form):
    seat = Number(0, 99)


class SeatForm(forms.Form):
    seat = Number(0, 99, required=True)
    bot_level = Level()


class CourtesiesForm(forms.Form):
    spectators = Switch()
    chat = Switch()
    hints = Switch()
    pace = Pace("")


class CallForm(forms.Form):
    link = CallLink(required=False)


class ReadyForm(forms.Form):
    hand = Number(1, 2**31)


class ResignForm(forms.Form):
    withdraw = Switch(False)


class StartForm(forms.Form):
    seat_standing = Switch(False)


class RematchForm(forms.Form):
    lobby = Switch(False)


class TryAgainForm(forms.Form):
    moves = Number(0, 999, 0)
    seat = Number(0, 99)
    bot_level = Level(DEFAULT_LEVEL)
