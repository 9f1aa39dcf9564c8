"""The real server, in its own process, on the tests' database."""

import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

import httpx
from django.conf import settings
from django.db import connection
from django.test import Client
from websockets.sync.client import connect

from tools.servers import free_port

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 30
SEARCHING_BOTS = {"HOKM_TEST_SEARCHING_BOTS": "on"}


def eventually(check, patience=PATIENCE):
    """Wait for another process to make something true, and return it."""
    give_up = time.monotonic() + patience
    while not (result := check()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.02)
    return result


def session_key(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def database_url():
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return ""
    login = f"{quote(database['USER'])}:{quote(database['PASSWORD'])}"
    host = quote(database["HOST"], safe="")
    return f"postgres://{login}@{host}:{database['PORT']}/{database['NAME']}"


class Site:
    command = "serve"

    def __init__(self, *arguments, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = arguments
        self.environment = environment
        self.process = None

    def start(self):
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": os.environ["DJANGO_SETTINGS_MODULE"],
            "HOKM_TEST_DATA_DIR": str(settings.DATA_DIR),
            "HOKM_TEST_SQLITE": str(connection.settings_dict["NAME"]),
            "DATABASE_URL": database_url(),
            "HOKM_RATE_LIMITS": "off",
            **self.environment,
        }
        command = [sys.executable, "manage.py", self.command, "--port", str(self.port)]
        self.process = subprocess.Popen([*command, *self.arguments], cwd=ROOT, env=environment)
        eventually(self._answers, patience=90)

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)

    def client(self, user=None):
        """A logged-in HTTP client that sends its CSRF token."""
        token = "t" * 32
        cookies = {"csrftoken": token} | ({"sessionid": session_key(user)} if user else {})
        return httpx.Client(
            base_url=self.url,
            cookies=cookies,
            headers={"X-CSRFToken": token},
            timeout=PATIENCE,
            trust_env=False,
        )

    def socket(self, client, code, **options):
        cookie = f"sessionid={client.cookies.get('sessionid', '', domain='')}"
        options = {"origin": self.url, "additional_headers": {"Cookie": cookie}} | options
        return connect(
            f"ws://127.0.0.1:{self.port}/ws/t/{code}/", proxy=None, max_queue=None, **options
        )

    def _answers(self):
        assert self.process.poll() is None, "The server exited."
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False
