"""What every view of a table shares: the login, the code, and refusals."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeAlias

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from games.presenters import faces
from games.rules.errors import NotHakem, NotYourTurn, RuleError
from games.services import access, receipts
from games.services.refusals import Forbidden, NoSuchTable, Refused

View: TypeAlias = Callable[[HttpRequest, str], HttpResponse]
Answer: TypeAlias = Callable[[HttpRequest, str, int], HttpResponse]
Action: TypeAlias = Callable[[HttpRequest, str, int], str | None]


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def user_id_of(request: HttpRequest) -> int:
    user_id: int | None = request.user.pk
    if user_id is None:
        raise Forbidden(_("You are logged out. Log in, and try again."))
    return user_id


def cleaned(form_type: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    form = form_type(request.POST)
    if not form.is_valid():
        raise Refused(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data


def refuse(
    request: HttpRequest, error: Refused | RuleError, code: str = "", back: str = ""
) -> HttpResponse:
    """Tell the player why: as text for the table to show, or else as a page."""
    if isinstance(error, Refused):
        status, reason = error.status, str(error)
    else:
        not_theirs = isinstance(error, NotHakem | NotYourTurn)
        status = HTTPStatus.FORBIDDEN if not_theirs else HTTPStatus.UNPROCESSABLE_ENTITY
        reason = faces.refusal(error)
    if is_htmx(request):
        response = HttpResponse(reason, "text/plain; charset=utf-8", status)
    else:
        table = {"back": f"/t/{code}/"} if code and not isinstance(error, NoSuchTable) else {}
        way_back = {"back": back, "back_label": _("Go back")} if back else table
        response = render(request, "refused.html", {"reason": reason, **way_back}, status=status)
    if error.code:
        response["Hokm-Error"] = error.code
    return response


def once(request: HttpRequest, action: Callable[[], str | None]) -> str:
    """A repeat has the same `request_key` and fields. Without a key, each request is a new one."""
    if not request.POST.get("request_key"):
        return action() or ""
    fields = sorted(field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken")
    return receipts.once([user_id_of(request), request.path, fields], action)


def table_post(answer: Answer) -> View:
    """A POST to a table. It gets the logged-in user, and never a seat from the request."""

    @require_POST
    @wraps(answer)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        try:
            user_id = user_id_of(request)
            access.check_guess(code, user_id, address_of(request))
            return answer(request, code, user_id)
        except (Refused, RuleError) as error:
            return refuse(request, error, code if code.isdecimal() else "")

    return view


def table_action(action: Action) -> View:
    """A `table_post` that is done once for each key, and may return an address to go to."""

    @table_post
    @wraps(action)
    def view(request: HttpRequest, code: str, user_id: int) -> HttpResponse:
        location = once(request, lambda: action(request, code, user_id))
        if not is_htmx(request):
            return redirect(location or reverse("table", args=[code]))
        # A change reaches this page as it reaches the others: by its socket.
        return HttpResponseClientRedirect(location) if location else saved()

    return view


def saved() -> HttpResponse:
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
