"""The link that everybody opens, and what players do there."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from markupsafe import Markup

from accounts.attempts import network_of
from accounts.forms import GuestForm
from accounts.views.login import enter as log_in
from circles.presenters.members import preview
from common.ratelimits import ENTRANTS
from games.services import venues
from games.services.refusals import TooMany
from games.views.decorators import cleaned, is_htmx, saved, user_id_of
from tournaments import forms
from tournaments.models import Player, Tournament
from tournaments.presenters import words
from tournaments.services import changes, entering
from tournaments.services.editing import audience_of, players_of
from tournaments.views.decorators import action, for_anybody, for_audience, show


@require_safe
@ensure_csrf_cookie
@for_anybody
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user_id = request.user.pk
    if user_id is None or user_id not in audience_of(tournament):
        return _invitation(request, tournament)
    inviter = _inviter(request, tournament)
    own = players_of(tournament).filter(user=user_id).first()
    if inviter and inviter != own and (own is None or own.entry in entering.singles(tournament)):
        return _invitation(request, tournament)
    return show(
        request, tournament, "live", frame=Markup(venues.page(tournament.pk).render(user_id))
    )


@for_audience
def frame(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return HttpResponse(venues.page(tournament.pk).render(user_id_of(request)))


@require_POST
@for_anybody
def enter(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    data = cleaned(forms.EnterForm, request)
    how = {"token": data["partner"], "is_late": data["late"]}
    if request.user.is_authenticated or "display_name" not in request.POST:
        entering.enter(tournament.pk, user_id_of(request), **how)
        return saved() if is_htmx(request) else redirect(tournament)
    form = GuestForm(request.POST)
    if not form.is_valid():
        return _invitation(request, tournament, form)
    if not ENTRANTS.spend(network_of(request)):
        raise TooMany(_("Too many accounts were made from your network. Try again in an hour."))
    name, avatar = form.cleaned_data["display_name"], form.cleaned_data["avatar"]
    guest = entering.enter_by_name(tournament.pk, name, avatar, **how)
    return log_in(request, guest, tournament.get_absolute_url())


@action
def withdraw(request: HttpRequest, tournament: Tournament, user_id: int) -> str | None:
    changes.withdraw(tournament.pk, user_id)
    return None if user_id in audience_of(tournament) else tournament.get_absolute_url()


@action
def invite(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    entering.invite(tournament.pk, user_id, cleaned(forms.PlayerForm, request)["player"])


@action
def split(request: HttpRequest, tournament: Tournament, user_id: int) -> None:
    entering.split(tournament.pk, user_id, cleaned(forms.PlayerForm, request)["player"])


def _inviter(request: HttpRequest, tournament: Tournament) -> Player | None:
    return entering.inviter_by(tournament, (request.POST or request.GET).get("partner", ""))


def _invitation(
    request: HttpRequest, tournament: Tournament, form: GuestForm | None = None
) -> HttpResponse:
    inviter = _inviter(request, tournament)
    context = {
        "name": tournament.name,
        "facts": words.summary(tournament),
        "stage": tournament.stage,
        "path": tournament.get_absolute_url(),
        "next": tournament.get_absolute_url() + (f"?partner={inviter.token}" if inviter else ""),
        "inviter": inviter,
        "may_enter": entering.may_enter(tournament, request.user.pk),
        "preview": preview(tournament.name),
        **({"form": form, "name_field": form["display_name"]} if form else {}),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form else HTTPStatus.OK
    return render(request, "tournaments/invitation.html", context, status=status)
