"""The ways in and out: a name alone, signing up, logging in and logging out."""

from copy import copy
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.attempts import limit_logins, network_of, too_many
from accounts.destination import destination, forget_invitation, is_invitation, remember_invitation
from accounts.forms import GuestForm, LoginForm, SignUpForm
from accounts.guests import guest_of, leave_guest
from accounts.models import User
from common.ratelimits import GUESTS, SIGN_UPS, Rate


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@never_cache
@limit_logins
def log_in(request: HttpRequest) -> HttpResponse:
    form = LoginForm(request, posted(request))
    if form.is_valid():
        return enter(request, form.get_user())
    return _form_page(request, "login", form)


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    """A guest who signs up stays the same user, and so keeps their tables and history."""
    guest = guest_of(request)
    if request.user.is_authenticated and not guest:
        status = HTTPStatus.CONFLICT if request.method == "POST" else HTTPStatus.OK
        context = {"next": destination(request)}
        return render(request, "accounts/signed_up.html", context, status=status)
    form = SignUpForm(copy(guest) if guest else User(), posted(request))
    if form.is_valid():
        if not SIGN_UPS.spend(network_of(request)):
            return _too_many_accounts(request, SIGN_UPS)
        if form.claim_username():
            if not guest:
                return enter(request, form.user)
            request.user = form.user
            auth.update_session_auth_hash(request, form.user)
            messages.success(request, _("The account is yours to keep. Log in from any device."))
            return HttpResponseRedirect(destination(request) or "/")
    return _form_page(request, "signup", form)


@never_cache
def enter_as_guest(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return HttpResponseRedirect(destination(request) or "/")
    form = GuestForm(posted(request))
    if not form.is_valid():
        return _form_page(request, "guest", form)
    if not GUESTS.spend(network_of(request)):
        return _too_many_accounts(request, GUESTS)
    typed = form.cleaned_data
    return enter(request, User.objects.create_guest(typed["display_name"], typed["avatar"]))


@never_cache
def log_out(request: HttpRequest) -> HttpResponse:
    """Only a POST logs out. A GET asks first, which is where a guest is warned."""
    if request.user.is_authenticated and request.method != "POST":
        return render(request, "accounts/logout.html")
    onward = destination(request) or "/"
    if request.method == "POST":
        leave_guest(request)
        auth.logout(request)
    return HttpResponseRedirect(onward)


def enter(request: HttpRequest, user: User, onward: str = "") -> HttpResponse:
    onward = onward or destination(request) or "/"
    leave_guest(request, user)
    auth.login(request, user)
    response = HttpResponseRedirect(onward)
    forget_invitation(request, response)
    return response


def greet(request: HttpRequest, **context: object) -> HttpResponse:
    """The ways in, at the address that they lead back to. `invitation` is the page's heading."""
    return _form_page(request, "login", LoginForm(request), {"next": request.path, **context})


def _form_page(
    request: HttpRequest, name: str, form: forms.Form, more: dict[str, Any] | None = None
) -> HttpResponse:
    more = more or {}
    onward = more.get("next") or destination(request)
    context = more | {
        "form": form,
        "next": onward,
        "invited": is_invitation(onward),
        "guest": guest_of(request),
    }
    response = render(request, f"accounts/{name}.html", context)
    if request.user.is_anonymous and is_invitation(onward):
        remember_invitation(response, onward)
    return response


def _too_many_accounts(request: HttpRequest, rate: Rate) -> HttpResponse:
    reason = _("Too many accounts were made from your network. Try again in an hour.")
    return too_many(request, rate, reason)
