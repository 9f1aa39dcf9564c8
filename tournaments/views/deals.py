"""Duplicate's deals: their commitments beforehand, and every table's play afterwards."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.presenters.faces import FACES
from games.services.refusals import Forbidden, NoSuchTable
from games.views.history.sources import Source
from tournaments.models import Round, Tournament
from tournaments.presenters import deals
from tournaments.presenters.board import read_board
from tournaments.services import expert
from tournaments.services.editing import find
from tournaments.views.decorators import for_audience, require_audience, show


@for_audience
def listed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rounds = tournament.rounds.exclude(deals=None).select_related("deals")
    shown = [(one.number, bool(one.ended_at), one.deals.commitments) for one in rounds if one.deals]
    return show(request, tournament, "deals", rounds=shown)


@for_audience
def deal(
    request: HttpRequest, tournament: Tournament, round_number: int, number: int
) -> HttpResponse:
    of_round = _played_round(tournament, round_number, number)
    by_expert = expert.played(of_round, number)
    return show(
        request,
        tournament,
        "deal",
        round_number=round_number,
        number=number,
        face=FACES[tournament.setup.game.name],
        proof=expert.dealt(of_round, number).proof,
        tables=deals.at_each_table(read_board(tournament), round_number, number),
        experts_hand=by_expert and by_expert.hand,
        experts=deals.experts(tournament.setup.players),
    )


def by_expert(request: HttpRequest, code: str, round_number: int, number: int) -> Source:
    """For the views of a hand's replay, record and review."""
    tournament = find(code)
    require_audience(request, tournament)
    played = expert.played(_played_round(tournament, round_number, number), number)
    if played is None:
        raise NoSuchTable(_("The expert bot has not played this deal yet."))
    page = reverse("tournaments:deal", args=[tournament.code, round_number, number])
    return Source(played, deals.experts(played.hand.players), f"{page}expert/", up=page)


def _played_round(tournament: Tournament, round_number: int, number: int) -> Round:
    of_round = tournament.rounds.filter(number=round_number).exclude(deals=None).first()
    if of_round is None or not 0 < number <= tournament.hands:
        raise NoSuchTable(_("The tournament has no such deal."))
    if of_round.ended_at is None:
        raise Forbidden(_("These deals stay secret until every table has played them."))
    return of_round
