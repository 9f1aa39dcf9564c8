"""One viewer's socket. It checks who is there, listens, and renders."""

import asyncio
import logging
import uuid
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import timezone, translation

from accounts.links import digest_of
from common import metrics
from games.consumers.arrivals import Visitor
from games.consumers.goodbyes import REASONS, Goodbye
from games.consumers.hub import Hub
from games.consumers.origins import is_own_origin
from games.consumers.rooms import Room
from games.services.presence import Socket

logger = logging.getLogger(__name__)

# More than this would wait longer than a browser does, so they are told at once to come back.
MOST_OPENING = 2000


class ViewerConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    # The hub listens for all of this process's sockets, so none needs a channel of its own.
    channel_layer_alias = None

    def __init__(self, hub: Hub, code: str) -> None:
        super().__init__()
        self.hub, self.code = hub, code
        self.socket: Socket | None = None
        self.session_key = ""
        self.query: dict[str, list[str]] = {}
        self.opening: asyncio.Task[None] | None = None
        self.revision, self.shown_at = -1, timezone.now()
        self.login_checks = 0
        self.is_open = self.has_row = self.has_ended = False

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            if self.opening:
                self.opening.cancel()
            self.leave()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The base class visits a thread before every message, to tidy connections we never use.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        # As a task, so that a client who gives up is heard of, and their work dropped.
        self.opening = asyncio.create_task(self.open())

    async def open(self) -> None:
        self.hub.opening.add(self)
        try:
            is_full = len(self.hub.opening) > MOST_OPENING
            goodbye = Goodbye.TRY_AGAIN if is_full else await self.enter()
        except Exception:
            logger.exception("A socket could not be opened")
            goodbye = Goodbye.TRY_AGAIN
        finally:
            self.hub.opening.discard(self)
        if goodbye:
            await self.end(goodbye)

    async def enter(self) -> Goodbye | None:
        headers = {
            name.decode("latin1"): value.decode("latin1") for name, value in self.scope["headers"]
        }
        cookies = parse_cookie(headers.get("cookie", ""))
        self.session_key = cookies.get(settings.SESSION_COOKIE_NAME, "")
        self.query = parse_qs(self.scope["query_string"].decode("latin1"))
        self.language = self.choose_language(headers, cookies)
        address = (self.scope.get("client") or [""])[0]
        if not is_own_origin(headers):
            return Goodbye.LOGGED_OUT
        visitor = Visitor(self.session_key, partial(self.check_visit, address=address))
        admitted = await self.hub.admissions.add(self.code, visitor)
        if isinstance(admitted, Goodbye):
            return admitted
        self.socket = Socket(uuid.uuid4(), self.code, admitted, digest_of(self.session_key)[:16])
        refusal = await self.hub.join(self.socket, self)
        self.has_row = refusal is None
        if self.has_ended:
            return None
        # Even one too many is accepted, since a browser learns nothing of a refused handshake.
        await self.accept()
        if refusal:
            return refusal
        self.is_open = True
        await self.show_first_frame()
        return None

    async def show_first_frame(self) -> None:
        await self.hub.push(self.code, 0)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data not in ("ping", "hidden", "visible"):
            await self.end(Goodbye.NOT_UNDERSTOOD)
        elif text_data == "ping" and self.is_open:
            await self.send("pong")
        elif text_data == "hidden" and self.socket:
            self.hub.hidden.add(self.socket.id)
        elif text_data == "visible" and self.socket:
            self.hub.hidden.discard(self.socket.id)

    def check_visit(self, user_id: int, address: str) -> None:
        """Raise `Refused` if this user may not come in. It runs on a thread, and may query."""
        raise NotImplementedError

    def may_see(self, room: Any, user_id: int) -> bool:
        raise NotImplementedError

    def frame(self, room: Any, user_id: int) -> str:
        raise NotImplementedError

    def can_wait_for(self, room: Any) -> bool:
        return False

    async def show(self, room: Room) -> None:
        is_news = room.revision > self.revision
        if not (self.socket and self.is_open and is_news) or self.login_checks:
            return
        if not self.may_see(room, self.socket.user_id):
            await self.end(Goodbye.NOT_ADMITTED)
            return
        with translation.override(self.language):
            frame = self.frame(room, self.socket.user_id)
        self.revision, self.shown_at = room.revision, timezone.now()
        await self.send(frame)
        metrics.FRAMES.inc()

    async def end(self, goodbye: Goodbye) -> None:
        if not self.has_ended:
            self.has_ended = True
            self.leave()
            await self.close(goodbye.value, REASONS[goodbye])

    def leave(self) -> None:
        """A row that is still being written is left for the sweep to clear."""
        self.is_open = False
        if self.socket:
            self.hub.leave(self.socket, has_row=self.has_row)
            self.socket = None

    def choose_language(self, headers: dict[str, str], cookies: dict[str, str]) -> str:
        """The page's language, if it names one. Otherwise, the one that a page would get."""
        named = self.query.get("lang", [""])[0]
        if named in dict(settings.LANGUAGES):
            return str(named)
        request = HttpRequest()
        request.COOKIES = cookies
        request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
        return translation.get_language_from_request(request)
