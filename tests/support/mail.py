"""A small SMTP server, with STARTTLS or SMTPS, that keeps what it is sent."""

import socketserver
import ssl
import threading
from base64 import b64decode
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

# Still this machine, but not one of the names that the site trusts without encryption.
HOST = "127.0.0.2"


def write_certificate(path, address=HOST):
    """A self-signed certificate and its key, in one file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, path.stem)])
    day, serial = timedelta(days=1), x509.random_serial_number()
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), serial, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return path


class MailServer(socketserver.ThreadingTCPServer):
    """It holds its port from the beginning, and refuses connections until it is started."""

    daemon_threads = True

    def __init__(self, certificate):
        super().__init__((HOST, 0), Conversation, bind_and_activate=False)
        self.server_bind()
        self.certificate, self.scheme, self.tls = certificate, None, None
        self.inbox, self.logins = [], []
        # What to answer to the next messages. After these, each is accepted.
        self.replies = []

    def url(self, scheme="smtp"):
        return f"{scheme}://hokm:s%40ffron@{HOST}:{self.server_address[1]}"

    def start(self, scheme="smtp", *, encrypted=True):
        self.scheme = scheme
        if encrypted:
            self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            self.tls.load_cert_chain(self.certificate)
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def fall_silent(self):
        """From now on a client connects, and is never greeted."""
        self.shutdown()

    def server_close(self):
        if self.scheme:
            self.shutdown()
        super().server_close()


class Conversation(socketserver.BaseRequestHandler):
    def handle(self):
        # A client that distrusts the certificate hangs up in the handshake.
        with suppress(OSError):
            if self.server.scheme == "smtps":
                self.encrypt()
            self.say("220 mail.test")
            while line := self.hear():
                self.answer(*line.decode().split())
        self.request.close()

    def answer(self, command, *arguments):
        server, is_encrypted = self.server, isinstance(self.request, ssl.SSLSocket)
        match command.upper():
            case "EHLO":
                offer = ["250-STARTTLS"] if server.tls and not is_encrypted else []
                self.say("250-mail.test", *offer, "250 AUTH PLAIN")
            case "STARTTLS":
                self.say("220 Ready")
                self.encrypt()
            case "AUTH":
                _, username, password = b64decode(arguments[1]).decode().split("\0")
                server.logins.append((username, password, is_encrypted))
                self.say("235 Welcome")
            case "DATA":
                self.say("354 Go on")
                self.receive_message()
            case "QUIT":
                self.say("221 Goodbye")
            case _:
                self.say("250 OK")

    def receive_message(self):
        content = b""
        while (line := self.hear()) not in (b".\r\n", b""):
            content += line.removeprefix(b".")
        reply = self.server.replies.pop(0) if self.server.replies else "250 OK"
        if reply == "250 OK":
            self.server.inbox.append(message_from_bytes(content).get_payload(decode=True).decode())
        self.say(reply)

    def encrypt(self):
        self.request = self.server.tls.wrap_socket(self.request, server_side=True)

    def say(self, *lines):
        self.request.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def hear(self):
        with self.request.makefile("rb", buffering=0) as stream:
            return stream.readline()
