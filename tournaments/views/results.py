"""Standings and rounds: as pages, for the projector, and as files."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from markupsafe import Markup

from common.links import public_url, qr_code
from common.spreadsheets import BYTE_ORDER_MARK, csv_text
from games.presenters.previews import picture_of
from games.services import venues
from games.venues import PageWithScreen
from games.views.history.decorators import attachment
from tournaments.models import Tournament
from tournaments.presenters import exports
from tournaments.presenters.board import read_board
from tournaments.views.decorators import for_audience, show

ROUNDS_A_PAGE, ROWS_IN_A_PICTURE = 8, 8


@for_audience
def state(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return JsonResponse(exports.state(read_board(tournament)))


@for_audience
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    own = tournament.players.filter(user=request.user.pk, is_replaced=False).first()
    return show(
        request, tournament, "standings", board=read_board(tournament), own=own and own.entry_id
    )


@for_audience
def rounds(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    board = read_board(tournament)
    page = Paginator(board.play.rounds[::-1], ROUNDS_A_PAGE).get_page(request.GET.get("page"))
    return show(request, tournament, "rounds", board=board, page=page)


@ensure_csrf_cookie
@for_audience
def screen(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return show(request, tournament, "screen", frame=Markup(_screen_frame(tournament)))


@for_audience
def screen_frame(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return HttpResponse(_screen_frame(tournament))


@for_audience
def qr(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return qr_code(request, tournament.get_absolute_url())


@for_audience
def picture(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    board = read_board(tournament)
    return show(
        request,
        tournament,
        "picture",
        board=board,
        rows=board.rows[:ROWS_IN_A_PICTURE],
        art=picture_of(tournament.setup.game.name),
        as_of=tournament.ended_at or timezone.now(),
        site=urlsplit(public_url(request, "/")).netloc,
        file_name=f"{_file_name(tournament)}.jpg",
    )


@for_audience
def standings_csv(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _csv(
        exports.standings_sheet(read_board(tournament)), f"{_file_name(tournament)}-standings"
    )


@for_audience
def matches_csv(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _csv(exports.matches_sheet(read_board(tournament)), f"{_file_name(tournament)}-matches")


def _screen_frame(tournament: Tournament) -> str:
    page = venues.page(tournament.pk)
    assert isinstance(page, PageWithScreen)
    return page.render_screen()


def _file_name(tournament: Tournament) -> str:
    return f"tournament-{timezone.localtime(tournament.created_at):%Y-%m-%d}"


def _csv(rows: Iterable[list[object]], name: str) -> HttpResponse:
    text = BYTE_ORDER_MARK + csv_text(rows)
    return HttpResponse(text, "text/csv; charset=utf-8", headers=attachment(f"{name}.csv"))
