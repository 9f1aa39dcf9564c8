"""Opening, setting up, starting and closing tables."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Seat, Table
from games.rules.game import Game
from games.rules.options import Options
from games.services.dealing import deal
from games.services.editing import (
    editing,
    refresh,
    require_host,
    require_lobby,
    require_seat,
    require_unfinished,
)
from games.services.refusals import Conflict, Refused, TooMany
from games.snapshots import Snapshot
from hokm_site import ratelimits
from hokm_site.accounts.models import User
from hokm_site.text import digits

MOST_HOSTED = 20
# A table that starts by itself does so as soon as its browsers' seeds are in, or after this.
WAIT_FOR_SEEDS = timedelta(seconds=3)


@dataclass(frozen=True, slots=True)
class Setup:
    game: Game
    players: int
    options: Options
    bot_level: str
    turn_seconds: int = 0
    spectators: bool = False
    chat: bool = True
    hints: bool = False

    @classmethod
    def of(cls, table: Table) -> "Setup":
        return cls(
            table.rules,
            table.players,
            table.house_rules,
            table.bot_level,
            table.turn_seconds,
            table.spectators,
            table.chat,
            table.hints,
        )

    def apply_to(self, table: Table) -> None:
        table.game, table.players = self.game.name, self.players
        table.options = self.options.as_json()
        table.bot_level, table.turn_seconds = self.bot_level, self.turn_seconds
        table.spectators, table.chat, table.hints = self.spectators, self.chat, self.hints


def open_table(host_id: int, setup: Setup, *, start_at_once: bool = False) -> Table:
    with transaction.atomic():
        table = _new_table(host_id, setup, start_at_once)
        Seat.objects.create(table=table, number=0, user_id=host_id)
    return table


def change_setup(code: str, user_id: int, setup: Setup) -> None:
    """Change the game or its rules. The company stays, and moves up if the table shrinks."""
    with editing(code) as snapshot:
        require_host(snapshot, user_id)
        require_lobby(snapshot)
        table = snapshot.table
        if len(snapshot.people) > setup.players:
            raise Refused(
                _("%(count)s people are seated. Remove someone, or choose a larger game.")
                % {"count": digits(len(snapshot.people))}
            )
        bots = table.seats.filter(user=None)
        if setup.players != table.players:
            bots.delete()
        elif setup.bot_level != table.bot_level:
            bots.update(bot_level=setup.bot_level)
        free = [number for number in range(setup.players) if number not in snapshot.people]
        for number in snapshot.people:
            if number >= setup.players:
                table.seats.filter(number=number).update(number=free.pop(0))
        setup.apply_to(table)


def set_courtesies(code: str, user_id: int, switches: dict[str, bool]) -> None:
    """Spectators, chat and hints are no part of the rules, so they may change at any time."""
    with editing(code, new_version=False) as snapshot:
        require_host(snapshot, user_id)
        table = snapshot.table
        table.spectators = switches.get("spectators", table.spectators)
        table.chat = switches.get("chat", table.chat)
        table.hints = switches.get("hints", table.hints)


def start(code: str, user_id: int) -> None:
    with editing(code) as snapshot:
        require_host(snapshot, user_id)
        _start(snapshot)


def start_when_due(code: str) -> None:
    with editing(code) as snapshot:
        _start(snapshot)


def close(code: str, user_id: int) -> None:
    with editing(code) as snapshot:
        require_host(snapshot, user_id)
        abandon(snapshot)


def close_for_site(code: str) -> None:
    """For staff and housekeeping, who need not be the host."""
    with editing(code) as snapshot:
        abandon(snapshot)


def abandon(snapshot: Snapshot) -> None:
    require_unfinished(snapshot)
    snapshot.table.status, snapshot.table.ended_at = Table.Status.CLOSED, timezone.now()
    if snapshot.table.started_at is None:
        # A rematch that never began leaves the match before it free to have another.
        previous = Table.objects.filter(rematch=snapshot.table)
        refresh(previous)
        previous.update(rematch=None)


def rematch(code: str, user_id: int, *, via_lobby: bool = False) -> str:
    """Seat the same company at a new table, and return its code. Everybody who asks gets that one.

    It starts by itself only if all of them are here.
    """
    with editing(code, new_version=False) as snapshot:
        require_seat(snapshot, user_id)
        old = snapshot.table
        if snapshot.rematch_code:
            return snapshot.rematch_code
        if old.status != Table.Status.FINISHED:
            raise Conflict(_("A rematch can only follow a finished match."))
        here = {user_id, *snapshot.present}
        everyone_is_here = here >= set(snapshot.people.values())
        host_id = old.host_id if old.host_id and old.host_id in here else user_id
        old.rematch = new = _new_table(host_id, Setup.of(old), everyone_is_here and not via_lobby)
        Table.objects.filter(pk=new.pk).update(barred=old.barred)
        Seat.objects.bulk_create(
            Seat(table=new, number=number, user_id=it.user_id)
            if it.user_id
            else Seat(table=new, number=number, bot_level=it.bot_level)
            for number, it in snapshot.seats.items()
            if it.user_id or it.bot_level
        )
    return new.code


def _new_table(host_id: int, setup: Setup, start_at_once: bool) -> Table:
    # The host's row is what serialises requests that race for the last place.
    User.objects.select_for_update(no_key=True).filter(pk=host_id).exists()
    if Table.objects.filter(host_id=host_id, status__in=Table.UNFINISHED).count() >= MOST_HOSTED:
        raise TooMany(
            _("You already host %(count)s unfinished tables. Close one first.")
            % {"count": digits(MOST_HOSTED)}
        )
    if not ratelimits.NEW_TABLES.spend(host_id):
        raise TooMany(_("You have opened too many tables this hour. Try again later."))
    table = Table(host_id=host_id)
    setup.apply_to(table)
    if start_at_once:
        table.due_at = table.created_at + WAIT_FOR_SEEDS
    table.save()
    return table


def _start(snapshot: Snapshot) -> None:
    require_lobby(snapshot)
    if not snapshot.people:
        raise Refused(_("Somebody has to sit down before the match can start."))
    table = snapshot.table
    Seat.objects.bulk_create(
        Seat(table=table, number=number, bot_level=table.bot_level)
        for number in snapshot.empty_seats
    )
    table.status, table.started_at = Table.Status.PLAYING, timezone.now()
    deal(snapshot)
