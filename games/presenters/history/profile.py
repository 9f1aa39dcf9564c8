"""One player's figures, by game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from common.text import digits
from games.presenters import words
from games.presenters.face import Figure
from games.presenters.faces import FACES
from games.presenters.history.career import Career, career_of
from games.presenters.names import told_apart


class Results(NamedTuple):
    hands: int
    hands_won: int
    matches: int
    matches_won: int

    @classmethod
    def of(cls, counts: Counter[str]) -> "Results":
        return cls(*(counts[name] for name in cls._fields))


@dataclass(frozen=True, slots=True)
class GameProfile:
    game: str
    figures: Sequence[Figure]
    partners: Sequence[tuple[str, Results]]
    """The most frequent first."""


def profile_of(user_id: int) -> list[GameProfile]:
    return profiles_in(career_of(user_id))


def profiles_in(career: Career) -> list[GameProfile]:
    partners = User.objects.filter(pk__in=career.partner_ids)
    names = told_apart({user.pk: user.name for user in partners}, {})
    return [_profile(game, career, names) for game in FACES if f"{game} results" in career.counts]


def _profile(game: str, career: Career, names: Mapping[int, str]) -> GameProfile:
    results = Results.of(career.counts[f"{game} results"])
    figures = [
        _wins(_("Matches won"), results.matches_won, results.matches),
        _wins(_("Hands won"), results.hands_won, results.hands),
        *FACES[game].figures(career.counts[f"{game} own"]),
    ]
    partners = [
        (_partner_name(names.get(user_id), level), Results.of(together))
        for user_id, level, together in career.partners(game)
    ]
    return GameProfile(game, figures, sorted(partners, key=lambda pair: (-pair[1].hands, pair[0])))


def _wins(label: str, won: int, played: int) -> Figure:
    return Figure(label, digits(won), _("of %(all)s") % {"all": digits(played)})


def _partner_name(name: str | None, bot_level: str) -> str:
    if bot_level:
        return _("Bot (%(level)s)") % {"level": words.level_name(bot_level)}
    return name or _("Former player")
