"""Where somebody goes once they are in."""

import re
from datetime import timedelta
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

_TABLE = re.compile(r"/t/[^/]+/")
_REMEMBERED = "invitation"
_LONGEST = 2000


def destination(request: HttpRequest) -> str:
    """The path on this site that `next` names, else the invitation opened earlier, else nothing."""
    for path in (request.POST.get("next", ""), request.GET.get("next", "")):
        is_path = path.startswith("/") and len(path) <= _LONGEST
        if is_path and url_has_allowed_host_and_scheme(path, allowed_hosts=None):
            return path
    return str(request.session.get(_REMEMBERED, ""))


def is_invitation(path: str) -> bool:
    return bool(_TABLE.match(path))


def remember_invitation(request: HttpRequest) -> None:
    """A visitor may wander off to read the rules, and still land at the table."""
    # A disabled account's session keeps its length, so that its owner can still be told.
    if SESSION_KEY not in request.session and is_invitation(path := destination(request)):
        request.session[_REMEMBERED] = path
        request.session.set_expiry(timedelta(days=1))


@receiver(user_logged_in)
def forget_invitation(request: HttpRequest, **kwargs: Any) -> None:
    request.session.pop(_REMEMBERED, None)
    request.session.set_expiry(None)
