"""Django's synchronous handler as an ASGI application: one hop to a thread for each request.

Django's own ASGI handler starts a thread, and so opens a database connection, for every request,
crosses threads for every middleware, and reads a streamed response whole before it sends any.
"""

import asyncio
import io
import logging
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import cache
from http import HTTPStatus
from typing import Any, NamedTuple

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.signals import request_started
from django.http import (
    HttpResponse,
    HttpResponseBadRequest,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.utils.translation import activate, override
from django.utils.translation import gettext as _

from common import metrics
from common.language import get_language
from common.threads import DatabaseThreads
from hokm_site.server import queues
from hokm_site.server.bodies import largest_body

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_AT_TABLE = re.compile(r"/t/([^/]+)/(.*)")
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
        self._threads = {
            queue: DatabaseThreads(name, queue.at_once)
            for name, queue in [
                ("moves", queues.moves),
                ("pages", queues.pages),
                ("frames", queues.frames),
            ]
        }
        self._downloads = DatabaseThreads("downloads", 4)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        began = time.monotonic()
        body = await _read_body(receive, largest_body(scope["path"]))
        if body is None:
            return
        response, route, language = await self._in_turn(scope, body, receive)
        metrics.REQUESTS.labels(route, response.status_code).observe(time.monotonic() - began)
        if isinstance(response, StreamingHttpResponse):
            loop = asyncio.get_running_loop()
            await self._downloads.run(_stream, response, language, send, loop)
        elif isinstance(response, HttpResponse):
            await send(_start(response))
            await send({"type": "http.response.body", "body": response.content})

    async def _in_turn(self, scope: Message, body: bytes, receive: Receive) -> _Answer:
        if scope["path"] == "/alive":
            return _at_once(HTTPStatus.NO_CONTENT, "alive")
        code, part = at_table.groups() if (at_table := _AT_TABLE.match(scope["path"])) else ("", "")
        queue = {"move/": queues.moves, "frame/": queues.frames}.get(part, queues.pages)
        try:
            async with queue.turn(code if scope["method"] == "POST" else "", receive):
                return await self._threads[queue].run(self._answer, scope, body)
        except queues.Busy:
            return _at_once(HTTPStatus.SERVICE_UNAVAILABLE, "busy")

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


def _at_once(status: HTTPStatus, route: str) -> _Answer:
    """An answer from the event loop, with no thread, middleware or query."""
    text = "" if status == HTTPStatus.NO_CONTENT else _busy_in_every_language()
    headers = {"Hokm-Site": "1", "Cache-Control": "no-store", "Retry-After": "2"}
    return _Answer(
        HttpResponse(text, "text/plain; charset=utf-8", status, headers=headers), route, ""
    )


@cache
def _busy_in_every_language() -> str:
    lines = []
    for language, _name in settings.LANGUAGES:
        with override(language):
            lines.append(_("The site is too busy just now. Try again in a moment."))
    return "\n".join(lines)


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
