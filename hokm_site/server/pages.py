"""Pages are served by Django's WSGI handler, on threads that reuse their database connections.

Django's ASGI handler would start a thread, and so open a connection, for every request, and it
reads a streamed response whole before it sends any.
"""

import asyncio
import io
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, nullcontext
from functools import cache
from http import HTTPStatus
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import override

from common import metrics, priority
from common.threads import release_connection
from hokm_site.server import queues
from hokm_site.server.bodies import largest_body

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# A download keeps its thread for as long as its client takes to read it.
MOST_DOWNLOADS = 4
CHUNK_BYTES = 64 * 1024
# A slow stream, such as the audit's progress, is sent as it comes.
LONGEST_HOLD_SECONDS = 0.2
_HEADERS = {
    "Content-Type": "text/plain; charset=utf-8",
    "Cache-Control": "no-store",
    "Hokm-Site": "1",
    "Retry-After": "2",
}
_downloads = threading.Semaphore(MOST_DOWNLOADS)


class Pages:
    """Hands each request to Django when its turn comes."""

    def __init__(self) -> None:
        handler: Any = _Handler()
        self._django: Any = WSGIMiddleware(handler, queues.AT_ONCE + MOST_DOWNLOADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        arrived_at = time.monotonic()
        body = await _read_body(receive, largest_body(scope["path"]))
        if body is None:
            return
        if scope["path"] == "/alive":
            await _answer_at_once(send, HTTPStatus.NO_CONTENT, "alive", arrived_at)
            return
        hang_up = asyncio.ensure_future(receive())
        # Daphne takes a root path from a header that any client can send.
        scope = scope | {"root_path": "", "body": body, "arrived": arrived_at, "hang_up": hang_up}
        try:
            async with AsyncExitStack() as turn:
                await turn.enter_async_context(queues.turn(scope["method"], scope["path"], hang_up))

                async def end_turn_and_send(message: Message) -> None:
                    # The view has returned, and a slow reader must not keep others waiting.
                    await turn.aclose()
                    await send(message)

                await self._django(scope, receive, end_turn_and_send)
        except queues.Busy:
            await _answer_at_once(send, HTTPStatus.SERVICE_UNAVAILABLE, "busy", arrived_at)
        finally:
            hang_up.cancel()


class _Handler(WSGIHandler):
    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        body = environ["asgi.scope"]["body"]
        environ = {"CONTENT_LENGTH": str(len(body))} | environ | {"wsgi.input": io.BytesIO(body)}
        # Django fails on a strange charset before it can answer 400, and the site is all UTF-8.
        kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
        boundary = [part for part in parameters if part.strip().lower().startswith("boundary=")]
        environ["CONTENT_TYPE"] = ";".join([kind, *boundary])
        return super().__call__(environ, start_response)

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        scope = request.META["asgi.scope"]
        is_move = queues.queue_of(request.path) is queues.moves
        with nullcontext() if is_move else priority.giving_way():
            response = super().get_response(request)
        if isinstance(response, StreamingHttpResponse):
            if _downloads.acquire(blocking=False):
                response.streaming_content = _download(iter(response), scope["hang_up"])
            else:
                response = HttpResponse(_busy(), status=503, headers=_HEADERS)
        route = request.resolver_match.route if request.resolver_match else ""
        _note_time(route, response.status_code, scope["arrived"])
        return response


def _download(parts: Iterator[bytes], hang_up: asyncio.Future[Message]) -> Iterator[bytes]:
    """An export yields a row at a time, which is too little to cross threads for."""
    chunk, due = bytearray(), 0.0
    try:
        with priority.giving_way():
            for part in parts:
                if hang_up.done():
                    return
                chunk += part
                if len(chunk) >= CHUNK_BYTES or time.monotonic() >= due:
                    release_connection()
                    yield bytes(chunk)
                    chunk, due = bytearray(), time.monotonic() + LONGEST_HOLD_SECONDS
        yield bytes(chunk)
    finally:
        _downloads.release()


async def _read_body(receive: Receive, most: int) -> bytes | None:
    """Stops once it is past the limit. None means that the client has gone."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if not message.get("more_body") or len(body) > most:
            return bytes(body)
    return None


async def _answer_at_once(send: Send, status: HTTPStatus, route: str, arrived_at: float) -> None:
    """From the event loop, with no thread, middleware or query."""
    _note_time(route, status.value, arrived_at)
    headers = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": b"" if status < 400 else _busy()})


def _note_time(route: str, status: int, arrived_at: float) -> None:
    metrics.REQUESTS.labels(route, status).observe(time.monotonic() - arrived_at)


@cache
def _busy() -> bytes:
    """In every language, since nothing has looked at the request."""
    lines = []
    for language, _name in settings.LANGUAGES:
        with override(language):
            lines.append(_("The site is too busy just now. Try again in a moment."))
    return "\n".join(lines).encode()
