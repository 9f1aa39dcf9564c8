"""The rate limits on getting in. Each is asked before a password is hashed."""

import hashlib
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from common.errors import refuse
from common.ratelimits import FAILED_LOGINS_BY_ADDRESS, FAILED_LOGINS_BY_NAME, Rate, counted_as
from common.text import fold

View = Callable[[HttpRequest], HttpResponse]


def network_of(request: HttpRequest) -> str:
    return counted_as(request.META.get("REMOTE_ADDR", ""))


def digest(name: str) -> str:
    """A counter's key stays short, however much was typed."""
    return hashlib.sha256(fold(name).encode()).hexdigest()


def too_many(request: HttpRequest, rate: Rate, reason: str) -> HttpResponse:
    response = refuse(request, HTTPStatus.TOO_MANY_REQUESTS, _("Too many tries"), reason)
    response["Retry-After"] = rate.allowance.get_expiry()
    return response


def limit_guesses(view: View, username_of: Callable[[HttpRequest], str]) -> View:
    """Guard a view that checks a password, and redirects when it was right.

    A username is counted together with the network, so a stranger elsewhere locks nobody out.
    """

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return view(request)
        network = network_of(request)
        guesser = f"{network} {digest(username_of(request))}"
        # Counted first and forgiven after, so that guesses sent all at once are counted too.
        if FAILED_LOGINS_BY_ADDRESS.is_spent(network) or not FAILED_LOGINS_BY_NAME.spend(guesser):
            reason = _("Too many wrong passwords came from your network. Try again in 10 minutes.")
            return too_many(request, FAILED_LOGINS_BY_NAME, reason)
        response = view(request)
        if isinstance(response, HttpResponseRedirect):
            FAILED_LOGINS_BY_NAME.forget(guesser)
        else:
            FAILED_LOGINS_BY_ADDRESS.spend(network)
        return response

    return guarded


def limit_logins(view: View) -> View:
    return limit_guesses(view, lambda request: request.POST.get("username", ""))
