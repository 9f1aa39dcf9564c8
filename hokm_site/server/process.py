"""One Daphne process, on a socket that is already listening."""

import asyncio
import gc
import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# Importing this installs Twisted's asyncio reactor, which must precede any other.
from daphne.server import Server, reactor, twisted_loop
from django.urls import get_resolver
from twisted.internet.defer import Deferred

from games.consumers.goodbyes import Goodbye
from hokm_site import background
from hokm_site.asgi import application
from hokm_site.server.bodies import LONGEST_MESSAGE
from hokm_site.server.protocols import Factory, Socket

# Daphne looks every 2 seconds, so a dead socket is found within 12 + 2 + 10.
PING_AFTER_SECONDS = 12
PONG_WITHIN_SECONDS = 10
GRACE_SECONDS = 5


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
    """Serve until a signal comes, or `until` returns."""
    # Twisted's timers follow the wall clock, and would stop for as long as it was set back.
    reactor.seconds = time.monotonic
    server = HokmServer(listener)

    def watch() -> None:
        if until:
            until()
            reactor.callFromThread(server.stop)

    threading.Thread(target=watch, name="watch", daemon=True).start()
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
    gc.set_threshold(5000, 10, 20)
