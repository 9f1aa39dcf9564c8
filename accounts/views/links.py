"""Carrying a login to another browser, by a link or its QR code."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, cast

import segno
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import links
from accounts.attempts import too_many
from accounts.destination import destination, is_invitation
from accounts.guests import count_browser, offer_to_bring_guest
from accounts.models import User
from accounts.views.login import enter
from common.links import public_url
from common.ratelimits import LOGIN_LINKS


def secret_address(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Keep a page's address out of caches, search engines and the Referer header."""

    @never_cache
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        # With `no-referrer` a form would be sent with no origin, which the CSRF check refuses.
        response["Referrer-Policy"] = "strict-origin"
        response["X-Robots-Tag"] = "noindex"
        return response

    return answer


def qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="#fff")


@never_cache
@login_required
def make_link(request: HttpRequest) -> HttpResponse:
    user, onward = cast(User, request.user), destination(request)
    context = {"next": onward, "is_from_table": is_invitation(onward), "link": ""}
    if request.method == "POST":
        if not LOGIN_LINKS.spend(user.pk):
            reason = _("You have made too many login links. Use the last one, or try in an hour.")
            return too_many(request, LOGIN_LINKS, reason)
        link = public_url(request, reverse("login_link", args=[links.make_link(user, onward)]))
        context |= {"link": link, "qr": qr_code(link)}
    return render(request, "accounts/link.html", context)


@secret_address
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find_link(token)
    if link is None:
        return _dead_link(request, HTTPStatus.NOT_FOUND)
    if links.is_good(link):
        return offer_login(request, link.user, link.destination, lambda: links.spend(link))
    if request.user == link.user and link.is_used:
        # A second tap, or the Back button.
        return HttpResponseRedirect(link.destination or "/")
    return _dead_link(request, HTTPStatus.CONFLICT)


def offer_login(
    request: HttpRequest,
    user: User,
    onward: str,
    spend: Callable[[], bool] = lambda: True,
    note: str = "",
) -> HttpResponse:
    """For any link that proves who its holder is: a GET asks, and a POST logs this browser in.

    `spend` is called just before that, and returns False if the link can no longer be used.
    """
    is_in = request.user == user
    if request.method != "POST":
        form = forms.Form()
        offer_to_bring_guest(request, form)
        context = {"owner": user, "is_in": is_in, "form": form, "next": onward, "note": note}
        return render(request, "accounts/link_login.html", context)
    if is_in:
        return HttpResponseRedirect(onward or "/")
    if not spend():
        return _dead_link(request, HTTPStatus.CONFLICT)
    count_browser(user)
    response = enter(request, user, onward)
    if not is_invitation(response["Location"]):
        messages.success(request, _("You are logged in on this browser too."))
    return response


def _dead_link(request: HttpRequest, status: HTTPStatus) -> HttpResponse:
    return render(request, "accounts/link_dead.html", status=status)
