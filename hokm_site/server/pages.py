"""Django's synchronous handler as an ASGI application: one hop to a thread for each request.

Django's own ASGI handler starts a thread, and so opens a database connection, for every request,
crosses threads for every middleware, and reads a streamed response whole before it sends any.
"""

import asyncio
import io
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, NamedTuple

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.signals import request_started
from django.http import (
    HttpResponse,
    HttpResponseBadRequest,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.utils.translation import activate

from hokm_site import metrics
from hokm_site.language import get_language
from hokm_site.server.bodies import largest_body
from hokm_site.threads import DatabaseThreads

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

CHUNK = 64 * 1024
# A slow stream, such as the audit's progress, is sent as it comes.
LONGEST_HOLD_SECONDS = 0.2


class _Answer(NamedTuple):
    response: HttpResponseBase
    route: str
    language: str


class Pages(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Apart, so that a slow page never holds up a move, nor a slow download a page.
        self._moves = DatabaseThreads("moves", 2)
        self._pages = DatabaseThreads("pages", 6)
        self._downloads = DatabaseThreads("downloads", 4)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        began = time.monotonic()
        body = await _read_body(receive, largest_body(scope["path"]))
        if body is None:
            return
        threads = self._moves if scope["path"].endswith("/move/") else self._pages
        response, route, language = await threads.run(self._answer, scope, body)
        metrics.REQUESTS.labels(route, response.status_code).observe(time.monotonic() - began)
        if isinstance(response, StreamingHttpResponse):
            loop = asyncio.get_running_loop()
            await self._downloads.run(_stream, response, language, send, loop)
        elif isinstance(response, HttpResponse):
            await send(_start(response))
            await send({"type": "http.response.body", "body": response.content})

    def _answer(self, scope: Message, body: bytes) -> _Answer:
        request_started.send(sender=type(self), scope=scope)
        try:
            # Daphne takes a root path from a header that any client can send.
            request = ASGIRequest(scope | {"root_path": ""}, io.BytesIO(body))
        except (ValueError, LookupError):
            refusal = HttpResponseBadRequest("The Content-Type header cannot be read.")
            return _Answer(refusal, "", get_language())
        request.encoding = "utf-8"
        request.META.setdefault("CONTENT_LENGTH", str(len(body)))
        response = self.get_response(request)
        if not response.streaming:
            response.close()
        route = request.resolver_match.route if request.resolver_match else ""
        return _Answer(response, route, get_language())


async def _read_body(receive: Receive, most: int) -> bytes | None:
    """Stops once it is past the limit. None means that the client has gone."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if not message.get("more_body") or len(body) > most:
            return bytes(body)
    return None


def _start(response: HttpResponseBase) -> Message:
    headers = [(name.encode("ascii"), value.encode("latin1")) for name, value in response.items()]
    headers += [(b"Set-Cookie", it.OutputString().encode()) for it in response.cookies.values()]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


def _stream(
    response: StreamingHttpResponse, language: str, send: Send, loop: asyncio.AbstractEventLoop
) -> None:
    """All on one thread, since the response may hold a cursor of that thread's connection."""

    async def deliver(message: Message) -> None:
        await send(message)

    def wait_to_send(message: Message) -> None:
        asyncio.run_coroutine_threadsafe(deliver(message), loop).result()

    activate(language)
    try:
        wait_to_send(_start(response))
        for chunk in _in_chunks(iter(response)):
            wait_to_send({"type": "http.response.body", "body": chunk, "more_body": True})
        wait_to_send({"type": "http.response.body"})
    except ConnectionResetError:
        logger.info("A download was given up.")
    finally:
        response.close()


def _in_chunks(parts: Iterator[bytes]) -> Iterator[bytes]:
    """An export yields a row at a time, which is too little to cross threads for."""
    chunk, due = bytearray(), 0.0
    for part in parts:
        chunk += part
        if len(chunk) >= CHUNK or time.monotonic() >= due:
            yield bytes(chunk)
            chunk, due = bytearray(), time.monotonic() + LONGEST_HOLD_SECONDS
    yield bytes(chunk)
