"""Where somebody goes once they are in."""

import re
from datetime import timedelta
from urllib.parse import quote, unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme

_TABLE = re.compile(r"/t/[^/]+/")
_REMEMBERED = "invitation"
_LONGEST = 2000


def destination(request: HttpRequest) -> str:
    """The path on this site that `next` names, else the invitation opened earlier, else nothing."""
    remembered = "" if request.user.is_authenticated else request.COOKIES.get(_REMEMBERED, "")
    for path in (request.POST.get("next", ""), request.GET.get("next", ""), unquote(remembered)):
        is_path = path.startswith("/") and len(path) <= _LONGEST
        if is_path and url_has_allowed_host_and_scheme(path, allowed_hosts=None):
            return path
    return ""


def is_invitation(path: str) -> bool:
    return bool(_TABLE.match(path))


def remember_invitation(response: HttpResponse, path: str) -> None:
    """A visitor may wander off to read the rules, and still land at the table.

    It is a cookie and not a session, so that a chat app's fetch stores nothing.
    """
    response.set_cookie(
        _REMEMBERED,
        quote(path, safe=""),
        max_age=timedelta(days=1),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget_invitation(request: HttpRequest, response: HttpResponse) -> None:
    if _REMEMBERED in request.COOKIES:
        response.delete_cookie(_REMEMBERED, samesite="Lax")
