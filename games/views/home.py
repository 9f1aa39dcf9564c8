"""The first page, and the ways from it to a table."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.bots.levels import DEFAULT_LEVEL
from games.models import QuickPlay
from games.presenters.home import SECTIONS
from games.presenters.overview import my_tables
from games.presenters.quick import quick_games
from games.services import access, quick, tables
from games.services.refusals import Refused
from games.views.decorators import address_of, user_id_of


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home(request)


@require_safe
@login_required
def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    try:
        found = access.find(access.code_in(typed), user_id_of(request), address_of(request))
    except Refused as refusal:
        return _home(request, typed, refusal)
    return redirect(found.table)


@require_POST
@login_required
def close_solo_tables(request: HttpRequest) -> HttpResponse:
    tables.close_solo(user_id_of(request), " ".join(request.POST.getlist("code")).split())
    return redirect("home")


def _home(request: HttpRequest, typed: str = "", refusal: Refused | None = None) -> HttpResponse:
    sections = [read(request.user.pk) for read in SECTIONS]
    if not request.user.is_authenticated:
        return render(request, "welcome.html", {"sections": sections})
    mine = my_tables(user_id_of(request))
    choices = quick.last_choices(user_id_of(request)) or QuickPlay(bot_level=DEFAULT_LEVEL)
    context = {
        "sections": sections,
        "tables": [table for table in mine if not table.is_against_bots],
        "solo_tables": [table for table in mine if table.is_against_bots],
        "choices": choices,
        "quick_games": quick_games(choices),
        "typed": typed,
        "refusal": refusal,
    }
    return render(request, "home.html", context, status=refusal.status if refusal else None)
