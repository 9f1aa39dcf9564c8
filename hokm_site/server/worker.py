"""One of several processes, which `serve` runs with its listening socket's descriptor.

Its standard input is a socket to the supervisor. With `--successor` it takes over from a worker
that still serves, so it can take its time to get ready.
"""

import os
import socket
import sys
from contextlib import suppress

import django
from django.db import connections
from django.template import engines
from django.template.backends.jinja2 import Jinja2

from games.rules.registry import GAMES


def main() -> None:
    django.setup()
    from hokm_site.server.daphne import serve

    if "--successor" in sys.argv:
        _get_ready()
    serve(socket.socket(fileno=int(sys.argv[1])), until=_supervisor_ends)


def _get_ready() -> None:
    from hokm_site import background
    from hokm_site.server import schema

    if not schema.is_up_to_date():
        sys.exit("hokm: This version must migrate the database. Stop the site, and start it again.")
    connections.close_all()
    background.load_bots()
    _load_the_tables_pages()


def _load_the_tables_pages() -> None:
    """The sockets that come over would otherwise wait while these are compiled."""
    jinja = engines["jinja2"]
    assert isinstance(jinja, Jinja2)
    for name in jinja.env.list_templates():
        if name.partition("/")[0] in ("table", "parts", *GAMES):
            jinja.get_template(name)


def _supervisor_ends() -> None:
    with suppress(OSError):
        os.write(0, b"ready")
    # The supervisor never writes, so this read ends only when the supervisor does.
    with suppress(ConnectionResetError):
        os.read(0, 1)


if __name__ == "__main__":
    main()
