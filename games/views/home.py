"""The first page, and the ways from it to a table."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.presenters.faces import FACES
from games.presenters.overview import my_tables
from games.services import access
from games.services.refusals import Refused
from games.views.doors import address_of, user_id_of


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


def _home(request: HttpRequest, typed: str = "", refusal: Refused | None = None) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "welcome.html")
    context = {
        "tables": my_tables(user_id_of(request)),
        "faces": FACES.values(),
        "typed": typed,
        "refusal": refusal,
    }
    return render(request, "home.html", context, status=refusal.status if refusal else None)
