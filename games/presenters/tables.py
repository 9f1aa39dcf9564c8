"""One viewer's table, built from a list of what they may know."""

from dataclasses import dataclass

from django.utils import timezone

from games.models import Table
from games.presenters.faces import FACES
from games.presenters.faces.face import Face
from games.presenters.seats import SeatView, SideView, seat_views, side_views
from games.rules.cards import Card
from games.rules.game import BySide, Stage, View
from games.rules.moves import Move
from games.rules.options import Options
from games.rules.proof import commit
from games.snapshots import Snapshot


@dataclass(frozen=True, slots=True)
class TableView:
    code: str
    face: Face
    options: Options
    stage: Stage
    version: int
    revision: int
    edits: int
    is_closed: bool
    starts_by_itself: bool
    rematch_code: str | None

    seat: int | None
    is_host: bool
    manages_seats: bool
    host_is_away: bool
    has_barred: bool
    seats: list[SeatView]
    sides: list[SideView]
    watchers: list[str]

    turn_seconds: int
    milliseconds_left: int | None
    bot_level: str
    spectators: bool
    chat: bool
    hints: bool

    commitment: str | None
    """To the secret of the hand after `hand_number`."""
    hand_number: int
    move_count: int
    score: BySide
    winner: int | None
    view: View | None

    @property
    def me(self) -> SeatView | None:
        return None if self.seat is None else self.seats[self.seat]

    @property
    def actor(self) -> SeatView | None:
        return (
            None if self.view is None or self.view.to_act is None else self.seats[self.view.to_act]
        )

    @property
    def is_my_turn(self) -> bool:
        actor = self.actor
        return actor is not None and actor.is_me and not actor.bot_level

    @property
    def legal(self) -> tuple[Move, ...]:
        """While a bot stands in for the viewer, the moves are the bot's."""
        return self.view.legal if self.view and self.is_my_turn else ()

    @property
    def moves_by_card(self) -> dict[Card, list[Move]]:
        moves: dict[Card, list[Move]] = {}
        for move in self.legal:
            moves.setdefault(move.card, []).append(move)
        return moves

    @property
    def sides_from_mine(self) -> list[SideView]:
        return sorted(self.sides, key=lambda side: not side.is_mine)


def table_view(snapshot: Snapshot, user_id: int) -> TableView:
    table, state = snapshot.table, snapshot.state
    seat = snapshot.seat_of(user_id)
    is_closed = table.status == Table.Status.CLOSED
    # In the lobby the table holds still while people change seats.
    seats = seat_views(snapshot, user_id, bottom=seat if seat and state else 0)
    seated = snapshot.people.values()
    left = table.deadline - timezone.now() if table.deadline else None
    return TableView(
        code=table.code,
        face=FACES[table.game],
        options=snapshot.options,
        stage=snapshot.stage,
        version=table.version,
        revision=table.revision,
        edits=table.edits,
        is_closed=is_closed,
        starts_by_itself=table.status == Table.Status.LOBBY and table.due_at is not None,
        rematch_code=snapshot.rematch_code,
        seat=seat,
        is_host=user_id == table.host_id,
        manages_seats=snapshot.lets_manage_seats(user_id),
        host_is_away=table.host_id != user_id and table.host_id not in snapshot.present,
        has_barred=bool(table.barred),
        seats=seats,
        sides=side_views(seats, seat),
        watchers=[name for user, name in snapshot.present.items() if user not in seated],
        turn_seconds=table.turn_seconds,
        milliseconds_left=None if left is None else max(0, round(left.total_seconds() * 1000)),
        bot_level=table.bot_level,
        spectators=table.spectators,
        chat=table.chat,
        hints=table.hints,
        commitment=commit(table.next_secret) if table.status in Table.UNFINISHED else None,
        hand_number=snapshot.hand.number if snapshot.hand else 0,
        move_count=snapshot.move_count,
        score=tuple(table.score),
        winner=table.winner,
        view=state.view(seat) if state and not is_closed else None,
    )
