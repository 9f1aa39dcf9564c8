"""What every view of a circle shares: the link, the membership, and refusals."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, TypeAlias

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from circles.models import Member
from circles.services.editing import find, require_member
from games.services.refusals import Refused
from games.views.decorators import is_htmx, once, refuse, saved, user_id_of

View: TypeAlias = Callable[..., HttpResponseBase]
Answer: TypeAlias = Callable[Concatenate[HttpRequest, Member, ...], HttpResponseBase]
Action: TypeAlias = Callable[Concatenate[HttpRequest, Member, ...], str | None]


def for_members(answer: Answer) -> View:
    """The view gets the logged-in user's place in the circle, and never one from the request."""

    @never_cache
    @wraps(answer)
    def view(request: HttpRequest, code: str, **more: Any) -> HttpResponseBase:
        is_page = request.method != "POST" and request.path.endswith("/") and not is_htmx(request)
        if is_page and request.user.is_anonymous:
            return redirect_to_login(request.get_full_path())
        back = ""
        try:
            user_id = user_id_of(request)
            circle = find(code, user_id)
            back = circle.get_absolute_url()
            return answer(request, require_member(circle.pk, user_id), **more)
        except Refused as refusal:
            return refuse(request, refusal, back=back)

    return view


def member_action(action: Action) -> View:
    """A POST that is done once for each key, and may return an address to go to."""

    @require_POST
    @for_members
    @wraps(action)
    def view(request: HttpRequest, member: Member, /, **more: Any) -> HttpResponse:
        location = once(request, lambda: action(request, member, **more))
        if not is_htmx(request):
            return redirect(location or member.circle)
        return HttpResponseClientRedirect(location) if location else saved()

    return view
