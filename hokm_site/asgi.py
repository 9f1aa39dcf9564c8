"""Pages, static files and sockets, with the runner beside them."""

import os
import re

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hokm_site.settings")
django.setup(set_prefix=False)

from games.consumers.table import TableConsumer  # noqa: E402
from games.consumers.venue import VenueConsumer  # noqa: E402
from hokm_site import background  # noqa: E402
from hokm_site.server.pages import Message, Pages, Receive, Send  # noqa: E402
from hokm_site.server.proxies import see_through_proxies  # noqa: E402

_TABLE_SOCKET = re.compile(r"/ws/t/([^/]+)/")
_VENUE_SOCKET = re.compile(r"/ws/v/([1-9][0-9]{0,17})/")
_pages = Pages()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    # Daphne sends no lifespan events, so under a bare `daphne` the first request starts these.
    background.start()
    see_through_proxies(scope)
    if scope["type"] == "http":
        await _pages(scope, receive, send)
    elif scope["type"] != "websocket":
        raise ValueError(f"Hokm serves pages and sockets, not {scope['type']}.")
    elif address := _TABLE_SOCKET.fullmatch(scope["path"]):
        await TableConsumer(background.hub, address[1])(scope, receive, send)
    elif address := _VENUE_SOCKET.fullmatch(scope["path"]):
        await VenueConsumer(background.hub, int(address[1]))(scope, receive, send)
    else:
        await receive()
        await send({"type": "websocket.close"})
