"""The organiser's pages and buttons."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.services.permissions import allows
from games.services.refusals import NoSuchTable, Refused
from games.views.decorators import cleaned, is_htmx
from tournaments import forms
from tournaments.models import Tournament
from tournaments.presenters import progress
from tournaments.presenters.board import read_board
from tournaments.services import changes, entering, rounds, rulings
from tournaments.views.decorators import action, for_organiser, show


@for_organiser
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The page asks again every few seconds for its tables, since no push follows a single move."""
    board = read_board(tournament)
    template = "progress" if is_htmx(request) else "desk"
    return show(request, tournament, template, board=board, tables=progress.of_tables(board))


@for_organiser
def entry(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    board = read_board(tournament)
    if entry_id not in board.teams:
        raise NoSuchTable(_("That entry is no longer in the tournament."))
    team = board.teams[entry_id]
    may_admit = bool(board.play.rounds) and allows(
        changes.require_place_for, board.play, team.entry
    )
    return show(request, tournament, "entry", board=board, team=team, may_admit=may_admit)


@for_organiser
def match(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    board = read_board(tournament)
    for number, matches in enumerate(board.play.matches, 1):
        if any(one.pk == match_id and one.second_id for one in matches):
            card = next(card for card in board.cards(number) if card.id == match_id)
            return show(request, tournament, "match", board=board, card=card, number=number)
    raise NoSuchTable(_("The tournament has no such match."))


@action
def start(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    rounds.start(tournament.pk, user_id)


@action
def add_bots(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    entering.add_bots(tournament.pk, user_id, cleaned(forms.BotsForm, request)["count"])


@action
def pair(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    data = cleaned(forms.TwoPlayersForm, request)
    entering.pair_for(tournament.pk, user_id, data["player"], data["other"])


@action
def remove(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    changes.remove_entry(tournament.pk, user_id, cleaned(forms.EntryForm, request)["entry"])


@action
def admit(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    changes.admit(tournament.pk, user_id, cleaned(forms.EntryForm, request)["entry"])


@action
def substitute(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    data = cleaned(forms.TwoPlayersForm, request)
    changes.substitute(tournament.pk, user_id, data["player"], data["other"])


@action
def pause(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    rulings.set_paused(tournament.pk, user_id, cleaned(forms.PauseForm, request)["paused"])


@action
def next_round(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    rulings.skip_break(tournament.pk, user_id, cleaned(forms.NextRoundForm, request)["after"])


@action
def end(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    rulings.end_early(tournament.pk, user_id)


@action
def forfeit(request: HttpRequest, tournament: Tournament, user_id: int) -> str:
    data = cleaned(forms.ForfeitForm, request)
    losers = [entry_id for entry_id in (data["entry"], data["other"]) if entry_id]
    rulings.award_forfeit(tournament.pk, user_id, data["match"], losers)
    return reverse("tournaments:desk", args=[tournament.code])


@action
def correct(request: HttpRequest, tournament: Tournament, user_id: int) -> str:
    data = cleaned(forms.CorrectionForm, request)
    points = (data["points_0"], data["points_1"])
    if data["winner"]:
        rulings.correct_winner(tournament.pk, user_id, data["match"], data["winner"])
    elif None not in points:
        rulings.correct_points(tournament.pk, user_id, data["match"], points)
    else:
        raise Refused(_("Name the winner, or in duplicate give both entries’ points."))
    return reverse("tournaments:rounds", args=[tournament.code])
