"""The circle's live page. It is read once for each change, and rendered for each viewer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from circles.models import ChatLine, Circle, Member, SavedGame
from circles.presenters import words
from circles.presenters.door import Door, read_door
from circles.presenters.matches import Lately, read_lately
from circles.presenters.people import Person, everybody_in, people
from circles.presenters.schedule import Upcoming, upcoming_in
from circles.seating import table_count
from circles.services import attendance, chat, evenings
from circles.services.attendance import Attendance
from common.text import Marked
from games.models import Seat, Table, Venue
from games.models.company import bot_at
from games.presenters.home import Section
from games.presenters.names import bot_name
from games.presenters.previews import game_title
from games.rules.game import side_count, side_of

# An app above this one adds to the page by appending here. Each is given the circle's id.
SECTIONS: list[Callable[[int], Section]] = []


class Side(NamedTuple):
    players: list[Person]
    points: int | None
    has_won: bool


class TableCard(NamedTuple):
    code: str
    title: str
    status: str
    """A `Table.Status`, or `paused` when all of its players have walked away."""
    sides: list[Side]
    is_mine: bool
    has_room: bool
    may_stop: bool


class Offer(NamedTuple):
    """What seating the bench for one saved game would come to."""

    saved_id: int
    name: str
    tables: int
    bots: int
    left_out: int


@dataclass(frozen=True)
class EveningPage:
    revision: int
    circle: Circle
    members: list[Member]
    attendance: Attendance
    games: list[SavedGame]
    lines: list[ChatLine]
    has_earlier_lines: bool
    door: Door
    upcoming: Upcoming | None
    lately: Lately
    sections: list[Section]

    @cached_property
    def by_user(self) -> dict[int, Member]:
        return {
            member.user.pk: member
            for member in self.members
            if member.user and member.user.is_active and member.status == Member.Status.MEMBER
        }

    def admits(self, user_id: int) -> bool:
        return user_id in self.by_user

    def render(self, user_id: int) -> str:
        me, named, here = self.by_user[user_id], people(self.members), self.attendance
        context = {
            "page": self,
            "circle": self.circle,
            "me": me,
            "people": named,
            "customs": words,
            "bench": here.bench,
            "others": [member for member in here.members if self._is_aside(member)],
            "offers": [self._offer(saved) for saved in self.games],
            "cards": [self._card(table, me, named) for table in here.tables],
            "new_seat": attendance.new_seats(here.tables).get(user_id),
        }
        return render_to_string("circles/frame.html", context, using="jinja2")

    def _is_aside(self, member: Member) -> bool:
        """Here, but neither on the bench nor at one of the circle's tables."""
        if member.user_id in self.attendance.playing:
            return self.attendance.playing[member.user_id] is None
        return member.is_resting

    def _offer(self, saved: SavedGame) -> Offer:
        free, players = len(self.attendance.bench), saved.setup.players
        tables = table_count(free, players)
        spare = tables * players - free
        return Offer(saved.pk, words.game_name(saved.setup), tables, max(0, spare), max(0, -spare))

    def _card(self, table: Table, me: Member, named: dict[int, Person]) -> TableCard:
        seats = table.seats.all()
        sides = [
            Side(
                [self._player(s, named) for s in seats if side_of(s.number, table.players) == side],
                table.score[side] if table.started_at and not table.damaged_at else None,
                table.winner == side,
            )
            for side in range(side_count(table.players))
        ]
        is_paused = table.status == Table.Status.PLAYING and not attendance.holds_its_players(table)
        is_lobby = table.status == Table.Status.LOBBY and not table.hostless
        return TableCard(
            code=table.code,
            title=game_title(table.game, table.players),
            status="paused" if is_paused else table.status,
            sides=sides,
            is_mine=any(seat.user_id == me.user_id for seat in seats),
            has_room=is_lobby and sum(bool(seat.user_id) for seat in seats) < table.players,
            may_stop=evenings.may_stop(me, table),
        )

    def _player(self, seat: Seat, named: dict[int, Person]) -> Person:
        if seat.user is None:
            bot = bot_at(seat.table.bots, seat.number)
            return Person(bot_name(bot) if seat.bot_level else _("Former player"), bot)
        if member := self.by_user.get(seat.user.pk):
            return named[member.pk]
        return Person(Marked.of(seat.user.name, _("visitor")), seat.user.shown_avatar)


def read_page(venue: Venue) -> EveningPage:
    circle = Circle.objects.get(pk=venue.pk)
    lines, has_earlier_lines = chat.lines_before(circle.pk)
    return EveningPage(
        revision=venue.revision,
        circle=circle,
        attendance=attendance.read(circle.pk),
        games=list(circle.games.all()),
        lines=lines,
        has_earlier_lines=has_earlier_lines,
        door=read_door(circle.pk, only_news=True),
        upcoming=upcoming_in([circle.pk]).get(circle.pk),
        lately=read_lately(circle.pk),
        sections=[read(circle.pk) for read in SECTIONS],
        # Last, so that it has everybody whom the rest names.
        members=everybody_in(circle.pk),
    )
