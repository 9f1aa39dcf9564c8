"""The floor: a bare Channels application under Daphne, on the site's database settings.

A move commits one row and sends four ready-made frames. There is no login, rule or template.
"""

import argparse
from collections import Counter
from typing import Any

import django
from django.conf import settings

from hokm_site import settings as site

settings.configure(
    # The site's threads share connections, and the floor's one thread keeps its own.
    DATABASES={"default": site.DATABASES["default"] | {"CONN_MAX_AGE": None}},
    CHANNEL_LAYERS=getattr(
        site, "CHANNEL_LAYERS", {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    ),
)
django.setup()

from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.http import AsyncHttpConsumer  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.layers import get_channel_layer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from daphne.server import Server  # noqa: E402
from django.db import connection, models  # noqa: E402
from django.urls import path  # noqa: E402

versions: Counter[str] = Counter()


class Row(models.Model):
    text = models.TextField()

    class Meta:
        app_label = "floor"


class Health(AsyncHttpConsumer):
    channel_layer_alias = None

    async def handle(self, body: bytes) -> None:
        await self.send_response(200, b"ok")


class Move(AsyncHttpConsumer):
    channel_layer_alias = None

    async def handle(self, body: bytes) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        await database_sync_to_async(Row.objects.create)(text=body.decode())
        versions[code] += 1
        await get_channel_layer().group_send(code, {"type": "moved", "version": versions[code]})
        await self.send_response(204, b"")


class Viewer(AsyncWebsocketConsumer):
    padding = ""

    async def connect(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        await self.channel_layer.group_add(code, self.channel_name)
        await self.accept()
        await self.moved({"version": versions[code]})

    async def moved(self, event: dict[str, Any]) -> None:
        start = f'<div data-version="{event["version"]}" data-stage="play" data-move="play AS">'
        await self.send(start + self.padding[len(start) :])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frame-bytes", type=int, required=True)
    parser.add_argument("--port", type=int, required=True)
    arguments = parser.parse_args()
    Viewer.padding = "x" * arguments.frame_bytes
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    pages = [path("t/<code>/move/", Move.as_asgi()), path("healthz", Health.as_asgi())]
    sockets = [path("ws/t/<code>/", Viewer.as_asgi())]
    application = ProtocolTypeRouter({"http": URLRouter(pages), "websocket": URLRouter(sockets)})
    Server(application, [f"tcp:port={arguments.port}:interface=127.0.0.1"]).run()


if __name__ == "__main__":
    main()
