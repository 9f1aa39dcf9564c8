from datetime import timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.test import Client
from django.utils import timezone

from tests.support.tables import now_at


class Person:
    """A user at a table, through the site's routes."""

    def __init__(self, user, table=None, language="en"):
        self.client = Client(headers={"Accept-Language": language})
        self.table = table
        if user:
            self.client.force_login(user)

    def get(self, path=""):
        return self.client.get(f"/t/{self.table.code}/{path}")

    def sees(self, path=""):
        response = self.get(path)
        assert response.status_code == 200
        return BeautifulSoup(response.content, "html.parser")

    def post(self, action, **fields):
        url = f"/t/{self.table.code}/{action}/"
        return self.client.post(url, fields, headers={"HX-Request": "true"})

    def does(self, action, **fields):
        response = self.post(action, **fields)
        assert response.status_code < 400, response.text
        return response

    def tries(self, move, **fields):
        return self.post(
            "move", **{"move": move, "version": now_at(self.table).table.version} | fields
        )

    def offered(self):
        return [button["data-move"] for button in self.sees().select("[data-move]")]


@pytest.fixture
def person():
    return Person


@pytest.fixture
def wait():
    """`wait(seconds)` moves the clock, which otherwise stands still."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield lambda seconds: clock.shift(timedelta(seconds=seconds))
