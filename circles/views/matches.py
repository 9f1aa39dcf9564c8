"""The list of a season's matches, and a keeper's corrections to it."""

from datetime import timedelta
from http import HTTPStatus

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from circles.models import Match, Member
from circles.presenters.matches import latest_first, sides_of
from circles.presenters.season import SeasonPage
from circles.season_forms import MOST_DAYS_AGO, VISITOR, EntryForm, SizeForm, StrikeForm
from circles.services import matches
from circles.services.editing import require_keeper
from circles.services.summaries import Scope
from circles.views.decorators import for_members, member_action
from circles.views.standings import asked_for, show, valid
from common.text import fold
from games.presenters.faces import FACES
from games.rules.registry import GAMES
from games.views.decorators import cleaned, once

MATCHES_A_PAGE = 20
# The next match of one sitting is likely to have the same players.
SAME_SITTING = timedelta(hours=6)


@require_safe
@for_members
def listed(request: HttpRequest, member: Member) -> HttpResponse:
    season = asked_for(request, member)
    rows = latest_first(season.scope.matches).prefetch_related("corrections", "result__table")
    page = Paginator(rows, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    return show(request, season, "matches", page=page, sides_of=sides_of)


@member_action
def strike(request: HttpRequest, member: Member, match_id: int) -> str:
    is_struck = cleaned(StrikeForm, request)["struck"]
    return _place_in_list(member, matches.strike(member, match_id, is_struck))


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def enter(request: HttpRequest, member: Member) -> HttpResponse:
    require_keeper(member)
    season, is_posted = asked_for(request, member), request.method == "POST"
    game, asked = GAMES[season.scope.game], request.GET.dict() | request.POST.dict()
    usual = dict(reversed(season.saved)).get(game.name)
    players = valid(SizeForm(asked, game, usual)).cleaned_data["players"]
    ids = Member.objects.current().filter(circle=member.circle).values_list("pk", flat=True)
    members = sorted(ids, key=lambda member_id: fold(season.names[member_id].name))
    form = EntryForm(request.POST if is_posted else None, game, players, members)
    if form.is_valid():
        entry = form.entry
        return redirect(once(request, lambda: _place_in_list(member, matches.enter(member, entry))))
    now = timezone.now()
    return show(
        request,
        season,
        "enter",
        HTTPStatus.UNPROCESSABLE_ENTITY if is_posted else HTTPStatus.OK,
        form=form,
        typed=request.POST.dict() if is_posted else _last_players(season, players),
        members=members,
        visitor=VISITOR,
        faces=FACES.values(),
        days=[now - timedelta(days=ago) for ago in range(MOST_DAYS_AGO + 1)],
    )


def _last_players(season: SeasonPage, players: int) -> dict[str, str]:
    lately = timezone.now() - SAME_SITTING
    entered = season.scope.matches.filter(result=None, corrections__made_at__gt=lately).last()
    seats = dict(entered.players.values_list("seat", "member")) if entered else {}
    if len(seats) != players:
        return {}
    return {f"player_{seat}": str(member_id or VISITOR) for seat, member_id in seats.items()}


def _place_in_list(member: Member, match: Match) -> str:
    later = Q(played_at__gt=match.played_at) | Q(played_at=match.played_at, pk__gt=match.pk)
    page = Scope.of(match).matches.filter(later).count() // MATCHES_A_PAGE + 1
    path = reverse("circles:matches", args=[member.circle.code])
    return f"{path}?game={match.game}&page={page}#match-{match.pk}"
