"""One viewer's table, built from a list of what they may know."""

from dataclasses import dataclass, replace

from django.utils import timezone
from django.utils.translation import gettext as _
from markupsafe import Markup

from common import calls
from common.text import digits
from games.models import Table
from games.models.tables import Policy
from games.presenters.door import DoorView, door_view
from games.presenters.face import Face
from games.presenters.faces import FACES
from games.presenters.names import names_at
from games.presenters.resigning import Resigning, resigning_for
from games.presenters.seats import SeatView, SideView, seat_views, side_views
from games.rules.cards import Card
from games.rules.game import BySide, View
from games.rules.match import next_terms
from games.rules.moves import Move
from games.rules.options import Options
from games.rules.proof import commit
from games.rules.registry import DEFAULT_GAME
from games.rules.vocabulary import Stage, Verb
from games.services.permissions import (
    allows,
    check_claim_host_role,
    check_put_bot,
    check_take_back,
    seat_for_newcomer,
)
from games.services.schedule import is_timed, ready_seats, unready_seats
from games.snapshots import Snapshot
from games.venues import About

OUTSIDE = "outside"
"""The stage that a viewer who is not admitted sees."""


@dataclass(frozen=True, slots=True)
class TableView:
    code: str
    face: Face
    options: Options
    stage: str
    version: int
    revision: int
    edits: int
    is_closed: bool
    is_damaged: bool
    starts_by_itself: bool
    rematch_code: str | None
    policy: Policy
    has_host: bool
    venue: About | None
    """For its audience alone."""
    user_id: int

    seat: int | None
    is_host: bool
    manages_seats: bool
    may_claim_host_role: bool
    may_take_back: bool
    free_seat: int | None
    """One that the viewer may take in a match under way."""
    may_replace_actor: bool
    """Whether the viewer may have a bot play for the person whom the table waits for."""
    has_barred: bool
    door: DoorView | None
    seats: list[SeatView]
    sides: list[SideView]
    watchers: list[str]
    unseated: list[str]
    """In the lobby, those who have come and not sat down, as far as there is room for them."""

    turn_seconds: int
    milliseconds_left: int | None
    bot_level: str
    spectators: bool
    chat: bool
    hints: bool
    pace: str
    partners_by_ace: bool
    call_link: str

    is_ready: bool
    """The viewer has asked for the next hand."""
    unready: list[SeatView]
    """Those whom the next hand waits for, once somebody has asked for it."""
    resigning: Resigning | None
    resigned: list[SideView]
    """The sides that gave up the match."""

    commitment: str | None
    """To the secret of the hand after `hand_number`."""
    hand_number: int
    last_hand: int | None
    is_on_hold: bool
    practice: str
    came_from: str
    move_count: int
    score: BySide
    winner: int | None
    view: View | None

    @property
    def me(self) -> SeatView | None:
        return None if self.seat is None else self.seats[self.seat]

    @property
    def new_seat(self) -> str | None:
        """The address of another table at which the venue has just seated the viewer."""
        return self.venue.new_seats.get(self.user_id) if self.venue else None

    @property
    def target(self) -> int | None:
        return None if self.options.fixed_length else self.options.match_target_points

    @property
    def hand_count(self) -> str:
        if self.last_hand is None or self.practice:
            return ""
        numbers = {"number": digits(self.hand_number), "all": digits(self.last_hand)}
        return _("Hand %(number)s of %(all)s") % numbers

    @property
    def milliseconds_to_play(self) -> int | None:
        """What is left of the round's time."""
        ends_at = self.venue and self.venue.time_is_up_at
        if not ends_at or self.is_on_hold or self.winner is not None:
            return None
        return max(0, round((ends_at - timezone.now()).total_seconds() * 1000))

    @property
    def next_first(self) -> SeatView:
        """Who is dealt to first after this finished hand."""
        assert self.view and self.view.result
        return self.seats[next_terms(self.view.terms, self.view.result).first]

    @property
    def partner(self) -> SeatView | None:
        return next((seat for seat in self.seats if seat.is_partner), None)

    @property
    def places(self) -> tuple[str, ...]:
        """By seat."""
        return tuple(seat.place for seat in self.seats)

    def seats_at(self, numbers: list[int]) -> list[SeatView]:
        return [self.seats[number] for number in numbers]

    @property
    def shows_resignation(self) -> bool:
        """A request takes the place of the viewer's other choices. Their own offer gives way."""
        if self.resigning is None:
            return False
        is_choosing = any(move.verb is not Verb.PLAY for move in self.legal)
        return bool(self.resigning.asking) or (self.resigning.has_agreed and not is_choosing)

    @property
    def call_destination(self) -> str:
        return calls.destination(self.call_link)

    @property
    def empty_seats(self) -> list[SeatView]:
        return [seat for seat in self.seats if seat.is_empty]

    @property
    def is_alone(self) -> bool:
        """Whether nobody but the viewer has a seat, bots aside."""
        return not any(seat.is_person and not seat.is_me for seat in self.seats)

    @property
    def belongs(self) -> bool:
        """A player, or the host, who need not have a seat."""
        return self.seat is not None or self.is_host

    @property
    def actor(self) -> SeatView | None:
        return (
            None if self.view is None or self.view.to_act is None else self.seats[self.view.to_act]
        )

    @property
    def is_my_turn(self) -> bool:
        actor = self.actor
        return actor is not None and actor.is_me and not (actor.bot_level or self.is_on_hold)

    @property
    def is_waiting(self) -> bool:
        """Whether the viewer may choose a card now, for their next turn."""
        plays = self.me is not None and not (self.me.bot_level or self.is_on_hold)
        return plays and self.stage == Stage.PLAY and not self.is_my_turn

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
    def only_move_by_card(self) -> dict[Card, str]:
        """For the cards that can be played in just one way."""
        return {card: str(ways[0]) for card, ways in self.moves_by_card.items() if len(ways) == 1}

    @property
    def sides_from_mine(self) -> tuple[SideView, ...]:
        return tuple(sorted(self.sides, key=lambda side: not side.is_mine))

    @property
    def why_stopped(self) -> str:
        """Empty while somebody is there to move."""
        actor = self.actor
        if self.is_on_hold:
            return _("The organiser has paused play.")
        if actor and actor.rejected:
            return Markup(_("The bot in the seat of %(name)s has failed.")) % {"name": actor.name}
        if actor and not actor.is_empty:
            return ""
        if self.winner is not None:
            return _("The match is over.")
        if self.empty_seats:
            return _("Waiting for someone to take the empty seat.")
        return _("The next hand is coming…")

    @property
    def mood(self) -> str:
        """How the match ended for the viewer or, while it lasts, how the hand did."""
        winner = self.winner
        if (winner is None or self.practice) and self.view and self.view.result:
            winner = self.view.result.winner
        if self.seat is None:
            return "seen"
        return "won" if winner is not None and self.sides[winner].is_mine else "lost"

    @property
    def verdict(self) -> str:
        if self.winner is None:
            return ""
        if self.practice:
            return _("You won the hand") if self.mood == "won" else _("The hand is over")
        if self.options.duplicate and not self.resigned:
            return _("All the deals are played")
        if self.mood == "won":
            return _("You won the match!")
        if self.mood == "lost" and len(self.sides) == 2:
            return _("You lost the match")
        return Markup(_("The match goes to %(side)s")) % {"side": self.sides[self.winner].name}


def table_view(snapshot: Snapshot, user_id: int) -> TableView:
    table = _table_view(snapshot, user_id)
    if snapshot.admits(user_id):
        return table
    # Whoever waits outside has the players and the score, and nothing of the hand.
    return replace(table, stage=OUTSIDE, view=None, commitment=None, watchers=[], call_link="")


def _table_view(snapshot: Snapshot, user_id: int) -> TableView:
    table, state = snapshot.table, snapshot.state
    seat = snapshot.seat_of(user_id)
    is_closed = table.status == Table.Status.CLOSED
    # In the lobby the table holds still while people change seats.
    seats = seat_views(snapshot, user_id, bottom=seat if seat and state else 0)
    names = names_at(snapshot)
    left = table.deadline - timezone.now() if table.deadline and is_timed(snapshot) else None
    host_is_away = table.host_id != user_id and table.host_id not in snapshot.present
    has_stand_in = seat is not None and snapshot.seats[seat].is_stand_in
    unseated = [] if table.started_at else snapshot.standing[: len(snapshot.open_seats)]
    sides, ready = side_views(seats, seat), ready_seats(snapshot)
    resigned = [] if snapshot.is_damaged else table.resigned
    return TableView(
        code=table.code,
        face=FACES.get(table.game) or FACES[DEFAULT_GAME.name],
        options=snapshot.options,
        stage=snapshot.stage,
        version=table.version,
        revision=table.revision,
        edits=table.edits,
        is_closed=is_closed,
        is_damaged=snapshot.is_damaged,
        starts_by_itself=table.status == Table.Status.LOBBY and table.due_at is not None,
        rematch_code=snapshot.rematch_code,
        policy=table.policy,
        has_host=not table.hostless,
        venue=snapshot.venue_for(user_id),
        user_id=user_id,
        seat=seat,
        is_host=user_id == table.host_id,
        manages_seats=snapshot.lets_manage_seats(user_id),
        may_claim_host_role=host_is_away and allows(check_claim_host_role, snapshot, user_id),
        may_take_back=has_stand_in and allows(check_take_back, snapshot, user_id),
        free_seat=seat_for_newcomer(snapshot, user_id) if seat is None else None,
        may_replace_actor=_may_replace_actor(snapshot, user_id),
        has_barred=bool(table.barred),
        door=door_view(snapshot, user_id),
        seats=seats,
        sides=sides,
        watchers=[names[user] for user in snapshot.spectators],
        unseated=[names[user] for user in unseated],
        turn_seconds=table.turn_seconds,
        milliseconds_left=None if left is None else max(0, round(left.total_seconds() * 1000)),
        bot_level=table.bot_level,
        spectators=table.spectators,
        chat=table.chat,
        hints=table.hints,
        pace=table.pace,
        partners_by_ace=table.partners_by_ace,
        call_link=table.call_link,
        is_ready=seat in ready,
        unready=[seats[number] for number in unready_seats(snapshot)] if ready else [],
        resigning=resigning_for(snapshot, user_id),
        resigned=[sides[side] for side in resigned],
        commitment=commit(table.next_secret) if table.status in Table.UNFINISHED else None,
        hand_number=snapshot.hand.number if snapshot.hand else 0,
        practice=table.practice,
        came_from=table.came_from,
        last_hand=table.last_hand,
        is_on_hold=table.is_on_hold and table.status in Table.UNFINISHED,
        move_count=snapshot.move_count,
        score=() if snapshot.is_damaged else tuple(table.score),
        winner=table.winner,
        view=state.view(seat) if state and not is_closed and not resigned else None,
    )


def _may_replace_actor(snapshot: Snapshot, user_id: int) -> bool:
    actor, seat = snapshot.actor, snapshot.to_act
    if seat is None or actor is None or actor.bot_level or actor.user_id == user_id:
        return False
    return allows(check_put_bot, snapshot, user_id, seat)
