"""A push service on loopback. It checks and decrypts a message as a service and a browser would."""

import json
import os
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from push import outbox
from push.keys import site_key
from tests.history.pages import browsing


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Device:
    """One browser's end of a subscription."""

    def __init__(self, origin):
        self.path = f"/send/{secrets.token_urlsafe()}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": encoded(public), "auth": encoded(self.auth)}
        self.origin, self.endpoint = origin, origin + self.path
        self.fields = {"endpoint": self.endpoint, **self.keys}
        self.requests, self.status, self.on_request = [], 201, lambda: None

    def read(self):
        """The messages that have come since the last reading."""
        taken, self.requests = self.requests, []
        return [self._open(*request) for request in taken]

    def _open(self, headers, body):
        signature = headers["Authorization"]
        assert Vapid.verify(signature) and signature.endswith(f",k={site_key().public}")
        claims = json.loads(urlsafe_b64decode(signature.split(".")[1] + "=="))
        assert claims["aud"] == self.origin and 0 < claims["exp"] - time.time() < 24 * 60 * 60
        assert headers["Content-Encoding"] == "aes128gcm" and int(headers["TTL"]) > 0
        return json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.paths.append(self.path)
        device = self.server.devices[self.path]
        device.requests.append((self.headers, body))
        device.on_request()
        self.send_response(device.status)
        self.send_header("Location", f"{device.origin}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.paths = {}, []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *args):
        self.shutdown()
        super().__exit__(*args)

    def device(self):
        device = Device(self.origin)
        self.devices[device.path] = device
        return device

    def subscribe(self, user, language="en", **switches):
        device = self.device()
        device.client = browsing(user, language)
        assert device.client.post("/notifications/on/", device.fields | switches).status_code == 302
        return device


def heard(device):
    outbox.send_due()
    return device.read()
