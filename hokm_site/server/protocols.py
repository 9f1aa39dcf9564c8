"""The limits that Daphne lacks. By itself it buffers any body, and any backlog of output."""

import asyncio
import re
import socket
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel

from common import metrics
from games.consumers import hub
from hokm_site.server import queues
from hokm_site.server.bodies import largest_body

# How long a refused upload may go on arriving. Closing at once would reset the connection,
# and its sender would never read why.
LINGER_SECONDS = 10
STALLED_DOWNLOAD_SECONDS = 60
MOST_UNSENT_BYTES = 256 * 1024
MOST_UNREAD_MESSAGES = 100
# A page of version 1 asks for its frame every 0.6 s, and opens a socket once that succeeds.
_PROBE = re.compile(
    rb"GET /t/\d+/frame/ HTTP/1\.1(?=.*\nhx-request: true\r)(\r\n[^\r]+)+\r\n\r\n", re.I | re.S
)
_NO_FRAME = b"HTTP/1.1 204 No Content\r\nHokm-Site: 1\r\nCache-Control: no-store\r\n\r\n"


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
        if channel := self.channel:
            try:
                await asyncio.wait_for(channel.has_room.wait(), STALLED_DOWNLOAD_SECONDS)
            except TimeoutError:
                self.transport.abortConnection()
            else:
                return
        raise ConnectionResetError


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
        is_overloaded = hub.is_crowded() or queues.frames.is_full()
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
    def buildProtocol(self, addr: Any) -> Channel:
        channel = Channel()
        channel.factory, channel.timeOut = self, self.timeOut
        return channel

    def log(self, request: Request) -> None:
        """Twisted would format an access log that Daphne throws away."""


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
