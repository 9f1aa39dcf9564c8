"""One season of one game, as a member reads it: on a page, as JSON, or in a spreadsheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from circles.models import Circle, Member, PastSeason
from circles.presenters.chart import MOST_LINES, Chart, chart_of
from circles.presenters.matches import Names
from circles.presenters.people import everybody_in, people
from circles.services import summaries
from circles.services.summaries import Scope
from circles.standings import Row, Standings, Who, head_to_head
from common.text import digits
from games.presenters.face import Face
from games.presenters.faces import FACES
from games.services.refusals import NoSuchTable


def season_name(number: int, name: str = "") -> str:
    return name or _("Season %(number)s") % {"number": digits(number)}


@dataclass(frozen=True)
class SeasonPage:
    me: Member
    scope: Scope
    past: PastSeason | None
    """None while the season is under way."""
    saved: list[tuple[str, int]]
    """The circle's saved games, each with its number of players."""

    @property
    def circle(self) -> Circle:
        return self.me.circle

    @property
    def name(self) -> str:
        return season_name(self.scope.season, self.past.name if self.past else "")

    @property
    def face(self) -> Face:
        return FACES[self.scope.game]

    @property
    def may_correct(self) -> bool:
        return self.me.is_keeper and not self.past

    @cached_property
    def faces(self) -> list[Face]:
        """The games to choose from: those that the circle has saved, or has played."""
        matches = self.circle.matches.filter(season=self.scope.season)
        played = matches.order_by("game").values_list("game", flat=True).distinct()
        games = (*(game for game, _players in self.saved), *played, self.scope.game)
        return [FACES[game] for game in dict.fromkeys(games)]

    def query(self, **changes: object) -> str:
        """What keeps a link in this season and game. The present season needs no number."""
        season = {"season": self.scope.season} if self.past else {}
        return "?" + urlencode({"game": self.scope.game, **season, **changes})

    @cached_property
    def names(self) -> Names:
        return Names(people(everybody_in(self.circle.pk)).items())

    @cached_property
    def standings(self) -> Standings:
        return summaries.read(self.scope)

    @cached_property
    def people(self) -> list[Row]:
        return self.standings.by_person()

    @cached_property
    def pairs(self) -> list[Row]:
        return self.standings.by_pair()

    def row_of(self, who: Who) -> Row:
        for row in (*self.people, *self.pairs):
            if row.who == who:
                return row
        raise NoSuchTable(_("They have no match of this game in this season."))

    def chart(self, who: Who = ()) -> Chart | None:
        """Unless somebody is named, it shows the leaders and the reader."""
        ranked = [row.who[0] for row in self.people]
        if self.me.pk in ranked[MOST_LINES:]:
            ranked.insert(MOST_LINES - 1, self.me.pk)
        return chart_of(self.standings, who or ranked)

    def opponents(self, who: Who) -> list[Row]:
        matches = self.scope.matches
        for member_id in who:
            matches = matches.filter(players__member=member_id)
        return head_to_head(who, summaries.played(matches))

    def partners(self, who: Who) -> list[Row]:
        return [row for row in self.pairs if len(who) == 1 and who[0] in row.who]

    def _named(self, row: Row) -> list[str]:
        return [str(self.names[member_id].name) for member_id in row.who]

    def as_json(self) -> dict[str, Any]:
        def figures(row: Row) -> dict[str, Any]:
            return {"place": row.place, **row.record._asdict()}

        return {
            "season": self.name,
            "number": self.scope.season,
            "game": self.scope.game,
            "players": [
                {"name": self._named(row)[0], **figures(row), "rating": row.rating}
                for row in self.people
            ],
            "pairs": [{"names": self._named(row), **figures(row)} for row in self.pairs],
        }

    def as_sheet(self) -> Iterator[list[object]]:
        """The people, and then the pairs."""
        feat = self.face.feat
        yield [
            *(_("Place"), _("Player"), _("Partner"), _("Rating"), _("Matches"), _("Wins")),
            *((str(feat.given), str(feat.taken)) if feat else ()),
            *(_("Streak"), _("Longest winning streak")),
        ]
        for row in (*self.people, *self.pairs):
            record = row.record
            yield [
                *(row.place, *[*self._named(row), None][:2], row.rating),
                *(record.matches, record.won),
                *((record.given, record.taken) if feat else ()),
                *(record.streak, record.best_streak),
            ]


def read_season(me: Member, game: str | None = None, number: int | None = None) -> SeasonPage:
    """Without them, it is the circle's usual game and the season under way."""
    ended = {season.number: season for season in me.circle.past_seasons.all()}
    number = number or len(ended) + 1
    if number > len(ended) + 1:
        raise NoSuchTable(_("That season has not begun."))
    saved = [(saved.setup.game.name, saved.setup.players) for saved in me.circle.games.all()]
    scope = Scope(me.circle_id, number, game or saved[0][0])
    return SeasonPage(me, scope, ended.get(number), saved)
