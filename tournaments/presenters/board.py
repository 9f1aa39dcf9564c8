"""What everybody sees alike of a tournament, in one language: standings, matches and notices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from markupsafe import Markup

from tournaments.models import Match, Notice, Player, Round, Tournament
from tournaments.presenters import words
from tournaments.presenters.teams import Person, Team, people, read_players, teams
from tournaments.services.reading import Play, read_play
from tournaments.systems import duplicate, knockout
from tournaments.systems.event import Meeting


class Row(NamedTuple):
    team: Team
    place: int
    points: float
    tie_breaks: tuple[float, ...]


class Side(NamedTuple):
    team: Team
    points: float | None
    """Its score at the table, or in duplicate its points for the round."""
    has_won: bool
    note: str


class Card(NamedTuple):
    """One match."""

    id: int
    title: str
    sides: list[Side]
    is_in_play: bool
    is_sealed: bool
    is_ruled: bool
    is_for_third: bool
    code: str
    """Its table's, if it has one."""

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1


class Column(NamedTuple):
    """A round of a bracket. A place with no match yet has those who are known to reach it."""

    name: str
    places: list[Card | list[Team]]


@dataclass(frozen=True)
class Board:
    play: Play
    players: Sequence[Player]
    all_notices: Sequence[Notice]

    @property
    def tournament(self) -> Tournament:
        return self.play.tournament

    @cached_property
    def people(self) -> dict[int, Person]:
        return people(self.players)

    @cached_property
    def teams(self) -> dict[int, Team]:
        return teams(self.play.entries, self.people)

    @cached_property
    def unadmitted(self) -> list[Team]:
        """Before the start everybody, and afterwards those who came late."""
        return [team for team in self.teams.values() if team.entry.first_round is None]

    @cached_property
    def rows(self) -> list[Row]:
        return [Row(self.teams[one.entry], *one[1:]) for one in self.play.standings]

    @cached_property
    def has_places(self) -> bool:
        """Before any result, the order is only the lot's."""
        return any(meeting.is_over and not meeting.is_bye for meeting in self.play.event.meetings)

    @cached_property
    def podium(self) -> list[Row]:
        placed = (row for row in self.rows if row.place <= 3 and self.has_places)
        return [
            row for row in placed if self.tournament.is_knockout or not row.team.entry.is_withdrawn
        ]

    @cached_property
    def notices(self) -> list[tuple[Notice, Markup]]:
        """The latest first."""
        return [
            (one, words.notice(one, self.teams, self.people)) for one in reversed(self.all_notices)
        ]

    @cached_property
    def latest_cards(self) -> list[Card]:
        return self.cards(len(self.play.rounds)) if self.play.rounds else []

    @property
    def has_two_semi_finals(self) -> bool:
        """With a bye or a double forfeit in one of them, there is no match for third place."""
        meetings = self.play.event.rounds[-1]
        return (
            sum(not one.is_bye and (bool(one.winner) or not one.is_over) for one in meetings) == 2
        )

    def round_name(self, number: int) -> str:
        return words.round_name(self.tournament, number, self.play.round_count)

    def cards(self, number: int) -> list[Card]:
        of_round, meetings = self.play.rounds[number - 1], self.play.event.rounds[number - 1]
        points = (
            duplicate.round_points(meetings, self.tournament.hands) if of_round.deals_id else {}
        )
        return [
            self._card(of_round, match, meeting, points)
            for match, meeting in zip(self.play.matches[number - 1], meetings, strict=True)
        ]

    @cached_property
    def bracket(self) -> list[Column]:
        count, columns = self.play.round_count, []
        winners: dict[int, list[Team]] = {}
        for number in range(1, count + 1):
            places: dict[int, Card | list[Team]]
            places = {
                position: winners.get(position, []) for position in range(2 ** (count - number))
            }
            winners = {}
            if number <= len(self.play.rounds):
                meetings = self.play.event.rounds[number - 1]
                for meeting, card in zip(meetings, self.cards(number), strict=True):
                    places[meeting.position] = card
                    if meeting.winner and meeting.winner in self.play.event.active:
                        winners.setdefault(meeting.position // 2, []).append(
                            self.teams[meeting.winner]
                        )
            columns.append(Column(self.round_name(number), list(places.values())))
        return columns

    @property
    def present_bracket(self) -> list[Column]:
        """The three rounds that a projector has room for, from the latest on."""
        start = min(len(self.play.rounds) - 1, max(0, len(self.bracket) - 3))
        return self.bracket[start : start + 3]

    def _card(
        self, of_round: Round, match: Match, meeting: Meeting, points: dict[int, float]
    ) -> Card:
        table, is_sealed = match.table, bool(of_round.deals_id and not of_round.ended_at)
        score = table.score if table and table.started_at and not table.damaged_at else []
        sides = []
        for side, entry in enumerate(match.entry_ids):
            if of_round.deals_id:
                amount, has_won = round(points[entry], 2) if entry in points else None, False
            else:
                amount, has_won = score[side] if score else None, entry == meeting.winner
            has_given_up = (
                side in (*match.forfeited, *meeting.gave_up) and side != match.corrected_winner
            )
            note = (_("Forfeited") if match.forfeited else _("Resigned")) if has_given_up else ""
            sides.append(Side(self.teams[entry], amount, has_won, note))
        return Card(
            id=match.pk,
            title=self._title(of_round, match),
            sides=sides,
            is_in_play=match.is_in_play,
            is_sealed=is_sealed,
            is_ruled=match.corrected_winner is not None or match.corrected_points is not None,
            is_for_third=self._is_last_of_knockout(of_round)
            and match.position == knockout.THIRD_PLACE,
            code=table.code if table else "",
        )

    def _is_last_of_knockout(self, of_round: Round) -> bool:
        return self.tournament.is_knockout and of_round.number == self.play.round_count

    def _title(self, of_round: Round, match: Match) -> str:
        if match.second_id is None:
            return _("Bye")
        if self._is_last_of_knockout(of_round):
            return _("Third place") if match.position == knockout.THIRD_PLACE else _("The final")
        return _("Table %(number)s") % {"number": words.figure(match.position + 1)}


def read_board(tournament: Tournament) -> Board:
    # Each of these is read after whatever names its rows.
    notices = list(tournament.notices.all())
    play = read_play(tournament)
    return Board(play, read_players(tournament), notices)
