"""Reading a season's standings, and ending the season."""

from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from circles import ratings
from circles.models import Member
from circles.models.circles import LONGEST_NAME
from circles.presenters.season import SeasonPage, read_season, season_name
from circles.season_forms import EndForm, ScopeForm
from circles.services import seasons
from circles.standings import MOST_NEEDED_FOR_A_PLACE
from circles.views.decorators import for_members, member_action
from common.links import public_url
from common.spreadsheets import BYTE_ORDER_MARK, csv_text
from games.presenters.faces import FACES
from games.presenters.previews import picture_of
from games.services.refusals import Refused
from games.views.decorators import cleaned

PAIRS_AT_FIRST = 8
PEOPLE_IN_A_PICTURE = 12
AnyForm = TypeVar("AnyForm", bound=Form)


def valid(form: AnyForm) -> AnyForm:
    if not form.is_valid():
        raise Refused(" ".join(str(errors[0]) for errors in form.errors.values()))
    return form


def asked_for(request: HttpRequest, member: Member) -> SeasonPage:
    asked = valid(ScopeForm(request.GET.dict() | request.POST.dict())).cleaned_data
    return read_season(member, asked["game"] and asked["game"].name, asked["season"])


def show(
    request: HttpRequest, season: SeasonPage, name: str, status: int = 200, **more: Any
) -> HttpResponse:
    context = {"circle": season.circle, "me": season.me, "season": season, **more}
    return render(request, f"circles/season/{name}.html", context, status=status)


@require_safe
@for_members
def standings(request: HttpRequest, member: Member) -> HttpResponse:
    season = asked_for(request, member)
    pairs = season.pairs if request.GET.get("pairs") == "all" else season.pairs[:PAIRS_AT_FIRST]
    needed = MOST_NEEDED_FOR_A_PLACE
    return show(request, season, "standings", pairs=pairs, ratings=ratings, most_needed=needed)


@require_safe
@for_members
def record(request: HttpRequest, member: Member, **ids: int) -> HttpResponse:
    season = asked_for(request, member)
    return show(request, season, "record", row=season.row_of(tuple(sorted(ids.values()))))


@require_safe
@for_members
def as_json(request: HttpRequest, member: Member) -> HttpResponse:
    return JsonResponse(asked_for(request, member).as_json())


@require_safe
@for_members
def as_csv(request: HttpRequest, member: Member) -> HttpResponse:
    season = asked_for(request, member)
    headers = {"Content-Disposition": f'attachment; filename="{_file_name(season)}.csv"'}
    text = BYTE_ORDER_MARK + csv_text(season.as_sheet())
    return HttpResponse(text, "text/csv; charset=utf-8", headers=headers)


@require_safe
@for_members
def picture(request: HttpRequest, member: Member) -> HttpResponse:
    season = asked_for(request, member)
    return show(
        request,
        season,
        "picture",
        rows=season.people[:PEOPLE_IN_A_PICTURE],
        art=picture_of(season.scope.game),
        as_of=season.past.ended_at if season.past else timezone.now(),
        site=urlsplit(public_url(request, "/")).netloc,
        file_name=f"{_file_name(season)}.jpg",
    )


def _file_name(season: SeasonPage) -> str:
    return f"{season.scope.game}-season-{season.scope.season}"


@require_safe
@for_members
def honours(request: HttpRequest, member: Member) -> HttpResponse:
    season = read_season(member)
    counted = member.circle.matches.filter(season=season.scope.season, is_struck=False)
    return show(
        request,
        season,
        "honours",
        past=member.circle.past_seasons.order_by("-number").prefetch_related("honours"),
        may_end=member.is_keeper and counted.exists(),
        season_name=season_name,
        faces=FACES,
        longest_name=LONGEST_NAME,
    )


@member_action
def end_season(request: HttpRequest, member: Member) -> str:
    data = cleaned(EndForm, request)
    seasons.end(member, data["season"], data["name"])
    return reverse("circles:honours", args=[member.circle.code])
