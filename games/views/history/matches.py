"""A user's matches, one match hand by hand, and their downloads."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common import ratelimits
from games.models import Table
from games.presenters.faces import FACES
from games.presenters.history import matches
from games.presenters.history.career import career_of
from games.presenters.history.export import user_data
from games.presenters.history.profile import profiles_in
from games.presenters.roster import rosters_of_hands
from games.services import history
from games.services.refusals import TooMany
from games.views.history.decorators import attachment, private, record_file, table_of, user_of

MATCHES_A_PAGE = 20


@require_safe
@login_required
@private
def mine(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    career = career_of(user.pk)
    page = Paginator(career.table_ids, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    tables = Table.objects.filter(pk__in=list(page)).order_by("-started_at", "-pk")
    context = {
        "page": page,
        "lines": matches.match_lines(tables, user.pk),
        "profiles": profiles_in(career) if page.number == 1 else [],
        "faces": FACES,
    }
    return render(request, "history/mine.html", context)


@require_safe
@login_required
@private
def match(request: HttpRequest, code: str) -> HttpResponse:
    table = table_of(request, code)
    history.require_unsealed(table)
    (line,) = matches.match_lines([table], user_of(request).pk)
    hands = list(history.finished_hands(table).prefetch_related("moves"))
    context = {
        "table": table,
        "line": line,
        "face": FACES.get(table.game),
        "damaged": history.damaged_hands(table, hands),
        "hands": list(zip(hands, rosters_of_hands(hands), strict=True)),
    }
    return render(request, "history/match.html", context)


@require_safe
@private
def match_record(request: HttpRequest, code: str) -> HttpResponse:
    table = table_of(request, code)
    history.require_unsealed(table)
    # A record is passed around, so its name must not give the table's code away.
    return record_file(history.table_json(table), f"match-{table.created_at:%Y-%m-%d}")


@require_safe
@login_required
@private
def my_data(request: HttpRequest) -> StreamingHttpResponse:
    user = user_of(request)
    if not ratelimits.DATA_DOWNLOADS.spend(user.pk):
        raise TooMany(_("You have downloaded your data many times this hour. Try again later."))
    return StreamingHttpResponse(
        user_data(user), content_type="application/json", headers=attachment("my-data.json")
    )
