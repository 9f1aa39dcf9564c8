"""A table's finished hands and its record, and who may look back at them."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from django.db import Error as DatabaseError
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from accounts.models import User
from games import venues
from games.models import CareerSummary, Hand, Move, Participant, Seat, Table
from games.rules.records import HandRecord, Record
from games.services import access, soundness
from games.services.refusals import Conflict, Forbidden, NoSuchTable


class Played(NamedTuple):
    """A hand whose cards may all be shown. One from a file has a `Hand` that is not saved."""

    hand: Hand
    play: HandRecord

    def require_whole(self) -> None:
        if self.hand.pk and not soundness.replays(self.hand):
            raise _damaged_hand()

    def as_record(self) -> Record:
        self.require_whole()
        return self.hand.as_record(self.play)


def tables_of(user_id: int) -> QuerySet[Table]:
    """Where this user sits, sat during any hand, or is the host."""
    seats = Seat.objects.filter(user_id=user_id).values("table")
    hands = Participant.objects.filter(user_id=user_id).values("hand__table")
    hosted = Table.objects.filter(host_id=user_id).values("pk")
    return Table.objects.filter(pk__in=hosted.union(seats.order_by(), hands.order_by()))


def keep_summary(user_id: int, content: dict[str, Any]) -> None:
    """It only spares work, so a database that cannot write it still shows the page."""
    with suppress(DatabaseError):
        CareerSummary.objects.update_or_create({"content": content}, user_id=user_id)


def sat_at(table: Table, user_id: int) -> bool:
    return (
        table.seats.filter(user_id=user_id).exists()
        or table.hands.filter(participants__user_id=user_id).exists()
    )


def look_back(code: str, user: User, address: str) -> Table:
    """A replay opens every card, so a spectator's welcome does not extend to it."""
    table = Table.objects.filter(code=code).first() if code.isdecimal() else None
    inspects = user.is_staff and user.has_perm("games.view_hand")
    if table and (
        (inspects and not table.is_sealed) or table.host_id == user.pk or sat_at(table, user.pk)
    ):
        return table
    if table and (venue := venues.about(table)) and user.pk in venue.audience:
        return table
    # Anybody else is guessing, and learns no more here than at the table's own page.
    access.find(code, user.pk, address)
    raise Forbidden(_("A table's history is private to those who played there."))


def finished_hands(table: Table) -> QuerySet[Hand]:
    return Hand.objects.open().filter(table=table).order_by("number")


def require_unsealed(table: Table) -> None:
    if table.is_sealed:
        raise Forbidden(_("These deals stay secret until every table has played them."))


def finished_hand(table: Table, number: int) -> Played:
    require_unsealed(table)
    hand = finished_hands(table).filter(number=number).first()
    if hand is None:
        raise NoSuchTable(_("There is no such finished hand. A replay opens when its hand ends."))
    return load_played(hand)


def damaged_hands(table: Table, hands: Iterable[Hand]) -> list[int]:
    """The numbers of those that cannot be shown as part of this match. Prefetch `moves`."""
    game = None if soundness.is_damaged(table) else (table.game, table.players)
    numbers = [
        hand.number
        for hand in hands
        if not soundness.replays(hand) or game not in (None, (hand.game, hand.players))
    ]
    if numbers:
        soundness.report(table)
    return numbers


def table_json(table: Table) -> dict[str, Any]:
    """The match's record. A record cannot skip a hand, so what follows damage is listed apart."""
    hands = list(finished_hands(table))
    damaged = damaged_hands(table, map(_with_moves, hands))
    record, run = {}, []
    if table.practice and hands and not damaged:
        return hands[-1].as_record().as_json()
    if not soundness.is_damaged(table):
        run = list(takewhile(lambda hand: hand.number not in damaged, hands))
        plays = tuple(hand.as_hand_record() for hand in run)
        ending = None if damaged else table.resignation
        whole = Record(
            table.rules, table.players, table.house_rules, plays, None, ending, table.last_hand
        )
        record = whole.as_json()
        if not damaged:
            return record
    others = [
        hand.as_record().as_json() for hand in hands[len(run) :] if hand.number not in damaged
    ]
    return record | {"damaged_hands": damaged, "other_hands": others}


def _with_moves(hand: Hand) -> Hand:
    """A query for each hand, before each of which a download lets other people's moves go first."""
    moves = Move.objects.only("hand", "number", "seat", "text", "bot_level")
    prefetch_related_objects([hand], Prefetch("moves", moves))
    return hand


def load_played(hand: Hand) -> Played:
    """With damaged moves it can still be watched as far as they go, but has no record."""
    if soundness.is_damaged(hand):
        raise _damaged_hand()
    prefetch_related_objects([hand], "moves")
    return Played(hand, hand.as_hand_record())


def _damaged_hand() -> Conflict:
    return Conflict(_("This hand is damaged and cannot be read. The site's admin has been told."))
