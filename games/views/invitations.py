"""What somebody who is not logged in, or a chat app that wants a preview, gets of a table."""

from collections.abc import Callable
from functools import partial

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from accounts.views.login import greet
from common.languages import has_own_language, in_language
from games.models import Table
from games.presenters import previews
from games.services import access
from games.services.refusals import Refused
from games.views.decorators import address_of


def invite(request: HttpRequest, code: str) -> HttpResponse:
    try:
        table = access.find(code, None, address_of(request)).table
    except Refused:
        return redirect_to_login(request.get_full_path())
    response = as_the_host_speaks(request, table, partial(_greeting, request, table))
    response["X-Robots-Tag"] = "noindex"
    return response


def as_the_host_speaks(
    request: HttpRequest, table: Table, show: Callable[[], HttpResponse]
) -> HttpResponse:
    """A visitor with no language of their own here gets the host's."""
    has_chosen = request.user.is_authenticated and "language" in request.user.preferences
    if has_chosen or has_own_language(request):
        return show()
    language = previews.hosts_language(table)
    return show() if language == get_language() else in_language(request, language, show)


def _greeting(request: HttpRequest, table: Table) -> HttpResponse:
    return greet(
        request, invitation=previews.invitation(table), preview=previews.table_preview(table)
    )
