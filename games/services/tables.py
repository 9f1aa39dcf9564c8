"""Opening, setting up, starting and closing tables."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common import ratelimits
from common.text import digits
from games.models import Seat, Table
from games.rules.game import Game
from games.rules.options import Options
from games.services.dealing import deal
from games.services.editing import editing, refresh
from games.services.permissions import (
    require_host,
    require_intact,
    require_lobby,
    require_seat,
    require_unfinished,
)
from games.services.refusals import Conflict, Refused, TooMany
from games.snapshots import Snapshot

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
    """A table that starts at once is a game against bots."""
    with transaction.atomic():
        if not start_at_once:
            _require_room_for_another(host_id)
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
        if table.started_at and not table.spectators:
            for spectator in snapshot.standing:
                table.note_departure(spectator, Table.Departure.WATCHED)
        table.chat = switches.get("chat", table.chat)
        table.hints = switches.get("hints", table.hints)


def start(code: str, user_id: int, *, seat_standing: bool = False) -> None:
    """With `seat_standing`, those who are here and have not sat down come before any bot."""
    with editing(code) as snapshot:
        require_host(snapshot, user_id)
        _start(snapshot, snapshot.standing if seat_standing else [])


def start_when_due(code: str, version: int) -> None:
    with editing(code) as snapshot:
        if snapshot.table.version != version:
            raise Conflict("The table has moved on.")
        _start(snapshot, [])


def close(code: str, user_id: int) -> None:
    """The host may. A damaged table is of no use to anybody, so there any player may."""
    with editing(code) as snapshot:
        if not (snapshot.is_damaged and snapshot.seat_of(user_id) is not None):
            require_host(snapshot, user_id)
        abandon(snapshot)


def close_solo(user_id: int, codes: list[str]) -> None:
    """Close those of these tables at which this user is still alone with bots."""
    alone = Table.objects.filter(_against_bots(), host=user_id, code__in=codes)
    for code in list(alone.order_by("pk").values_list("code", flat=True)):
        with suppress(Refused):
            close(code, user_id)


def close_for_site(code: str) -> None:
    """For staff and housekeeping, who need not be the host."""
    with editing(code) as snapshot:
        abandon(snapshot)


def abandon(snapshot: Snapshot) -> None:
    require_unfinished(snapshot)
    snapshot.table.status, snapshot.table.ended_at = Table.Status.CLOSED, timezone.now()
    if snapshot.table.started_at is None:
        # The match before this one is free to have another rematch, which its pages should show.
        transaction.on_commit(partial(refresh, Table.objects.filter(rematch=snapshot.table)))


def rematch(code: str, user_id: int, *, via_lobby: bool = False) -> str:
    """Seat the same company at a new table, and return its code. Everybody who asks gets that one.

    It starts by itself once its host has asked too, if all of them are here.
    """
    with editing(code, new_version=False) as snapshot:
        old, here = snapshot.table, {user_id, *snapshot.present}
        if user_id != old.host_id:
            require_seat(snapshot, user_id)
        if snapshot.rematch_code:
            if not via_lobby:
                _second_rematch(snapshot.rematch_code, user_id, here)
            return snapshot.rematch_code
        if old.status != Table.Status.FINISHED:
            raise Conflict(_("A rematch can only follow a finished match."))
        require_intact(snapshot)
        host_id = old.host_id if old.host_id and old.host_id in here else user_id
        starts = user_id == host_id and not via_lobby and here >= set(snapshot.people.values())
        old.rematch = new = _new_table(host_id, Setup.of(old), starts)
        Table.objects.filter(pk=new.pk).update(barred=old.barred)
        Seat.objects.bulk_create(
            Seat(table=new, number=number, user_id=it.user_id)
            if it.user_id
            else Seat(table=new, number=number, bot_level=it.bot_level)
            for number, it in snapshot.seats.items()
            if it.user_id or it.bot_level
        )
    return new.code


def _second_rematch(code: str, user_id: int, here: set[int]) -> None:
    """A guest asked first, and now the host agrees to the table as it stands."""
    with editing(code, new_version=False) as snapshot:
        table = snapshot.table
        all_here = here.union(snapshot.present) >= set(snapshot.people.values())
        if user_id == table.host_id and table.version == 0 and all_here:
            table.due_at = table.due_at or timezone.now() + WAIT_FOR_SEEDS


def _against_bots() -> Q:
    others = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False)
    has_begun = Q(status=Table.Status.PLAYING) | Q(due_at__isnull=False)
    return Q(has_begun, ~Exists(others.exclude(user=OuterRef("host"))))


def _require_room_for_another(host_id: int) -> None:
    # The host's row is what serialises requests that race for the last place.
    User.objects.select_for_update(no_key=True).filter(pk=host_id).exists()
    hosted = Table.objects.filter(host_id=host_id, status__in=Table.UNFINISHED)
    if hosted.exclude(_against_bots()).count() >= MOST_HOSTED:
        raise TooMany(
            _("You already host %(count)s unfinished tables. Close one first.")
            % {"count": digits(MOST_HOSTED)}
        )


def _new_table(host_id: int, setup: Setup, start_at_once: bool) -> Table:
    if not ratelimits.NEW_TABLES.spend(host_id):
        raise TooMany(_("You have opened too many tables this hour. Try again later."))
    table = Table(host_id=host_id)
    setup.apply_to(table)
    if start_at_once:
        table.due_at = table.created_at + WAIT_FOR_SEEDS
    table.save()
    return table


def _start(snapshot: Snapshot, newcomers: list[int]) -> None:
    require_lobby(snapshot)
    table = snapshot.table
    taken = dict(zip(snapshot.open_seats, newcomers, strict=False))
    if not snapshot.people and not taken:
        raise Refused(_("Somebody has to sit down before the match can start."))
    table.seats.filter(number__in=taken).delete()
    Seat.objects.bulk_create(
        Seat(table=table, number=number, user_id=taken[number])
        if number in taken
        else Seat(table=table, number=number, bot_level=table.bot_level)
        for number in {*snapshot.empty_seats, *taken}
    )
    table.status, table.started_at = Table.Status.PLAYING, timezone.now()
    deal(snapshot)
