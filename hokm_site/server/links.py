"""Opening a link with whatever a chat app has stuck to its end, such as a bracket or a comma."""

import re
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import Resolver404, resolve

Handler = Callable[[HttpRequest], HttpResponseBase]

# The pages whose links people send to each other. Each address is /KIND/KEY/.
SENT = {
    "table",
    "history:shared",
    "login_link",
    "circles:page",
    "circles:personal_link",
    "tournaments:page",
    "practice:day",
}
# What goes on like a path is a wrong address, and not a link with something stuck to it.
_LINK = re.compile(r"(/[a-z]+/[\w-]++)(?!/[a-z]+/)", re.ASCII)


def trim_links(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_lost = response.status_code == HTTPStatus.NOT_FOUND and not request.resolver_match
        if is_lost and request.method in ("GET", "HEAD") and (link := _LINK.match(request.path)):
            with suppress(Resolver404):
                if resolve(f"{link[1]}/").view_name in SENT:
                    return HttpResponseRedirect(f"{link[1]}/")
        return response

    return middleware
