"""Another server on the port of a site that is stopped, as a proxy or tunnel is to a browser."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextlib.contextmanager
def stopped(site):
    site.stop()
    try:
        yield
    finally:
        site.start()


@contextlib.contextmanager
def standing_in(site, status, headers=()):
    """Answer every request with this status, and a page whose heading is the status."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(status)
            for name, value in {"Content-Type": "text/html", **dict(headers)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(f"<h1>{status}</h1>".encode())

    with ThreadingHTTPServer(("127.0.0.1", site.port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
