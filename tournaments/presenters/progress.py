"""How far each table has got, and who is holding it up. None of it tells of a card."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games import snapshots
from games.models import Table
from games.presenters.names import names_at
from games.services.editing import current
from games.snapshots import Snapshot
from tournaments.presenters.board import Board, Card

SLOW = timedelta(seconds=20)


class Progress(NamedTuple):
    card: Card
    hand: int
    last_hand: int | None
    waits_for: str
    """The name of the person whose turn it is."""
    seconds: int
    away: list[str]
    stood_in_for: list[str]
    is_stuck: bool
    """A bot has failed, or the table is damaged."""

    @property
    def is_slow(self) -> bool:
        return self.is_stuck or (bool(self.waits_for) and self.seconds >= SLOW.total_seconds())


def of_tables(board: Board) -> list[Progress]:
    """The tables that are still playing, with those that are held up first."""
    cards = {card.code: card for card in board.latest_cards if card.is_in_play}
    rows = Table.objects.filter(code__in=cards).order_by("pk")
    organiser_plays = any(one.user_id == board.tournament.organiser_id for one in board.players)
    listed = (
        _discreet(
            _progress(cards[row.code], snapshots.caught_up(row) or current(row.code)),
            organiser_plays,
        )
        for row in rows
    )
    return sorted(listed, key=lambda progress: not progress.is_slow)


def _discreet(progress: Progress, organiser_plays: bool) -> Progress:
    """Whose turn it is tells who took the last trick, which in a shared deal is a secret."""
    if not progress.card.is_sealed:
        return progress
    if not progress.is_slow:
        return progress._replace(waits_for="")
    return progress._replace(waits_for=_("a player")) if organiser_plays else progress


def _progress(card: Card, snapshot: Snapshot) -> Progress:
    table, actor, names = snapshot.table, snapshot.actor, names_at(snapshot)
    is_waited_for = actor and not actor.bot_level and not table.is_on_hold
    people = {user_id: snapshot.seats[seat] for seat, user_id in snapshot.people.items()}
    return Progress(
        card=card,
        hand=snapshot.hand.number if snapshot.hand else 1,
        last_hand=table.last_hand,
        waits_for=names[actor.user_id] if actor and actor.user_id and is_waited_for else "",
        seconds=int((timezone.now() - table.moved_at).total_seconds()),
        away=[names[user_id] for user_id in people if user_id not in snapshot.present],
        stood_in_for=[names[user_id] for user_id, seat in people.items() if seat.is_stand_in],
        is_stuck=snapshot.is_damaged or bool(actor and actor.rejected),
    )
