"""The process of `hokm runner`, which serves no page and no socket."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from django.db import connections
from django.http import HttpResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from common.threads import release_connection
from hokm_site import background
from hokm_site.server import health


def run(listener: socket.socket | None) -> None:
    """Work until a signal comes. A listener answers `/healthz` and `/metrics`."""
    # While another runner lives, no table need have `casual` in place of its own bot.
    if health.any_runner_lives():
        connections.close_all()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        background.load_bots()
    connections.close_all()
    with asyncio.Runner() as loop:
        loop.run(_work(listener))
        logging.shutdown()
        # A bot that never answers would keep its thread, and with it the process, for ever.
        os._exit(0)


async def _work(listener: socket.socket | None) -> None:
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    background.start_runner_alone()
    if listener:
        server = ThreadingHTTPServer(("", 0), _Monitoring, bind_and_activate=False)
        server.socket.close()
        server.socket = listener
        threading.Thread(target=server.serve_forever, name="monitoring", daemon=True).start()
    await stopping.wait()
    await background.stop()
    # What is left are the notices of the last moves, on their way to Redis.
    if notices := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(notices, timeout=0.5)


class _Monitoring(BaseHTTPRequestHandler):
    timeout = 10

    def do_GET(self) -> None:
        response = self._answer(self.path.partition("?")[0].rstrip("/"))
        self.send_response(response.status_code)
        for name, value in response.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(response.content)))
        self.end_headers()
        self.wfile.write(response.content)

    def _answer(self, path: str) -> HttpResponse:
        if path == "/healthz":
            try:
                return health.report()
            finally:
                release_connection()
        if path != "/metrics":
            missing = "A runner answers only /healthz and /metrics."
            return HttpResponse(missing, "text/plain", HTTPStatus.NOT_FOUND)
        if not health.has_token(self.headers.get("Authorization", "")):
            refusal = "Send HOKM_METRICS_TOKEN as a bearer token."
            return HttpResponse(refusal, "text/plain", HTTPStatus.FORBIDDEN)
        return HttpResponse(generate_latest(), CONTENT_TYPE_LATEST)

    def log_message(self, *args: object) -> None:
        """The site keeps no log of requests."""
