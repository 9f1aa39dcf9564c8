"""What every response carries, and what is refused before any view runs."""

import sys
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.signals import got_request_exception
from django.db import DataError
from django.db import Error as DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.translation import gettext as _

from common.errors import refuse
from common.links import names_this_machine
from hokm_site.server.bodies import RECORD_UPLOAD, largest_body

Handler = Callable[[HttpRequest], HttpResponseBase]
Wording = Callable[[HttpRequest], str]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_DATABASE_ERROR = "hokm.database_error"


def add_policies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # By this, a page tells the site's own answer from a gateway's.
        response["Hokm-Site"] = "1"
        if _is_part_of_a_page(request, response):
            del response["Cross-Origin-Opener-Policy"], response["Referrer-Policy"]
        # Django's debug pages have their styles and scripts inline.
        elif not (settings.DEBUG and response.status_code >= HTTPStatus.BAD_REQUEST):
            response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def _is_part_of_a_page(request: HttpRequest, response: HttpResponseBase) -> bool:
    """Policies bind documents. On a table's forty scripts they would only weigh 9 KB."""
    kind = response.get("Content-Type", "")
    is_static = request.path.startswith(settings.STATIC_URL)
    return is_static and kind.startswith(("text/css", "text/javascript", "font/"))


def admit_the_hosts_browser(get_response: Handler) -> Handler:
    """Keeps http://127.0.0.1 working on a site whose public address is HTTPS.

    Such a request looks just like one from a tunnel that rewrites `Host` and adds no header, which
    a redirect would send in circles. So it counts as secure, and is given what plain HTTP needs.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_forwarded = any(f"X-Forwarded-{name}" in request.headers for name in ("For", "Proto"))
        if is_forwarded or not request.is_secure() or not names_this_machine(request):
            return get_response(request)
        host = request.headers["Host"]
        if request.headers.get("Origin") in (None, f"http://{host}"):
            request.META["HTTP_ORIGIN"] = f"https://{host}"
        response = get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = False
        return response

    return middleware


def refuse_unservable(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if int(request.META.get("CONTENT_LENGTH") or 0) > largest_body(request.path):
            return _refusal(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _too_large)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _refusal(request, HTTPStatus.BAD_REQUEST, _unreadable)
        response = get_response(request)
        error = request.META.get(_DATABASE_ERROR)
        if error is None or settings.DEBUG:
            return response
        if issubclass(error, DataError):
            return _refusal(request, HTTPStatus.BAD_REQUEST, _unreadable)
        response = _refusal(request, HTTPStatus.SERVICE_UNAVAILABLE, _database_away)
        response["Retry-After"] = "2"
        return response

    return middleware


@receiver(got_request_exception)
def note_database_error(request: HttpRequest, **kwargs: Any) -> None:
    # Unlike `process_exception`, this also hears of what fails in other middleware.
    if isinstance(error := sys.exception(), DatabaseError):
        request.META[_DATABASE_ERROR] = type(error)


def _refusal(request: HttpRequest, status: HTTPStatus, why: Wording) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        return refuse(request, status, _("That did not go through"), why(request), bare=True)


def _too_large(request: HttpRequest) -> str:
    if request.path == RECORD_UPLOAD:
        return _("That file is too large. A record has at most 1 MiB.")
    return _("That request is too large. It may have at most 64 KiB.")


def _unreadable(request: HttpRequest) -> str:
    return _("That request holds a character or a number that the site cannot store.")


def _database_away(request: HttpRequest) -> str:
    return _("The site’s database is not answering or saving just now. Try again in a moment.")
