"""What every view of a table shares: the login, the code, and refusals."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeAlias

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.presenters import words
from games.rules.errors import NotHakem, NotYourTurn, RuleError
from games.services import access
from games.services.refusals import Forbidden, NoSuchTable, Refused
from hokm_site import logins

Action: TypeAlias = Callable[[HttpRequest, str, int], HttpResponse | None]


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def user_id_of(request: HttpRequest) -> int:
    user_id = logins.user_id(request)
    if user_id is None:
        raise Forbidden(_("You are logged out. Log in, and try again."))
    return user_id


def cleaned(form_type: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    form = form_type(request.POST)
    if not form.is_valid():
        raise Refused(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data


def refuse(request: HttpRequest, error: Refused | RuleError, code: str = "") -> HttpResponse:
    """Tell the player why: as text for the table to show, or else as a page."""
    if isinstance(error, Refused):
        status, reason, headers = error.status, str(error), {}
    else:
        not_theirs = isinstance(error, NotHakem | NotYourTurn)
        status = HTTPStatus.FORBIDDEN if not_theirs else HTTPStatus.UNPROCESSABLE_ENTITY
        reason, headers = words.refusal(error), {"Hokm-Error": error.code}
    if is_htmx(request):
        response = HttpResponse(reason, "text/plain; charset=utf-8", status)
    else:
        back = {"back": f"/t/{code}/"} if code and not isinstance(error, NoSuchTable) else {}
        response = render(request, "refused.html", {"reason": reason, **back}, status=status)
    for name, value in headers.items():
        response[name] = value
    return response


def table_action(action: Action) -> Callable[[HttpRequest, str], HttpResponse]:
    """A POST to a table. The action gets the logged-in user, and never a seat from the request."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        try:
            user_id = user_id_of(request)
            access.check_guess(code, user_id, address_of(request))
            response = action(request, code, user_id)
        except (Refused, RuleError) as error:
            return refuse(request, error, code if code.isdecimal() else "")
        if response is not None:
            return response
        # The change reaches this page as it reaches the others: by its socket.
        return saved() if is_htmx(request) else redirect("table", code)

    return view


def saved() -> HttpResponse:
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
