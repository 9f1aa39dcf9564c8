"""What the history's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.attempts import network_of
from accounts.models import User
from games.models import Table
from games.rules.records import Record
from games.services import history
from games.services.refusals import Forbidden, Refused
from games.views.decorators import address_of, is_htmx

View = Callable[..., HttpResponseBase]


def private(view: View) -> View:
    """Keep a response from caches and search engines, and show a refusal as a page."""

    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            response = view(request, **kwargs)
        except Refused as refusal:
            template = "history/refusal.html" if is_htmx(request) else "refused.html"
            response = render(request, template, {"reason": str(refusal)}, status=refusal.status)
        add_never_cache_headers(response)
        response["X-Robots-Tag"] = "noindex"
        return response

    return answer


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Forbidden(_("Log in to see a table's history."))
    return request.user


def visitor_of(request: HttpRequest) -> object:
    """Whom a rate limit counts."""
    return request.user.pk or network_of(request)


def table_of(request: HttpRequest, code: str) -> Table:
    return history.look_back(code, user_of(request), address_of(request))


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


def record_file(record: Record | dict[str, Any], name: str) -> HttpResponse:
    data = record.as_json() if isinstance(record, Record) else record
    return JsonResponse(data, headers=attachment(f"{data.get('game', 'damaged')}-{name}.json"))
