"""My account: its name, email and password, and its end."""

from copy import copy
from functools import wraps
from http import HTTPStatus
from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.attempts import View, limit_guesses
from accounts.destination import destination
from accounts.forms import (
    EmailForm,
    NameForm,
    OwnerForm,
    PasswordChangeForm,
    UsernameChangeForm,
)
from accounts.models import User
from accounts.staff import is_last_superuser, keeping_a_superuser
from accounts.views.login import posted


def _me(request: HttpRequest) -> User:
    return cast(User, request.user)


def _asks_password(view: View) -> View:
    return never_cache(login_required(limit_guesses(view, lambda request: _me(request).username)))


def _not_for_guests(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return redirect("signup") if _me(request).is_guest else view(request)

    return guarded


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    me = _me(request)
    form = NameForm(posted(request), initial={"display_name": me.name})
    if not form.is_valid():
        return render(request, "accounts/account.html", {"form": form})
    me.display_name = form.cleaned_data["display_name"]
    me.avatar = form.cleaned_data["avatar"] or me.avatar
    me.save(update_fields=["display_name", "avatar"])
    if onward := destination(request):
        return HttpResponseRedirect(onward)
    messages.success(request, _("Your name and picture are saved."))
    return redirect("account")


@_asks_password
@_not_for_guests
def change_username(request: HttpRequest) -> HttpResponse:
    me = _me(request)
    initial = {} if me.has_generated_username else {"username": me.username}
    form = UsernameChangeForm(copy(me), posted(request), initial=initial)
    if not (form.is_valid() and form.claim_username()):
        return render(request, "accounts/username.html", {"form": form})
    messages.success(request, _("Your username is saved. Log in with it from now on."))
    return redirect("account")


@_asks_password
@_not_for_guests
def change_email(request: HttpRequest) -> HttpResponse:
    me = _me(request)
    form = EmailForm(me, posted(request), initial={"email": me.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    me.email = form.cleaned_data["email"]
    me.save(update_fields=["email"])
    messages.success(
        request, _("Your email is saved.") if me.email else _("Your email is removed.")
    )
    return redirect("account")


@_asks_password
@_not_for_guests
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(_me(request), posted(request))
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    auth.update_session_auth_hash(request, form.save())
    messages.success(request, _("Your password is changed, and your other devices are logged out."))
    return redirect("account")


@_asks_password
def delete_account(request: HttpRequest) -> HttpResponse:
    if is_last_superuser(_me(request)):
        status = HTTPStatus.FORBIDDEN if request.method == "POST" else HTTPStatus.OK
        return render(request, "accounts/last_superuser.html", status=status)
    form = OwnerForm(_me(request), posted(request))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    with keeping_a_superuser(form.user):
        form.user.delete()
    auth.logout(request)
    messages.success(request, _("Your account is deleted. Thank you for playing."))
    return redirect("/")
