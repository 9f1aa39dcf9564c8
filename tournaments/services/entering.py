"""Coming to a tournament, finding a partner, and filling it up with bots."""

import random
from collections import Counter

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from circles.models import Member
from common.text import digits
from games.models.company import BOTS
from games.services.refusals import Conflict, Forbidden, Refused, TooMany
from tournaments.models import Entry, Player, Tournament
from tournaments.services.editing import (
    editing,
    find_player,
    organising,
    players_of,
    require_stage,
    require_unfinished,
)

MOST_ENTRIES = 256
# Tables of bots play with nobody there, and take the processor from those where people sit.
MOST_BOTS = 64


def enter(tournament_id: int, user_id: int, *, token: str = "", is_late: bool = False) -> None:
    """With another player's `token`, they enter as that player's partner."""
    with editing(tournament_id) as tournament:
        player = players_of(tournament).filter(user=user_id).first()
        if player and player.entry.is_withdrawn:
            raise Conflict(_("You have withdrawn. Ask the organiser to let you back in."))
        player = player or _add_person(tournament, user_id, is_late)
        inviter = inviter_by(tournament, token)
        if inviter and inviter != player:
            pair_up(tournament, inviter, player)


def inviter_by(tournament: Tournament, token: str) -> Player | None:
    """Whose link this is, while they still have no partner."""
    waiting = players_of(tournament).filter(entry__in=singles(tournament).values("pk"))
    return waiting.filter(token=token[:16].lower()).first() if token[:16].isalnum() else None


def enter_by_name(tournament_id: int, name: str, avatar: str, *, token: str, is_late: bool) -> User:
    """A refusal leaves no guest behind."""
    with transaction.atomic():
        guest = User.objects.create_guest(name, avatar)
        enter(tournament_id, guest.pk, token=token, is_late=is_late)
    return guest


def invite(tournament_id: int, user_id: int, other_id: int | None) -> None:
    """Inviting somebody who has invited you makes the pair. With nobody, it takes one back."""
    with editing(tournament_id) as tournament:
        player = own_place(tournament, user_id)
        other = find_player(tournament, other_id) if other_id else None
        if other and other.entry_id == player.entry_id and other != player:
            return
        if other and (other.invited_id == player.pk or other.bot_level):
            pair_up(tournament, other, player)
            return
        if other:
            _require_single(tournament, player, other)
        player.invited = other
        player.save(update_fields=["invited"])


def pair_for(tournament_id: int, user_id: int, one_id: int, other_id: int | None) -> None:
    """The organiser makes a pair. With no second player, the partner is a bot."""
    with organising(tournament_id, user_id) as tournament:
        one = find_player(tournament, one_id)
        if other_id:
            pair_up(tournament, one, find_player(tournament, other_id))
        else:
            _require_single(tournament, one)
            give_a_bot(tournament, one.entry)


def split(tournament_id: int, user_id: int, player_id: int | None) -> None:
    """Part a pair that has not played yet: one's own, or for the organiser any."""
    with editing(tournament_id) as tournament:
        is_organiser = player_id and user_id == tournament.organiser_id
        player = (
            find_player(tournament, player_id)
            if player_id and is_organiser
            else own_place(tournament, user_id)
        )
        if player.entry.first_round:
            raise Conflict(
                _("That pair is already playing. The organiser can put in a substitute.")
            )
        if not player.entry.players.exclude(user=None).exists():
            raise Refused(_("Two bots stay together. Remove their entry instead."))
        player.entry.players.filter(user=None).delete()
        _first, *others = player.entry.players.order_by("chair")
        for other in others:
            Player.objects.filter(pk=other.pk).update(entry=tournament.entries.create(), chair=0)
        player.entry.players.update(chair=0)


def add_bots(tournament_id: int, user_id: int, count: int) -> None:
    """Add this many whole entries of bots."""
    with organising(tournament_id, user_id) as tournament:
        require_stage(tournament, Tournament.Stage.ENTRY)
        _require_room_for_bots(tournament, count * tournament.entry_size)
        entries = Entry.objects.bulk_create(Entry(tournament=tournament) for _entry in range(count))
        fill_with_bots(tournament, entries)


def give_a_bot(tournament: Tournament, entry: Entry) -> None:
    """For a partner, if the entry lacks one."""
    if entry.players.count() < tournament.entry_size:
        _require_room_for_bots(tournament, 1)
        fill_with_bots(tournament, [entry])


def own_place(tournament: Tournament, user_id: int) -> Player:
    player = players_of(tournament).select_related("entry").filter(user=user_id).first()
    if player is None:
        raise Forbidden(_("You have not entered this tournament."))
    return player


def singles(tournament: Tournament) -> QuerySet[Entry]:
    """The entries that still lack a partner."""
    waiting = tournament.entries.filter(first_round=None).annotate(size=Count("players"))
    return waiting.filter(size__lt=tournament.entry_size).order_by("pk")


def pair_up(tournament: Tournament, one: Player, other: Player) -> None:
    _require_single(tournament, one, other)
    Player.objects.filter(pk=other.pk).update(entry=one.entry_id, chair=1)
    other.entry.delete()
    tournament.players.filter(Q(entry=one.entry_id) | Q(invited__in=[one, other])).update(
        invited=None
    )


def remove_player(player: Player) -> None:
    """From an entry that has not been admitted. A partner stays, and can find another."""
    entry = player.entry
    player.delete()
    entry.players.filter(user=None).delete()
    if not entry.players.update(chair=0):
        entry.delete()


def fill_with_bots(tournament: Tournament, entries: list[Entry]) -> None:
    taken = set(Player.objects.filter(entry__in=entries).values_list("entry", "chair"))
    chairs = [
        (one, chair)
        for one in entries
        for chair in range(tournament.entry_size)
        if (one.pk, chair) not in taken
    ]
    level = tournament.setup.bot_level
    Player.objects.bulk_create(
        Player(tournament=tournament, entry=entry, chair=chair, bot_level=level, bot=bot)
        for (entry, chair), bot in zip(chairs, draw_bots(tournament, len(chairs)), strict=True)
    )


def draw_bots(tournament: Tournament, count: int) -> list[str]:
    """No bot comes twice until all have come."""
    times = Counter(tournament.players.values_list("bot", flat=True))
    order = sorted(random.sample(list(BOTS), len(BOTS)), key=times.__getitem__)
    return [order[number % len(order)] for number in range(count)]


def require_room(tournament: Tournament, players: int) -> None:
    if players_of(tournament).count() + players > MOST_ENTRIES * tournament.entry_size:
        raise TooMany(
            _("A tournament has at most %(count)s entries, and this one has no room for more.")
            % {"count": digits(MOST_ENTRIES)}
        )


def may_enter(tournament: Tournament, user_id: int | None) -> bool:
    members = Member.objects.current().filter(circle=tournament.circle_id, user=user_id)
    return tournament.circle_id is None or members.exists()


def _add_person(tournament: Tournament, user_id: int, is_late: bool) -> Player:
    require_unfinished(tournament)
    if not may_enter(tournament, user_id):
        raise Forbidden(_("This tournament is for the members of a circle. Join the circle first."))
    if tournament.stage == Tournament.Stage.PLAY and not is_late:
        raise Conflict(
            _("The tournament has already started. Open its link again to ask for a late place.")
        )
    require_room(tournament, 1)
    return tournament.players.create(entry=tournament.entries.create(), user_id=user_id)


def _require_room_for_bots(tournament: Tournament, count: int) -> None:
    require_room(tournament, count)
    is_staffs = User.objects.filter(pk=tournament.organiser_id or 0, is_staff=True).exists()
    if tournament.players.exclude(bot_level="").count() + count > MOST_BOTS and not is_staffs:
        raise TooMany(_("A tournament has at most %(count)s bots.") % {"count": digits(MOST_BOTS)})


def _require_single(tournament: Tournament, *players: Player) -> None:
    require_unfinished(tournament)
    if tournament.entry_size == 1:
        raise Refused(_("This game is for two, so nobody has a partner."))
    if len(set(players)) < len(players):
        raise Refused(_("Choose two different players."))
    if singles(tournament).filter(pk__in=[one.entry_id for one in players]).count() < len(players):
        raise Conflict(_("One of those players already has a partner."))
