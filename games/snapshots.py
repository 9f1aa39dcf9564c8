"""A table at one revision, read once and shared by every viewer and writer in this process."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.utils import timezone

from accounts.models import shown_name
from games import venues
from games.door import Door, read_door
from games.models import ChatLine, Connection, Hand, Move, Seat, Table
from games.models.hands import DAMAGE
from games.rules.game import HandState
from games.rules.options import Options
from games.rules.registry import DEFAULT_GAME
from games.rules.replay import play_out
from games.rules.vocabulary import Stage

CHAT_LINES_KEPT = 30
MOST_CACHED = 10_000
MOST_SPECTATORS = 1000
KEPT_UNWATCHED = timedelta(minutes=2)


@dataclass(frozen=True, slots=True)
class Occupant:
    user_id: int | None
    name: str
    bot_level: str
    rejected: bool
    hints_taken: int
    seen_at: datetime
    avatar: str = ""
    ready_after: int = 0
    resigns: bool = False

    @property
    def is_stand_in(self) -> bool:
        return self.user_id is not None and bool(self.bot_level)


@dataclass(frozen=True, slots=True)
class FormerOwner:
    """Somebody who has seen a seat's cards in this hand, and no longer sits there."""

    seat: int
    user_id: int | None
    name: str
    bot_level: str


@dataclass(frozen=True, slots=True)
class Said:
    id: int
    user_id: int
    name: str
    text: str
    phrase: str


@dataclass(frozen=True)
class Snapshot:
    """It holds every secret, so it goes to no template. Nobody changes the rows in it."""

    table: Table
    options: Options
    seats: Mapping[int, Occupant]
    present: Mapping[int, str]
    """The names of the connected users, by id."""
    chat: tuple[Said, ...]
    door: Door
    rematch_code: str | None
    hand: Hand | None
    state: HandState | None
    move_count: int
    former_owners: tuple[FormerOwner, ...]
    is_damaged: bool
    """The rules cannot read what is stored. There is no state then, and no move can be made."""
    venue: venues.About | None = None
    in_two_browsers: frozenset[int] = frozenset()
    """The ids of the users who have the table open with more than one login."""

    @property
    def revision(self) -> int:
        return self.table.revision

    @property
    def stage(self) -> StrEnum:
        if self.is_damaged or self.table.status not in Table.UNFINISHED:
            return Stage.MATCH_OVER
        return self.state.stage if self.state else Stage.LOBBY

    @property
    def to_act(self) -> int | None:
        playing = self.table.status == Table.Status.PLAYING
        return self.state.to_act if self.state and playing else None

    @property
    def actor(self) -> Occupant | None:
        return None if self.to_act is None else self.seats.get(self.to_act)

    @property
    def standing(self) -> list[int]:
        """The ids of those who are here with no seat, the host and lost browsers aside."""
        return sorted(
            user_id
            for user_id in self.present
            if self.admits(user_id) and not self.includes(user_id)
            if self.table.departures.get(str(user_id)) != Table.Departure.MOVED
        )

    @property
    def empty_seats(self) -> list[int]:
        return [number for number in range(self.table.players) if number not in self.seats]

    @property
    def open_seats(self) -> list[int]:
        """Where a person can sit in the lobby: the empty seats, and then the bots'."""
        return self.empty_seats + [number for number in self.seats if number not in self.people]

    @cached_property
    def people(self) -> Mapping[int, int]:
        """The seated users' ids, by seat."""
        return {number: seat.user_id for number, seat in self.seats.items() if seat.user_id}

    @property
    def insiders(self) -> set[int]:
        """The ids of the players and the host."""
        return {user_id for user_id in (*self.people.values(), self.table.host_id) if user_id}

    @property
    def spectators(self) -> list[int]:
        """The ids of those who are here and may watch, with no seat."""
        seated, table = set(self.people.values()), self.table
        # In a crowd, asking `admits` of each would cost more than the rest of a frame.
        all_may = table.spectators and not table.barred
        return [one for one in self.present if one not in seated and (all_may or self.admits(one))]

    @cached_property
    def names(self) -> dict[int, str]:
        """As typed, by id: everybody who sits, sat in this hand, is here or has spoken."""
        shown: tuple[Occupant | FormerOwner | Said, ...]
        shown = (*self.seats.values(), *self.former_owners, *self.chat)
        named = {one.user_id: one.name for one in shown if one.user_id}
        return {**self.door.names, **named, **self.present}

    @property
    def is_paused(self) -> bool:
        """Whether timers and stand-ins wait, since no player is here or play is on hold."""
        is_empty = self.present.keys().isdisjoint(self.people.values())
        return self.table.is_on_hold or (is_empty and not self.table.runs_unattended)

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, owner in self.people.items() if owner == user_id), None)

    def includes(self, user_id: int) -> bool:
        """Whether this user is a player or the host."""
        return user_id == self.table.host_id or self.seat_of(user_id) is not None

    @property
    def room_for_spectators(self) -> int:
        return max(0, MOST_SPECTATORS - len(self.present.keys() - self.insiders))

    def has_room_for(self, user_id: int) -> bool:
        return user_id in self.present or self.includes(user_id) or self.room_for_spectators > 0

    def lets_wait(self, user_id: int) -> bool:
        """Whether this user, if not admitted, may follow the score and ask to come in."""
        return user_id not in self.table.barred and not self.table.fixed_seats

    def admits(self, user_id: int) -> bool:
        """Whether this user may see the table at all."""
        table = self.table
        if self.includes(user_id):
            return True
        is_inviting = table.started_at is None and not table.fixed_seats
        is_let_in = self.door.lets_watch(user_id) or self.venue_for(user_id) is not None
        return (table.spectators or is_inviting or is_let_in) and user_id not in table.barred

    def venue_for(self, user_id: int) -> venues.About | None:
        """The table's venue, if this user is of its audience."""
        return self.venue if self.venue and user_id in self.venue.audience else None

    def lets_manage_seats(self, user_id: int) -> bool:
        """The host may. In a match with no host present, so may any player."""
        if user_id == self.table.host_id:
            return True
        host_is_away = self.table.host_id not in self.present
        playing = self.table.status == Table.Status.PLAYING
        return playing and host_is_away and self.seat_of(user_id) is not None


_cache: OrderedDict[str, Snapshot] = OrderedDict()
_cache_lock = threading.Lock()


def cached(code: str) -> Snapshot | None:
    """The latest that this process has seen, which may be out of date."""
    return _cache.get(code)


def remember(snapshot: Snapshot) -> None:
    """Only for what is committed."""
    code = snapshot.table.code
    with _cache_lock:
        known = _cache.pop(code, snapshot)
        _cache[code] = known if known.table.revision > snapshot.table.revision else snapshot
        if len(_cache) > MOST_CACHED:
            _cache.popitem(last=False)


def forget_idle(keep: Container[str]) -> None:
    """Drop the tables that are over or quiet, so that memory follows play and not uptime."""
    since = timezone.now() - KEPT_UNWATCHED
    with _cache_lock:
        for code in [code for code in _cache if code not in keep]:
            table = _cache[code].table
            if table.ended_at or table.moved_at < since:
                del _cache[code]


def forget_all() -> None:
    with _cache_lock:
        _cache.clear()


def load(code: str) -> Snapshot:
    """The table as it is now. Raises `Table.DoesNotExist`."""
    if (known := cached(code)) and _is_current(known.table):
        return known
    while True:
        table = Table.objects.get(code=code)
        snapshot = caught_up(table)
        if snapshot is None:
            snapshot = read(table)
            # A transaction would take SQLite's write lock, so a torn read is caught afterwards.
            if not _is_current(table):
                continue
        remember(snapshot)
        return snapshot


def _is_current(table: Table) -> bool:
    return Table.objects.filter(pk=table.pk, version=table.version, edits=table.edits).exists()


def caught_up(table: Table) -> Snapshot | None:
    """The cached snapshot, brought up to this row, if nothing but moves has happened since."""
    known = cached(table.code)
    if known is None or known.table.edits != table.edits or known.table.version > table.version:
        return None
    missed = table.version - known.table.version
    if not missed or known.state is None:
        return known
    moves = Move.objects.filter(hand=known.hand, number__gt=known.move_count)[:missed]
    try:
        state = play_out(known.state, moves.values_list("seat", "text"))
    except DAMAGE:
        return None
    return replace(known, table=table, state=state, move_count=known.move_count + missed)


def read(table: Table) -> Snapshot:
    """Read all that belongs to a table's row, past the cache."""
    hand = Hand.objects.filter(table=table).order_by("number").last() if table.started_at else None
    moves = list(hand.moves.values_list("seat", "text")) if hand else []
    try:
        options, state = table.house_rules, _replay(table, hand, moves)
        is_damaged = False
    except DAMAGE:
        options, state = DEFAULT_GAME.options_type.parse({}, DEFAULT_GAME.player_counts[0]), None
        is_damaged = True
    people = read_people(table)
    return Snapshot(
        table=table,
        options=options,
        **people,
        rematch_code=_rematch_code(table),
        hand=hand,
        state=state,
        move_count=len(moves),
        former_owners=_former_owners(hand, people["seats"]) if hand else (),
        is_damaged=is_damaged,
        venue=venues.about(table),
    )


def read_people(table: Table) -> dict[str, Any]:
    """The fields of a snapshot that arrivals, departures, chat and hints can change."""
    seats = Seat.objects.filter(table=table).select_related("user")
    # Rows and not models, since there may be a thousand, and the table is locked meanwhile.
    connections = Connection.objects.filter(table=table).values_list(
        "user", "login", "user__display_name", "user__username"
    )
    lines = ChatLine.objects.filter(table=table).select_related("user").order_by("-id")
    logins = Counter(user_id for user_id, _login in {row[:2] for row in connections})
    return {
        "in_two_browsers": frozenset(user_id for user_id in logins if logins[user_id] > 1),
        "seats": {seat.number: _occupant(seat) for seat in seats},
        "present": {user_id: shown_name(*names) for user_id, _login, *names in connections},
        "door": read_door(table, seats),
        "chat": tuple(
            Said(line.pk, line.user_id, line.user.name, line.text, line.phrase)
            for line in reversed(lines[:CHAT_LINES_KEPT])
        ),
    }


def _former_owners(hand: Hand, seats: Container[int]) -> tuple[FormerOwner, ...]:
    return tuple(
        FormerOwner(
            owner.seat, owner.user_id, owner.user.name if owner.user else "", owner.bot_level
        )
        for owner in hand.participants.select_related("user")
        if owner.replaced or owner.seat not in seats
    )


def _rematch_code(table: Table) -> str | None:
    """A rematch that was closed before it began is none."""
    rematch = table.rematch
    return rematch.code if rematch and (rematch.started_at or not rematch.ended_at) else None


def _replay(table: Table, hand: Hand | None, moves: list[tuple[int, str]]) -> HandState | None:
    if table.started_at is None:
        return None
    if hand is None or (hand.game, hand.players) != (table.game, table.players):
        raise LookupError("The match has no hand of its own game.")
    state = play_out(hand.dealt(), moves)
    score = [int(points) for points in table.score]
    if (hand.ended_at and not state.result) or len(score) != len(state.terms.score):
        raise ValueError("The hand's moves do not lead to what is stored.")
    if not {table.winner, *table.resigned} <= {None, *range(len(score))}:
        raise ValueError("The match was won or resigned by none of its sides.")
    return state


def _occupant(seat: Seat) -> Occupant:
    name, avatar = (seat.user.name, seat.user.shown_avatar) if seat.user else ("", "")
    return Occupant(
        seat.user_id,
        name,
        seat.bot_level,
        seat.rejected,
        seat.hints_taken,
        seat.seen_at,
        avatar,
        ready_after=seat.ready_after,
        resigns=seat.resigns,
    )
