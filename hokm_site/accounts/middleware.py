"""Keeping a login for as long as it is used."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponseBase]


def keep_login(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.method == "GET" and request.session.accessed and request.user.is_authenticated:
            today = timezone.now().date().isoformat()
            # A changed session is saved, and sent with a new expiry.
            if request.session.get("renewed_on") != today:
                request.session["renewed_on"] = today
        return response

    return middleware
