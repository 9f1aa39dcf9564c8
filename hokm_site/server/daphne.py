"""One Daphne process, on a socket that is already listening, with the limits that Daphne lacks.

By itself Daphne buffers any body, and any backlog of output. This is the only module that relies
on the internals of Daphne, Twisted and Autobahn, and the reason that their versions are pinned.
"""

import asyncio
import gc
import logging
import os
import re
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

# Importing this installs Twisted's asyncio reactor, which must precede any other.
from daphne.server import Server, reactor, twisted_loop

# isort: split
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.urls import get_resolver
from twisted.internet.defer import Deferred
from twisted.web.http import HTTPChannel

from common import metrics
from games.consumers.goodbyes import Goodbye
from hokm_site import background
from hokm_site.asgi import application
from hokm_site.server import queues
from hokm_site.server.bodies import LONGEST_MESSAGE, largest_body

# Daphne looks every 2 seconds, so a dead socket is found within 12 + 2 + 10.
PING_AFTER_SECONDS = 12
PONG_WITHIN_SECONDS = 10
GRACE_SECONDS = 5
# How long a refused upload may go on arriving. Closing at once would reset the connection,
# and its sender would never read why.
LINGER_SECONDS = 10
STALLED_DOWNLOAD_SECONDS = 60
MOST_UNSENT_BYTES = 256 * 1024
MOST_UNREAD_MESSAGES = 100
# On Windows the event loop can watch 512 sockets, and one more would end the process.
MOST_CONNECTIONS = 480 if os.name == "nt" else None
# A page of version 1 asks for its frame every 0.6 s, and opens a socket once that succeeds.
_PROBE = re.compile(
    rb"GET /t/\d+/frame/ HTTP/1\.1(?=.*\nhx-request: true\r)(\r\n[^\r]+)+\r\n\r\n", re.I | re.S
)
_NO_FRAME = b"HTTP/1.1 204 No Content\r\nHokm-Site: 1\r\nCache-Control: no-store\r\n\r\n"


class HokmServer(Server):  # type: ignore[misc]
    def __init__(self, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=[listener],
            ping_interval=PING_AFTER_SECONDS,
            ping_timeout=PONG_WITHIN_SECONDS,
            # By default Daphne closes every socket after a day, and a table may wait for weeks.
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=LONGEST_MESSAGE,
            websocket_max_frame_size=LONGEST_MESSAGE,
            request_buffer_size=64 * 1024,
            application_close_timeout=60,
            ready_callable=self._listen,
        )
        # Daphne's own endpoints would listen with its own factory, and adopt only IPv4.
        self._listener = self.endpoints.pop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.drain()

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(twisted_loop.create_task(self._wind_down()))

    def _listen(self) -> None:
        self.ws_factory.protocol = Socket
        # Close with a code and a reason, where the default is to drop the connection.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        listener = self._listener
        listener.setblocking(False)
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, Factory(self))
        listener.close()
        twisted_loop.call_soon(background.start)

    async def _wind_down(self) -> None:
        """Take nothing new, answer what was asked, and send the sockets elsewhere."""
        self._port.stopReading()
        give_up = time.monotonic() + GRACE_SECONDS
        with suppress(TimeoutError):
            await asyncio.wait_for(background.stop(), GRACE_SECONDS)
        for protocol in list(self.connections):
            if isinstance(protocol, Socket):
                protocol.handle_reply({"type": "websocket.close", "code": Goodbye.TRY_AGAIN.value})
        while self._is_busy() and time.monotonic() < give_up:
            await asyncio.sleep(0.02)
        # One more turn of the loop, in which Twisted writes the last answers out.
        await asyncio.sleep(0.02)

    def _is_busy(self) -> bool:
        return any(
            "application_instance" in details and "disconnected" not in details
            for details in self.connections.values()
        )


def serve(listener: socket.socket, until: Callable[[], object] | None = None) -> None:
    """Serve until a signal comes, or `until` returns. That is called once requests are taken."""
    # Twisted's timers follow the wall clock, and would stop for as long as it was set back.
    reactor.seconds = time.monotonic
    server = HokmServer(listener)

    def watch() -> None:
        if until:
            until()
            reactor.callFromThread(server.stop)

    reactor.callLater(0, threading.Thread(target=watch, name="watch", daemon=True).start)
    _prepare()
    server.run()
    logging.shutdown()
    # All that was acknowledged is committed. A thread that is still at work, compiling a bot or
    # waiting for the database, would otherwise hold the process for as long as it liked.
    os._exit(0)


def _prepare() -> None:
    """Do now what the first request would, and spare the collector what never dies."""
    get_resolver().reverse_dict  # noqa: B018
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000, 10, 2)


class _TooLarge(Exception):
    pass


class Request(WebRequest):  # type: ignore[misc]
    most_bytes = 0

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:
        if self.content.tell() + len(data) > self.most_bytes:
            raise _TooLarge
        super().handleContentChunk(data)

    def process(self) -> Any:
        # The site uses neither, and Daphne fails on either if it is not ASCII.
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")
        self.requestHeaders.removeHeader(b"Sec-WebSocket-Protocol")
        return super().process()

    def handle_exception(self, exception: BaseException) -> None:
        if not self._response_started:
            super().handle_exception(exception)
        elif self.channel:
            # So that half a download cannot pass for a whole one.
            self.transport.abortConnection()

    async def drain(self) -> None:
        """Wait until the client has room for more of a streamed response."""
        if (channel := self.channel) and not channel.has_room.is_set():
            try:
                await asyncio.wait_for(channel.has_room.wait(), STALLED_DOWNLOAD_SECONDS)
            except TimeoutError:
                self.transport.abortConnection()


class Channel(HTTPChannel):
    """Hands an oversized request on without its body, for the site to refuse in its own words."""

    requestFactory: Any = Request
    _is_discarding = False
    _path: Any

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.has_room = asyncio.Event()
        self.has_room.set()

    def dataReceived(self, data: bytes) -> None:
        """In a crowd, probes are answered unparsed: parsing them all would take a whole core."""
        is_overloaded = background.hub.is_crowded() or queues.frames.is_full()
        if is_overloaded and not self.requests and _PROBE.fullmatch(data):
            self.write(_NO_FRAME)  # type: ignore[no-untyped-call]
        else:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:
        request = self.requests[-1]
        request.most_bytes = largest_body(unquote(self._path.partition(b"?")[0]))
        if (self.length or 0) > request.most_bytes:
            self._discard_body()
            self.length = 0
        super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        if self._is_discarding:
            return
        try:
            super().rawDataReceived(data)
        except _TooLarge:
            self._discard_body()
            self.allContentReceived()  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:
        if not self._is_discarding:
            super().requestDone(request)  # type: ignore[no-untyped-call]
            return
        self.requests.remove(request)
        asyncio.get_running_loop().call_later(LINGER_SECONDS, request.transport.abortConnection)

    def pauseProducing(self) -> None:
        self.has_room.clear()
        super().pauseProducing()  # type: ignore[no-untyped-call]

    def resumeProducing(self) -> None:
        self.has_room.set()
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self.has_room.set()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def _discard_body(self) -> None:
        self._is_discarding = True
        request = self.requests[-1]
        request.requestHeaders.setRawHeaders(b"Content-Length", [str(request.most_bytes + 1)])
        request.requestHeaders.removeHeader(b"Expect")
        request.requestHeaders.removeHeader(b"Upgrade")
        request.responseHeaders.setRawHeaders(b"Connection", [b"close"])


class Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Channel | None:
        if MOST_CONNECTIONS and _watched_sockets() >= MOST_CONNECTIONS:
            metrics.DROPPED_SOCKETS.inc()
            return None
        channel = Channel()
        channel.factory, channel.timeOut = self, self.timeOut
        return channel

    def log(self, request: Request) -> None:
        """Twisted would format an access log that Daphne throws away."""


def _watched_sockets() -> int:
    return len({*reactor.getReaders(), *reactor.getWriters()})


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Cuts off a client that does not read, or that floods. It can connect again."""

    def onOpen(self) -> None:
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)
        # Twisted pauses a transport's producer when more than `bufferSize` waits to be sent.
        self.transport.bufferSize = MOST_UNSENT_BYTES
        self.transport.unregisterProducer()
        self.transport.registerProducer(_CutOffWhenFull(self), True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() < MOST_UNREAD_MESSAGES:
            super().onMessage(payload, isBinary)
        else:
            self.cut_off()

    def handle_reply(self, message: dict[str, Any]) -> None:
        is_open = self.state == self.STATE_OPEN
        if is_open and message["type"] == "websocket.close":
            # Daphne drops the reason.
            self.sendClose(message.get("code") or 1000, message.get("reason"))
        elif is_open or self.state == self.STATE_CONNECTING:
            super().handle_reply(message)

    def serverSend(self, content: str, binary: bool = False) -> None:
        # The usual way holds what we send to the limit that is meant for what we receive.
        self.sendPreparedMessage(self.factory.prepareMessage(content.encode()))

    def cut_off(self) -> None:
        if self.state != self.STATE_CLOSED:
            metrics.DROPPED_SOCKETS.inc()
            self.dropConnection(abort=True)


class _CutOffWhenFull:
    def __init__(self, owner: Socket) -> None:
        self.pauseProducing = owner.cut_off

    def resumeProducing(self) -> None:
        """It never waits, so it has nothing to take up again."""

    stopProducing = resumeProducing
