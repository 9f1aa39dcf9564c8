"""The tournament's live page. It is read once for each change, and rendered for each viewer."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from games.models import Seat, Table, Venue
from tournaments.models import Tournament
from tournaments.presenters import words
from tournaments.presenters.board import Board, Card, Row, read_board
from tournaments.presenters.teams import Person, Team
from tournaments.services.editing import audience_of

# A frame goes to every player on every change, so longer lists have pages of their own.
MOST_ROWS, MOST_CARDS, MOST_TEAMS = 16, 12, 40


@dataclass(frozen=True, slots=True)
class Mine:
    """The viewer's own part in the tournament."""

    person: Person
    team: Team
    row: Row | None
    card: Card | None
    """Their match in the latest round."""
    invitations: list[Person]
    next_opponents: Team | None
    """In a knockout, once they are known."""

    @property
    def partner(self) -> Person | None:
        return next((one for one in self.team.people if one != self.person), None)

    @property
    def opponents(self) -> Team | None:
        teams = [side.team for side in self.card.sides] if self.card else []
        return next((team for team in teams if team.id != self.team.id), None)


@dataclass(frozen=True)
class EventPage:
    revision: int
    read: Board
    audience: frozenset[int]
    seats: dict[int, str]
    """By user id, the address of the unfinished table at which they sit."""
    _boards: dict[str | None, Board] = field(default_factory=dict)

    @property
    def board(self) -> Board:
        """Its words are worked out once in each language."""
        fresh = Board(self.read.play, self.read.players, self.read.all_notices)
        return self._boards.setdefault(get_language(), fresh)

    def admits(self, user_id: int) -> bool:
        return user_id in self.audience

    def render(self, user_id: int) -> str:
        board, mine = self.board, self._mine(user_id)
        rows, cards = board.rows[:MOST_ROWS], board.latest_cards[:MOST_CARDS]
        context = self._shared() | {
            "mine": mine,
            "is_organiser": user_id == board.tournament.organiser_id,
            "seat": self.seats.get(user_id),
            "rows": [*rows, mine.row] if mine and mine.row and mine.row not in rows else rows,
            "cards": [mine.card, *(one for one in cards if one != mine.card)]
            if mine and mine.card
            else cards,
            "teams": board.unadmitted[:MOST_TEAMS],
        }
        return render_to_string("tournaments/frame.html", context, using="jinja2")

    def render_screen(self) -> str:
        return render_to_string("tournaments/screen_frame.html", self._shared(), using="jinja2")

    def _shared(self) -> dict[str, Any]:
        board = self.board
        tournament, in_play = board.tournament, board.play.round_in_play
        until = in_play.time_is_up_at if in_play else tournament.next_round_at
        return {
            "revision": self.revision,
            "board": board,
            "tournament": tournament,
            "said": words,
            "round_number": len(board.play.rounds),
            "is_break": tournament.stage == Tournament.Stage.PLAY and in_play is None,
            "tables_in_play": sum(card.is_in_play for card in board.latest_cards),
            "milliseconds_left": None if tournament.paused_at else _milliseconds_until(until),
        }

    def _mine(self, user_id: int) -> Mine | None:
        board = self.board
        own = (one for one in board.players if one.user_id == user_id and not one.is_replaced)
        player = next(own, None)
        if player is None or player.entry_id not in board.teams:
            return None
        team = board.teams[player.entry_id]
        cards = (
            card for card in board.latest_cards if any(side.team is team for side in card.sides)
        )
        return Mine(
            person=board.people[player.pk],
            team=team,
            row=next((row for row in board.rows if row.team is team), None),
            card=next(cards, None),
            invitations=[
                one for one in board.people.values() if one.player.invited_id == player.pk
            ],
            next_opponents=_next_opponents(board, team),
        )


def read_page(venue: Venue) -> EventPage:
    tournament = Tournament.objects.get(pk=venue.pk)
    seated = Seat.objects.filter(
        table__venue=venue.pk,
        table__status__in=Table.UNFINISHED,
        table__tournament_match__is_ruled=False,
        user__isnull=False,
    )
    seats = {user_id: f"/t/{code}/" for user_id, code in seated.values_list("user", "table__code")}
    return EventPage(venue.revision, read_board(tournament), audience_of(tournament), seats)


def _next_opponents(board: Board, team: Team) -> Team | None:
    played = len(board.play.rounds)
    if not (board.tournament.is_knockout and 0 < played < board.play.round_count):
        return None
    places = (one for one in board.bracket[played].places if isinstance(one, list) and team in one)
    return next((other for place in places for other in place if other is not team), None)


def _milliseconds_until(moment: datetime | None) -> int | None:
    return max(0, round((moment - timezone.now()).total_seconds() * 1000)) if moment else None
