"""What somebody who is not a member gets of a circle: its name, and a way in."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.attempts import network_of
from accounts.forms import GuestForm
from accounts.views.login import enter
from circles import forms
from circles.models import Circle, Member, Request
from circles.presenters.members import preview
from circles.services import membership, requests
from circles.services.editing import find
from circles.views.decorators import View
from common.ratelimits import GUESTS
from games.services.refusals import Refused, TooMany
from games.views.decorators import cleaned, is_htmx, refuse, saved, user_id_of


def for_anybody(answer: Callable[[HttpRequest, Circle], HttpResponse]) -> View:
    @never_cache
    @wraps(answer)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        back = ""
        try:
            circle = find(code, request.user.pk)
            back = circle.get_absolute_url()
            return answer(request, circle)
        except Refused as refusal:
            return refuse(request, refusal, back=back)

    return view


def invitation(request: HttpRequest, circle: Circle, form: GuestForm | None = None) -> HttpResponse:
    user_id = request.user.pk
    removed = circle.members.filter(user=user_id, status=Member.Status.REMOVED)
    context = {
        "name": circle.name,
        "next": circle.get_absolute_url(),
        "asks_to_join": circle.asks_to_join,
        "preview": preview(circle.name),
        "asked": user_id and Request.objects.open().filter(circle=circle, user=user_id).first(),
        "is_removed": user_id and removed.exists(),
        **({"form": form, "name_field": form["display_name"]} if form else {}),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form else HTTPStatus.OK
    response = render(request, "circles/invitation.html", context, status=status)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_POST
@for_anybody
def join(request: HttpRequest, circle: Circle) -> HttpResponse:
    is_claim = cleaned(forms.JoinForm, request)["claim"]
    if request.user.is_authenticated or "display_name" not in request.POST:
        membership.join(circle, user_id_of(request), is_claim=is_claim)
        return redirect(circle)
    form = GuestForm(request.POST)
    if not form.is_valid():
        return invitation(request, circle, form)
    if not GUESTS.spend(network_of(request)):
        raise TooMany(_("Too many accounts were made from your network. Try again in an hour."))
    name, avatar = form.cleaned_data["display_name"], form.cleaned_data["avatar"]
    guest = membership.join_by_name(circle, name, avatar, is_claim=is_claim)
    return enter(request, guest, circle.get_absolute_url())


@require_POST
@for_anybody
def withdraw(request: HttpRequest, circle: Circle) -> HttpResponse:
    requests.withdraw(circle, user_id_of(request))
    return saved() if is_htmx(request) else redirect(circle)


@require_safe
@never_cache
def waiting(request: HttpRequest, code: str) -> HttpResponse:
    """The waiting page asks this every few seconds, and is loaded again once there is news."""
    asked = Request.objects.waiting().filter(circle__code=code.lower(), user=request.user.pk)
    return saved() if asked.exists() else HttpResponseClientRefresh()
