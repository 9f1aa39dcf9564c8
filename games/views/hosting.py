"""Choosing a game and its house rules."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.forms import SetupForm
from games.presenters.faces import FACES
from games.services import access, quick, tables
from games.services.permissions import require_host, require_lobby
from games.services.refusals import Refused
from games.services.tables import Setup
from games.views.decorators import address_of, is_htmx, once, refuse, user_id_of

TIMERS = (0, 15, 30, 60, 120, 300)


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    def open_table(setup: Setup) -> str:
        return tables.host_table(user_id_of(request), setup).get_absolute_url()

    return choose_setup(request, open_table)


@require_POST
@login_required
def quick_table(request: HttpRequest) -> HttpResponse:
    def play_at_once(setup: Setup) -> str:
        return quick.play(user_id_of(request), setup).get_absolute_url()

    return choose_setup(request, play_at_once, read=SetupForm.of_quick_play)


@login_required
def change_table(request: HttpRequest, code: str) -> HttpResponse:
    user_id = user_id_of(request)
    try:
        snapshot = access.find(code, user_id, address_of(request))
        require_host(snapshot, user_id)
        require_lobby(snapshot)
    except Refused as refusal:
        return refuse(request, refusal, code if code.isdecimal() else "")

    def change(setup: Setup) -> str:
        tables.change_setup(code, user_id, setup)
        return snapshot.table.get_absolute_url()

    return choose_setup(request, change, Setup.of(snapshot.table))


def choose_setup(
    request: HttpRequest,
    save: Callable[[Setup], str],
    present: Setup | None = None,
    read: Callable[[Mapping[str, Any]], SetupForm] = SetupForm,
    template: str = "setup.html",
    **more: object,
) -> HttpResponse:
    """The form of a game and its rules. `save` returns the address to go to."""
    status = HTTPStatus.OK
    if request.method != "POST":
        given = request.GET.dict()
        form = SetupForm.showing(present, given) if present else SetupForm.fresh(given)
    else:
        form, status = read(request.POST), HTTPStatus.UNPROCESSABLE_ENTITY
        if form.is_valid():
            try:
                return redirect(once(request, lambda: save(form.setup)))
            except Refused as refusal:
                form.add_error(None, list(refusal.args))
                status = refusal.status
    context = more | {
        "form": form,
        "faces": FACES.values(),
        "timers": sorted({*TIMERS, form.shown("turn_seconds", otherwise=0)}),
        "is_new": present is None,
    }
    # A page that was opened before an upgrade fetches each game's part of the form.
    is_part = is_htmx(request) and request.method == "GET"
    return render(request, "setup_rules.html" if is_part else template, context, status=status)
