"""Finding a tournament, who may do what there, and the one way to change it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from circles.models import Member
from games.services import venues
from games.services.refusals import Conflict, Forbidden, NoSuchTable
from tournaments.models import Entry, Player, Tournament

_FIELDS = {field.name for field in Tournament._meta.concrete_fields}


def find(code: str) -> Tournament:
    tournament = Tournament.objects.filter(code=code.lower()).first()
    if tournament is None:
        raise NoSuchTable(_("No tournament has that link. Ask its organiser for it again."))
    return tournament


@contextmanager
def editing(tournament_id: int) -> Iterator[Tournament]:
    """Lock a tournament, and yield it as it stands. Afterwards it is saved, and its pages pushed.

    Lock no user and no existing table inside it. `tables.bring_into_line` changes those.
    """
    with venues.editing(tournament_id):
        tournament = Tournament.objects.get(pk=tournament_id)
        yield tournament
        # Its circle may be deleted meanwhile, under another lock.
        tournament.save(update_fields=_FIELDS - {"venue", "circle"})


@contextmanager
def organising(tournament_id: int, user_id: int) -> Iterator[Tournament]:
    with editing(tournament_id) as tournament:
        require_organiser(tournament, user_id)
        yield tournament


def require_organiser(tournament: Tournament, user_id: int | None) -> None:
    if user_id is None or tournament.organiser_id != user_id:
        raise Forbidden(_("Only the organiser can do that."))


def require_stage(tournament: Tournament, *stages: Tournament.Stage) -> None:
    if tournament.stage not in stages:
        reasons: dict[str, str] = {
            Tournament.Stage.ENTRY: _("The tournament has not started yet."),
            Tournament.Stage.PLAY: _("The tournament has already started."),
            Tournament.Stage.OVER: _("The tournament is over."),
        }
        raise Conflict(reasons[tournament.stage])


def require_unfinished(tournament: Tournament) -> None:
    require_stage(tournament, Tournament.Stage.ENTRY, Tournament.Stage.PLAY)


def players_of(tournament: Tournament) -> QuerySet[Player]:
    return tournament.players.filter(is_replaced=False)


def find_entry(tournament: Tournament, entry_id: int) -> Entry:
    entry = tournament.entries.filter(pk=entry_id).first()
    if entry is None:
        raise Conflict(_("That entry is no longer in the tournament."))
    return entry


def find_player(tournament: Tournament, player_id: int) -> Player:
    player = players_of(tournament).select_related("entry").filter(pk=player_id).first()
    if player is None:
        raise Conflict(_("That player is no longer in the tournament."))
    return player


def audience_of(tournament: Tournament) -> frozenset[int]:
    """The ids of the organiser, of everybody who has entered, and of its circle's members."""
    people = {tournament.organiser_id, *tournament.players.values_list("user", flat=True)}
    if tournament.circle_id:
        members = Member.objects.current().filter(circle=tournament.circle_id)
        people.update(members.values_list("user", flat=True))
    return frozenset(user_id for user_id in people if user_id)
