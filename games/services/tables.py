"""Opening, setting up, starting and closing tables."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import lock_users
from common import ratelimits
from common.text import digits
from games.door import Kind
from games.models import Seat, SharedDeals, Table
from games.models.tables import Policy
from games.rules.game import Game
from games.rules.options import Options
from games.services import company, permissions, venues
from games.services.dealing import deal
from games.services.editing import editing, refresh
from games.services.refusals import Conflict, Forbidden, Refused, TooMany
from games.services.schedule import WAIT_FOR_SEEDS
from games.snapshots import Snapshot

MOST_HOSTED = 20
PRIVATE = Policy()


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
    pace: str = Table.Pace.USUAL
    partners_by_ace: bool = False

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
            table.pace,
            table.partners_by_ace,
        )

    def apply_to(self, table: Table) -> None:
        table.game, table.players = self.game.name, self.players
        table.options = self.options.for_event().as_json()
        table.bot_level = table.plugin.level_for(self.bot_level)
        table.turn_seconds = self.turn_seconds
        table.spectators, table.chat, table.hints = self.spectators, self.chat, self.hints
        table.pace = self.pace
        may_draw = self.game.has_partners_by_ace and self.players == 4 and not table.fixed_seats
        table.partners_by_ace = self.partners_by_ace and may_draw


def open_table(
    setup: Setup,
    seats: Mapping[int, int | str],
    *,
    host_id: int | None = None,
    policy: Policy = PRIVATE,
    start_at_once: bool = False,
    venue_id: int | None = None,
) -> Table:
    """Each seat gets a user's id or a bot's level. A table with no host always starts at once."""
    if host_id and policy.fixed_seats:
        raise ValueError("A host arranges the seats, so a table with fixed seats has none.")
    table = _new_table(setup, seats, policy, venue_id, host_id)
    if host_id and not ratelimits.NEW_TABLES.spend(host_id):
        raise TooMany(_("You have opened too many tables this hour. Try again later."))
    if start_at_once or table.hostless:
        table.due_at = table.created_at + WAIT_FOR_SEEDS
    with transaction.atomic():
        table.save()
        Seat.objects.bulk_create(_seats(table, seats))
        venues.touch(venue_id)
    return table


class Seating(NamedTuple):
    seats: Mapping[int, int | str]
    bots: str = ""
    """The table's field of that name, for bots that are known by name elsewhere."""


def open_tables(
    setup: Setup,
    seatings: Sequence[Seating],
    *,
    policy: Policy,
    venue_id: int,
    hands: int = 0,
    shared_deals: SharedDeals | None = None,
) -> list[Table]:
    """Open a round of tables with no host. Call it while you edit their venue.

    With `hands` or `shared_deals`, each match lasts that many hands, and has no target.
    """
    hands = len(shared_deals.secrets) if shared_deals else hands
    options = setup.options.for_event(fixed_length=bool(hands), duplicate=bool(shared_deals))
    opened = []
    for seats, bots in seatings:
        table = _new_table(setup, seats, policy, venue_id)
        table.options, table.last_hand, table.bots = (
            options.as_json(),
            hands or None,
            bots or table.bots,
        )
        if shared_deals:
            table.shared_deals, table.next_secret = shared_deals, shared_deals.secrets[0]
        has_people = any(isinstance(occupant, int) for occupant in seats.values())
        table.due_at = table.created_at + WAIT_FOR_SEEDS * has_people
        opened.append(table)
    with transaction.atomic():
        Table.objects.bulk_create(opened)
        Seat.objects.bulk_create(
            seat
            for table, seating in zip(opened, seatings, strict=True)
            for seat in _seats(table, seating.seats)
        )
    return opened


def _new_table(
    setup: Setup,
    seats: Mapping[int, int | str],
    policy: Policy,
    venue_id: int | None,
    host_id: int | None = None,
) -> Table:
    if not seats.keys() <= set(range(setup.players)):
        raise ValueError(f"A table of {setup.players} has no seats {sorted(seats)}.")
    table = Table(host_id=host_id, hostless=host_id is None, venue_id=venue_id, **policy._asdict())
    table.language = get_language() or ""
    table.bots = company.draw_bots()
    setup.apply_to(table)
    return table


def _seats(table: Table, occupants: Mapping[int, int | str]) -> list[Seat]:
    return [Seat.of(table, number, occupant) for number, occupant in occupants.items()]


def host_table(
    host_id: int, setup: Setup, *, start_at_once: bool = False, venue_id: int | None = None
) -> Table:
    """Open a private table. One that starts at once is a game against bots."""
    with transaction.atomic():
        if not start_at_once:
            _require_room_for_another(host_id)
        return open_table(
            setup, {0: host_id}, host_id=host_id, start_at_once=start_at_once, venue_id=venue_id
        )


def change_setup(code: str, user_id: int, setup: Setup) -> None:
    """Change the game or its rules. The people stay, and move up if the table shrinks."""
    with editing(code) as snapshot:
        permissions.require_host(snapshot, user_id)
        permissions.require_lobby(snapshot)
        table = snapshot.table
        if len(snapshot.people) > setup.players:
            raise Refused(
                _("%(count)s people are seated. Remove someone, or choose a larger game.")
                % {"count": digits(len(snapshot.people))}
            )
        before, bots = Setup.of(table), table.seats.filter(user=None)
        setup.apply_to(table)
        if table.players != before.players:
            bots.delete()
        elif table.bot_level != before.bot_level or not table.plugin.engine:
            bots.update(bot_level=table.bot_level)
        free = [number for number in range(setup.players) if number not in snapshot.people]
        for number in snapshot.people:
            if number >= setup.players:
                table.seats.filter(number=number).update(number=free.pop(0))


def set_courtesies(code: str, user_id: int, switches: dict[str, bool], pace: str = "") -> None:
    """Spectators, chat, hints and the pace are no part of the rules, and may change at any time."""
    with editing(code, new_version=False) as snapshot:
        permissions.require_host(snapshot, user_id)
        table, watching = snapshot.table, snapshot.standing
        table.spectators = switches.get("spectators", table.spectators)
        for spectator in watching:
            if not snapshot.admits(spectator):
                table.note_departure(spectator, Table.Departure.WATCHED)
        table.chat = switches.get("chat", table.chat)
        table.hints = switches.get("hints", table.hints)
        table.pace = pace or table.pace


def set_call_link(code: str, user_id: int, link: str) -> None:
    """`link` is one that `common.calls` has passed, or "" for none."""
    with editing(code, new_version=False) as snapshot:
        permissions.require_host(snapshot, user_id)
        snapshot.table.call_link = link


def start(code: str, user_id: int, *, seat_standing: bool = False) -> None:
    """With `seat_standing`, those who are here and have not sat down come before any bot."""
    with editing(code) as snapshot:
        permissions.require_host(snapshot, user_id)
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
            permissions.require_host(snapshot, user_id)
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
    permissions.require_unfinished(snapshot)
    snapshot.table.status, snapshot.table.ended_at = Table.Status.CLOSED, timezone.now()
    if snapshot.table.started_at is None:
        # The match before this one is free to have another rematch, which its pages should show.
        transaction.on_commit(partial(refresh, Table.objects.filter(rematch=snapshot.table)))


def rematch(code: str, user_id: int, *, via_lobby: bool = False) -> str:
    """Seat the same players at a new table, and return its code. Everybody who asks gets that one.

    It starts by itself once its host has asked too, if all of them are here.
    """
    with editing(code, new_version=False) as snapshot:
        old, here = snapshot.table, {user_id, *snapshot.present}
        if user_id != old.host_id:
            permissions.require_seat(snapshot, user_id)
        if snapshot.rematch_code:
            if not via_lobby:
                _second_rematch(snapshot.rematch_code, user_id, here)
            return snapshot.rematch_code
        if old.status != Table.Status.FINISHED:
            raise Conflict(_("A rematch can only follow a finished match."))
        permissions.require_intact(snapshot)
        if not old.allows_rematch:
            raise Forbidden(_("This table has no rematch."))
        host_id = old.host_id if old.hostless or old.host_id in here else user_id
        starts = user_id == host_id and not via_lobby and here >= set(snapshot.people.values())
        seats = {
            number: occupant
            for number, seat in snapshot.seats.items()
            if (occupant := seat.user_id or seat.bot_level)
            # With no host to wait for them, the absent would be dealt into a match unasked.
            and (host_id or seat.user_id in (None, *here))
        }
        old.rematch = new = open_table(
            Setup.of(old),
            seats,
            host_id=host_id,
            policy=old.policy,
            start_at_once=starts,
            venue_id=old.venue_id,
        )
        Table.objects.filter(pk=new.pk).update(
            barred=old.barred, bots=old.bots, namesakes=old.namesakes, call_link=old.call_link
        )
        _carry_requests(snapshot, new)
    return new.code


def _carry_requests(snapshot: Snapshot, rematch: Table) -> None:
    """Whoever was let in to watch still is, and whoever waits for an answer need not ask again."""
    waiting = (one for one in snapshot.door.requests if one.is_open and one.kind != Kind.RECOVER)
    for one in (*snapshot.door.granted(Kind.WATCH), *waiting):
        rematch.join_requests.create(user_id=one.user_id, kind=one.kind, status=one.status)
        Table.objects.filter(pk=rematch.pk).update(has_requests=True)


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
    lock_users(pk=host_id)
    hosted = Table.objects.filter(host_id=host_id, status__in=Table.UNFINISHED)
    if hosted.exclude(_against_bots()).count() >= MOST_HOSTED:
        raise TooMany(
            _("You already host %(count)s unfinished tables. Close one first.")
            % {"count": digits(MOST_HOSTED)}
        )


def _start(snapshot: Snapshot, newcomers: list[int]) -> None:
    permissions.require_lobby(snapshot)
    table = snapshot.table
    taken = dict(zip(snapshot.open_seats, newcomers, strict=False))
    if not (snapshot.people or taken or table.hostless):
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
