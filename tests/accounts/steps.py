"""What a visitor does, through the site's own forms."""

from bs4 import BeautifulSoup
from django.contrib.auth import get_user

from games import snapshots
from games.models import Move, Table
from tests.support.tables import PASSWORD, now_at, start_table

DAMAGES = {
    "move": lambda table: Move.objects.create(hand=table.hands.get(), number=1, seat=0, text="?"),
    "options": lambda table: Table.objects.filter(pk=table.pk).update(options=[1]),
    "game": lambda table: Table.objects.filter(pk=table.pk).update(game="chess"),
    "hand": lambda table: table.hands.all().delete(),
}


def damaged_table(people, damage):
    table = start_table(people)
    DAMAGES[damage](table)
    snapshots.forget_all()
    assert now_at(table).is_damaged
    snapshots.forget_all()
    return table


def sign_up(client, username="nima", password=PASSWORD, **more):
    fields = {"username": username, "password1": password, "password2": password} | more
    return client.post("/accounts/signup/", fields)


def log_in(
    client, username, password=PASSWORD, *, path="/accounts/login/", address="192.0.2.1", **more
):
    return client.post(
        path, {"username": username, "password": password} | more, REMOTE_ADDR=address
    )


def is_logged_in(client):
    return get_user(client).is_authenticated


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def complaint(response):
    return " ".join(alert.get_text() for alert in soup(response).select("[role=alert]"))
