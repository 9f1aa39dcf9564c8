"""What every view of a tournament shares: the link, who may look, and refusals."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, TypeAlias

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.services.refusals import Forbidden, Refused
from games.views.decorators import is_htmx, once, refuse, saved, user_id_of
from tournaments.models import Tournament
from tournaments.presenters import words
from tournaments.services import rounds
from tournaments.services.editing import audience_of, find, require_organiser

View: TypeAlias = Callable[..., HttpResponseBase]
Answer: TypeAlias = Callable[Concatenate[HttpRequest, Tournament, ...], HttpResponseBase]
Action: TypeAlias = Callable[[HttpRequest, Tournament, int], str | None]


def for_anybody(answer: Answer) -> View:
    @never_cache
    @wraps(answer)
    def view(request: HttpRequest, code: str, **more: Any) -> HttpResponseBase:
        back = ""
        try:
            tournament = find(code)
            back = tournament.get_absolute_url()
            response = answer(request, tournament, **more)
        except Refused as refusal:
            response = refuse(request, refusal, back=back)
        response["X-Robots-Tag"] = "noindex"
        return response

    return view


def require_audience(request: HttpRequest, tournament: Tournament) -> None:
    if user_id_of(request) not in audience_of(tournament):
        raise Forbidden(_("Only the organiser and those who have entered can see that."))


def for_audience(answer: Answer) -> View:
    @require_safe
    @for_anybody
    @wraps(answer)
    def view(request: HttpRequest, tournament: Tournament, /, **more: Any) -> HttpResponseBase:
        if request.user.is_anonymous and request.path.endswith("/") and not is_htmx(request):
            return redirect_to_login(request.get_full_path())
        require_audience(request, tournament)
        return answer(request, tournament, **more)

    return view


def for_organiser(answer: Answer) -> View:
    @for_audience
    @wraps(answer)
    def view(request: HttpRequest, tournament: Tournament, /, **more: Any) -> HttpResponseBase:
        require_organiser(tournament, request.user.pk)
        return answer(request, tournament, **more)

    return view


def action(act: Action) -> View:
    """A POST by the logged-in user. It is done once for each key, and may return where to go."""

    @require_POST
    @for_anybody
    @wraps(act)
    def view(request: HttpRequest, tournament: Tournament) -> HttpResponse:
        user_id = user_id_of(request)
        location = once(request, lambda: act(request, tournament, user_id))
        rounds.run_due(only=tournament.pk)
        if not is_htmx(request):
            return redirect(location or tournament)
        return HttpResponseClientRedirect(location) if location else saved()

    return view


def show(request: HttpRequest, tournament: Tournament, name: str, **context: Any) -> HttpResponse:
    is_organiser = request.user.pk == tournament.organiser_id
    context |= {"tournament": tournament, "said": words, "is_organiser": is_organiser}
    return render(request, f"tournaments/{name}.html", context)
