"""`serve --reload`: one server with debug pages, started afresh whenever a source file changes.

Django's own reloader ends at a syntax error in any command but `runserver`. Here the port stays
open, so a request simply waits for the next server.
"""

import multiprocessing
import socket
from contextlib import suppress
from pathlib import Path

import django
import watchfiles
from django.conf import settings

_SOURCES = ("accounts", "common", "games", "hokm_site", "locale", "static", "templates")


def serve_and_reload(listener: socket.socket) -> None:
    folders = [Path(__file__).parents[2] / name for name in _SOURCES]
    # This is how watchfiles reports SIGTERM.
    with suppress(KeyboardInterrupt):
        watchfiles.run_process(*filter(Path.exists, folders), target=_serve, args=(listener,))


def _serve(listener: socket.socket) -> None:
    settings.DEBUG = True
    django.setup()
    from hokm_site.server.daphne import serve

    watcher = multiprocessing.parent_process()
    serve(listener, until=watcher.join if watcher else None)
