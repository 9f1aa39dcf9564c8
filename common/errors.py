"""The page that tells a visitor why a request was refused."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def refuse(
    request: HttpRequest, status: HTTPStatus, heading: str, reason: str, *, bare: bool = False
) -> HttpResponse:
    """A page, or for htmx the reason alone. A `bare` page asks nothing of session or database."""
    if request.headers.get("HX-Request"):
        return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8")
    context = {"status": status.value, "heading": heading, "reason": reason}
    page = render_to_string("refused.html", context, None if bare else request)
    return HttpResponse(page, status=status)
