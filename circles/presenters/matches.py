"""A circle's matches in words, for its list and its live page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from accounts.avatars import default_avatar
from circles.models import Match, Player
from circles.presenters.people import Person
from circles.services import seasons, summaries
from circles.services.summaries import Scope
from circles.standings import Row
from common.text import Marked
from games.presenters.faces import FACES
from games.presenters.words import level_name

LATEST = 3
LEADERS = 3


class Names(dict[int | None, Person]):
    """By member id. One who was merged into another while the page was read is still named."""

    def __missing__(self, member_id: int | None) -> Person:
        return Person(_("Former player"), default_avatar(member_id or 0))


class Side(NamedTuple):
    players: list[tuple[str, str]]
    """Each name, and what is to be said of their part."""
    points: int | None
    feats: int
    has_won: bool


def latest_first(matches: QuerySet[Match]) -> QuerySet[Match]:
    players = Player.objects.select_related("visitor__user").order_by("has_left", "seat")
    return matches.order_by("-played_at", "-pk").prefetch_related(Prefetch("players", players))


def sides_of(match: Match, names: Names, *, with_leavers: bool = True) -> list[Side]:
    """The winners come first."""
    players = [one for one in match.players.all() if with_leavers or not one.has_left]
    sides = [
        Side(
            [(_name(one, names), _note(one)) for one in players if one.side == side],
            match.points[side] if match.points else None,
            feats,
            side == match.winner,
        )
        for side, feats in enumerate(match.feats)
    ]
    return sorted(sides, key=lambda side: not side.has_won)


def _name(player: Player, names: Names) -> str:
    if player.member_id:
        return names[player.member_id].name
    if player.bot_level:
        return Marked.of(_("Bot"), level_name(player.bot_level))
    if player.visitor and player.visitor.user:
        return Marked.of(player.visitor.user.name, _("visitor"))
    return _("A visitor")


def _note(player: Player) -> str:
    if not player.member_id:
        return _("left") if player.has_left else ""
    if player.has_left:
        return _("left, and it counts") if player.counts else _("left, not counted")
    return "" if player.counts else _("a bot played most, not counted")


@dataclass(frozen=True, slots=True)
class Lately:
    """The live page's panel. Reading it costs the same, however long the season."""

    matches: list[Match]
    leaders: list[Row]
    """In the game that was played last."""

    @property
    def game(self) -> str:
        return self.matches[0].game

    @property
    def title(self) -> str:
        return _("Leaders in %(game)s") % {"game": FACES[self.game].title}

    def results(self, people: Mapping[int, Person]) -> Iterator[tuple[str, list[Side]]]:
        """Each with its game's title, unless that is the leaders' game."""
        names = Names(people.items())
        for match in self.matches:
            title = "" if match.game == self.game else str(FACES[match.game].title)
            yield title, sides_of(match, names, with_leavers=False)

    def leading(self, people: Mapping[int, Person]) -> list[tuple[Person, Row]]:
        names = Names(people.items())
        return [(names[row.who[0]], row) for row in self.leaders]


def read_lately(circle_id: int) -> Lately:
    season = seasons.current(circle_id)
    counted = Match.objects.filter(circle=circle_id, season=season, is_struck=False)
    matches = list(latest_first(counted)[:LATEST])
    if not matches:
        return Lately([], [])
    rows = summaries.read(Scope.of(matches[0]), people_only=True).by_person()
    return Lately(matches, [row for row in rows[:LEADERS] if row.place])
