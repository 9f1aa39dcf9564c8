"""One of several processes: `python -m hokm_site.server.worker DESCRIPTOR`, run by `serve`."""

import os
import socket
import sys

import django


def main() -> None:
    django.setup()
    from hokm_site.server.daphne import serve

    # The supervisor never writes, so this read ends only when the supervisor does.
    serve(socket.socket(fileno=int(sys.argv[1])), until=lambda: os.read(0, 1))


if __name__ == "__main__":
    main()
