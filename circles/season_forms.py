"""What members ask of the standings, and what keepers post of a season."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.fields import LineField
from circles.forms import LARGEST_ID
from circles.models.circles import LONGEST_NAME
from circles.services.matches import Entry
from games.forms import Defaulting, GameName, Number, PlayerCount, Switch
from games.rules.game import Game, side_count

VISITOR = "visitor"
MOST_DAYS_AGO = 30
MOST_POINTS = 9999
MOST_FEATS = 99


class ScopeForm(forms.Form):
    game = GameName()
    season = Number(1, LARGEST_ID)


class StrikeForm(forms.Form):
    struck = Switch(True)


class EndForm(forms.Form):
    season = Number(1, LARGEST_ID)
    name = LineField(gettext_lazy("The season’s name"), LONGEST_NAME, required=False)


class Seated(Defaulting):
    default_error_messages = {"required": gettext_lazy("Choose who played here.")}

    def __init__(self, members: Collection[int]) -> None:
        super().__init__(required=True)
        self.choices: dict[str, int | str] = {VISITOR: VISITOR} | {str(pk): pk for pk in members}

    def read(self, text: str) -> int | str:
        if text not in self.choices:
            raise forms.ValidationError(_("Choose another member of the circle."))
        return self.choices[text]


class SizeForm(forms.Form):
    def __init__(self, data: Mapping[str, Any], game: Game, usual: int | None) -> None:
        super().__init__(data)
        self.fields["players"] = PlayerCount(game)
        self.fields["players"].initial = usual or game.player_counts[0]


class EntryForm(forms.Form):
    """A match that was played with real cards. Players are by seat, and the rest by side."""

    days_ago = Number(0, MOST_DAYS_AGO, 0)

    def __init__(
        self, data: Mapping[str, Any] | None, game: Game, players: int, members: Collection[int]
    ) -> None:
        super().__init__(data)
        self.game, self.seats, self.sides = game, range(players), range(side_count(players))
        self.fields["winner"] = Number(0, self.sides[-1])
        self.fields |= {f"player_{seat}": Seated(members) for seat in self.seats}
        least = -MOST_POINTS if game.has_negative_points else 0
        for side in self.sides:
            self.fields[f"points_{side}"] = Number(least, MOST_POINTS)
            self.fields[f"feats_{side}"] = Number(0, MOST_FEATS, 0)

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        seated = [data[f"player_{seat}"] for seat in self.seats]
        members = [who for who in seated if who != VISITOR]
        if not members:
            raise forms.ValidationError(_("At least one of the players has to be a member."))
        if len(set(members)) < len(members):
            raise forms.ValidationError(_("Somebody is named twice."))
        given = (data[f"points_{side}"] for side in self.sides)
        points = [number for number in given if number is not None]
        if 0 < len(points) < len(self.sides):
            raise forms.ValidationError(_("Give every side’s points, or leave them all empty."))
        self.entry = Entry(
            game=self.game.name,
            members=[None if who == VISITOR else who for who in seated],
            winner=self._winner(data["winner"], points),
            points=points,
            feats=[data[f"feats_{side}"] for side in self.sides],
            days_ago=data["days_ago"],
        )

    def _winner(self, marked: int | None, points: list[int]) -> int:
        ahead = [side for side in self.sides if not points or points[side] == max(points)]
        if marked is None and len(ahead) > 1:
            raise forms.ValidationError(_("Say who won."))
        if marked not in (None, *ahead):
            raise forms.ValidationError(_("The winners cannot have fewer points than the losers."))
        return ahead[0] if marked is None else marked
