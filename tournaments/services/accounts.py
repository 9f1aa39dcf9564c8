"""What a change to an account means for its tournaments."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import lock_users
from games.models import Table
from games.services import seating, venues
from games.services.accounts import lock_account
from games.services.editing import refresh_tables_of
from tournaments.models import Notice, Player, Tournament
from tournaments.services import changes, entering, founding, rulings
from tournaments.services.editing import players_of
from tournaments.services.reading import read_play


def tournaments_of(user_id: int) -> QuerySet[Tournament]:
    """Where this user is the organiser, or has or had a place."""
    entered = Player.objects.filter(user=user_id).order_by().values("tournament")
    organised = Tournament.objects.filter(organiser=user_id).values("pk")
    return Tournament.objects.filter(pk__in=entered.union(organised)).order_by("pk")


def tournament_ids(user_id: int) -> list[int]:
    return list(tournaments_of(user_id).values_list("pk", flat=True))


@transaction.atomic
def leave_everything(user_id: int) -> None:
    """For somebody who can never come back. No tournament is left waiting for them."""
    lock_account(user_id)
    for tournament_id in tournament_ids(user_id):
        with venues.editing(tournament_id):
            tournament = Tournament.objects.get(pk=tournament_id)
            if tournament.stage == Tournament.Stage.OVER:
                continue
            for player in players_of(tournament).filter(user=user_id):
                _vacate(tournament, player)
            if tournament.organiser_id == user_id:
                _pass_role(tournament, user_id)
            tournament.save()
            if tournament.organiser_id is None and tournament.stage == Tournament.Stage.ENTRY:
                founding.delete_unstarted(tournament)


@transaction.atomic
def bring_guest_along(guest_id: int, account_id: int) -> None:
    """Where both have been admitted, the account keeps its own, and a bot takes the guest's."""
    users = {user.pk: user for user in lock_users(pk__in=[guest_id, account_id])}
    if len(users) < 2 or not users[guest_id].is_guest or not users[account_id].is_active:
        return
    lock_account(guest_id)
    places = Player.objects.filter(user=account_id, is_replaced=False)
    own = places.exclude(entry__first_round=None).values("tournament")
    live = Table.objects.filter(venue__in=own, status__in=Table.UNFINISHED, seats__user=guest_id)
    for code in list(live.values_list("code", flat=True)):
        seating.leave(code, guest_id)
    for tournament_id in tournament_ids(guest_id):
        with venues.editing(tournament_id):
            tournament = Tournament.objects.get(pk=tournament_id)
            if tournament.organiser_id == guest_id:
                tournament.organiser_id = account_id
            _move_places(tournament, guest_id, account_id)
            tournament.save()
            refresh_tables_of(tournament_id)


def _move_places(tournament: Tournament, guest_id: int, account_id: int) -> None:
    places = {
        one.user_id: one for one in players_of(tournament).filter(user__in=[guest_id, account_id])
    }
    guests, own = places.get(guest_id), places.get(account_id)
    if guests and own and guests.entry.first_round and own.entry.first_round is None:
        entering.remove_player(own)
    elif guests and own:
        if tournament.stage != Tournament.Stage.OVER:
            _vacate(tournament, guests)
        return
    tournament.players.filter(user=guest_id).update(user=account_id)


def _vacate(tournament: Tournament, player: Player) -> None:
    """A partner plays on with a bot. An entry with no person left in it withdraws."""
    partners = players_of(tournament).filter(entry=player.entry_id, user__isnull=False)
    if player.entry.first_round is None:
        entering.remove_player(player)
    elif _has_no_match_left(tournament, player.entry_id):
        return
    elif partners.exclude(pk=player.pk).exists() and not player.entry.is_withdrawn:
        changes.put_in(tournament, player, None)
    else:
        changes.withdraw_entry(tournament, player.entry, Notice.Kind.WITHDREW)


def _has_no_match_left(tournament: Tournament, entry_id: int) -> bool:
    """Withdrawing would only cost such an entry the place that it has earned."""
    play = read_play(tournament)
    is_playing = any(entry_id in match.entry_ids and match.is_in_play for match in play.matches[-1])
    return len(play.rounds) >= play.round_count and not is_playing


def _pass_role(tournament: Tournament, leaver_id: int) -> None:
    """To whoever entered first."""
    others = players_of(tournament).filter(user__is_active=True, entry__is_withdrawn=False)
    tournament.organiser_id = others.exclude(user=leaver_id).values_list("user", flat=True).first()
    if tournament.organiser_id is None:
        rulings.resume(tournament)
