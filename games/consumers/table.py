"""One viewer's socket. It checks who is there, listens, and renders."""

import logging
import uuid
from enum import IntEnum
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, parse_cookie
from django.utils import translation

from games import notify
from games.consumers import hub, logins
from games.consumers.origins import is_own_origin
from games.presenters.frames import render_frame
from games.services import access, presence
from games.services.presence import Socket
from games.services.refusals import Refused, TooMany

logger = logging.getLogger(__name__)

LONGEST_MESSAGE = 4 * 1024


class Goodbye(IntEnum):
    TRY_AGAIN = 4000
    NOT_UNDERSTOOD = 4400
    LOGGED_OUT = 4401
    NOT_ADMITTED = 4403
    TOO_LARGE = 4413
    TOO_MANY_SOCKETS = 4429


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    socket: Socket | None = None
    session_key = ""
    revision = -1
    last_chat_line = 0
    has_ended = False

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The base class visits a thread before every message, to tidy connections we never use.
        if self.has_ended and message["type"] != "websocket.disconnect":
            return
        try:
            await getattr(self, get_handler_name(message))(message)
        except Refused:
            await self.end(Goodbye.NOT_ADMITTED, "There is no such table for you.")
        except DatabaseError as error:
            logger.warning("A socket could not reach the database: %r", error)
            await self.end(Goodbye.TRY_AGAIN, "The database is away.")

    async def connect(self) -> None:
        headers = {key.decode("latin1"): it.decode("latin1") for key, it in self.scope["headers"]}
        cookies = parse_cookie(headers.get("cookie", ""))
        self.session_key = cookies.get(settings.SESSION_COOKIE_NAME, "")
        user_id = await self.logged_in_user() if is_own_origin(headers) else None
        if user_id is None:
            await self.end(Goodbye.LOGGED_OUT, "Log in on the site first.")
            return
        self.language = self.choose_language(headers, cookies)
        code, address = self.scope["url_route"]["kwargs"]["code"], self.scope.get("client")
        await hub.in_database(access.visit, code, user_id, address[0] if address else "")

        self.socket = Socket(uuid.uuid4(), code, user_id)
        self.groups = [notify.table_group(code), notify.user_group(user_id)]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        hub.arriving.add(self.socket)
        try:
            await hub.in_database(presence.arrive, hub.WORKER_ID, self.socket)
        except TooMany as refusal:
            await self.accept()
            await self.end(Goodbye.TOO_MANY_SOCKETS, str(refusal))
            return
        finally:
            hub.arriving.discard(self.socket)
        hub.listeners[self.socket] = self
        await self.accept()
        await self.table_changed({"revision": 0})

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            # However the consumer ended, the sweep now clears its connection.
            if self.socket:
                hub.listeners.pop(self.socket, None)

    async def disconnect(self, code: int) -> None:
        await self.depart()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if len(bytes_data or (text_data or "").encode()) > LONGEST_MESSAGE:
            await self.end(Goodbye.TOO_LARGE, "A message has at most 4 KiB.")
        elif text_data == "ping":
            await self.send("pong")
        else:
            await self.end(Goodbye.NOT_UNDERSTOOD, "Only the text 'ping' is read. POST your moves.")

    async def table_changed(self, event: dict[str, Any]) -> None:
        if self.socket is None or event["revision"] <= self.revision:
            return
        snapshot = await hub.snapshot_at(self.socket.code, event["revision"])
        if not snapshot.admits(self.socket.user_id):
            await self.end(Goodbye.NOT_ADMITTED, "You are no longer at this table.")
            return
        with translation.override(self.language):
            frame = render_frame(snapshot, self.socket.user_id, chat_after=self.last_chat_line)
        self.revision = snapshot.table.revision
        if snapshot.chat and snapshot.table.chat:
            self.last_chat_line = snapshot.chat[-1].id
        await self.send(frame)

    async def login_changed(self, event: dict[str, Any]) -> None:
        if self.socket and await self.logged_in_user() != self.socket.user_id:
            await self.end(Goodbye.LOGGED_OUT, "You are logged out.")

    async def presence_lost(self, event: dict[str, Any]) -> None:
        await self.end(Goodbye.TRY_AGAIN, "Connect again.")

    async def end(self, code: Goodbye, reason: str) -> None:
        self.has_ended = True
        await self.close(code.value, reason)
        await self.depart()

    async def depart(self) -> None:
        if self.socket and hub.listeners.pop(self.socket, None):
            try:
                await hub.in_database(presence.depart, self.socket)
            except (Refused, DatabaseError) as error:
                logger.info("A departure is left to the sweep: %r", error)

    async def logged_in_user(self) -> int | None:
        found = await hub.in_database(logins.user_ids, [self.session_key])
        return found.get(self.session_key)

    def choose_language(self, headers: dict[str, str], cookies: dict[str, str]) -> str:
        """The page's language, if it names one. Otherwise, the one that a page would get."""
        named = parse_qs(self.scope["query_string"].decode("latin1")).get("lang", [""])[0]
        if named in dict(settings.LANGUAGES):
            return str(named)
        request = HttpRequest()
        request.COOKIES = cookies
        request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
        return translation.get_language_from_request(request)
