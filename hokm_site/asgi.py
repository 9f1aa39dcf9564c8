"""Pages, static files and sockets, with the runner beside them."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hokm_site.settings")
_pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from games.consumers.table import TableConsumer  # noqa: E402
from hokm_site import background  # noqa: E402

_router = ProtocolTypeRouter(
    {
        "http": _pages,
        "websocket": URLRouter([re_path(r"^ws/t/(?P<code>[^/]+)/$", TableConsumer.as_asgi())]),
    }
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # Daphne sends no lifespan events, so under a bare `daphne` the first request starts these.
    await background.start()
    await _router(scope, receive, send)
