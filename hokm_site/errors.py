"""The site's error pages. Each names its cause."""

from http import HTTPStatus

from django.conf import settings
from django.core import exceptions
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.middleware import csrf
from django.utils import translation
from django.utils.translation import gettext as _

from common.errors import refuse
from common.text import digits
from hokm_site.server import proxies


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # A wrong host is refused before the middleware that picks the language has run.
    with translation.override(translation.get_language_from_request(request)):
        heading, reason = _("That request could not be read"), _fault_in_request(exception)
        return refuse(request, HTTPStatus.BAD_REQUEST, heading, reason, bare=True)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) or _("Your account is not allowed to open this page.")
    return refuse(request, HTTPStatus.FORBIDDEN, _("Not allowed"), reason)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason == csrf.REASON_NO_CSRF_COOKIE:
        cause = _("Your browser sent no cookie. Allow cookies for this site, then reload the page.")
    elif reason.startswith(("Origin checking", "Referer checking")):
        cause = proxies.explain_wrong_origin()
    else:
        cause = _(
            "The page was out of date, perhaps because you logged in or out since opening it. "
            "Reload it and try again."
        )
    return refuse(request, HTTPStatus.FORBIDDEN, _("Nothing was saved"), cause)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = _("There is nothing at this address. Check that the link was copied whole.")
    return refuse(request, HTTPStatus.NOT_FOUND, _("No such page"), reason)


def server_error(request: HttpRequest) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        heading = _("Something broke on our side")
        reason = _(
            "The server hit a fault, and noted it for the site's admin. "
            "Every move that it accepted is saved. Try again in a moment."
        )
        return refuse(request, HTTPStatus.INTERNAL_SERVER_ERROR, heading, reason, bare=True)


def _fault_in_request(exception: Exception) -> str:
    match exception:
        case exceptions.DisallowedHost():
            return proxies.explain_wrong_host()
        case exceptions.RequestDataTooBig():
            most = digits((settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) // 1024)
            return _("It is too large. The most is %(most)s KiB.") % {"most": most}
        case exceptions.TooManyFieldsSent() | exceptions.TooManyFilesSent():
            return _("It has more fields than any form on this site.")
        case MultiPartParserError():
            return _("The form arrived damaged or cut off. Send it again.")
    return _("It is not in a form that this site understands. Reload the page and try again.")
