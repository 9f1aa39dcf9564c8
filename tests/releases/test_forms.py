"""The forms of commit 0e3585c, posted with the fields that it had and no others."""

import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Table
from tests.support.site import ROOT
from tests.support.tables import PASSWORD, now_at, play_match, start_table

SETTINGS = {
    "turn_seconds": 45,
    "bot_level": "expert",
    "spectators": True,
    "chat": False,
    "hints": True,
}
OPTIONS = {
    "hokm": {
        "match_target_points": 5,
        "hand_target_tricks": 6,
        "kot_enabled": True,
        "normal_points": 2,
        "kot_points": 3,
        "hakem_kot_points": 4,
        "no_trump_calls": True,
        "low_hand_redeal": True,
        "baam": True,
    },
    "pasur": {"match_target_points": 50, "sur_points": 10, "surs_cancel": False},
}
NEW_PASSWORD = {"password1": "pomegranate-season", "password2": "pomegranate-season"}


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def post(client, path, **fields):
    response = client.post(path, fields)
    assert response.status_code < 400, response.text
    return response


def table_at(response):
    return Table.objects.get(code=re.fullmatch(r"/t/(\d+)/", response.url)[1])


def occupants(table):
    return {seat.number: seat.bot_level or seat.user.username for seat in table.seats.all()}


def actions_at(table):
    def act(user, action, **fields):
        response = post(browser_of(user), f"/t/{table.code}/{action}/", **fields)
        table.refresh_from_db()
        return response

    return act


@pytest.mark.parametrize("game", OPTIONS)
@pytest.mark.parametrize("route", ["/tables/new/", "/tables/quick/", "/t/CODE/setup/"])
def test_a_table_is_set_up_with_every_field(cast, game, route):
    host = browser_of(cast.ava)
    path = route.replace("CODE", table_at(post(host, "/tables/new/")).code)
    table = table_at(post(host, path, game=game, players=2, **SETTINGS, **OPTIONS[game]))
    assert (table.game, table.players) == (game, 2)
    assert {name: getattr(table, name) for name in SETTINGS} == SETTINGS
    assert OPTIONS[game].items() <= table.options.items()


def test_the_lobby(cast):
    table = table_at(post(browser_of(cast.ava), "/tables/new/"))
    act = actions_at(table)
    assert browser_of(cast.babak).get("/join/", {"code": table.code}).url == f"/t/{table.code}/"
    act(cast.babak, "sit", seat=2)
    act(cast.cyrus, "sit")
    act(cast.ava, "bot", seat=3, bot_level="expert")
    assert occupants(table) == {0: "ava", 1: "cyrus", 2: "babak", 3: "expert"}
    act(cast.babak, "leave")
    act(cast.ava, "remove", seat=1)
    assert occupants(table) == {0: "ava", 3: "expert"}
    act(cast.ava, "readmit")
    act(cast.cyrus, "sit", seat=1)
    act(cast.ava, "allow", spectators="true", chat="false", hints="true")
    assert (table.spectators, table.chat, table.hints) == (True, False, True)
    page = BeautifulSoup(browser_of(cast.ava).get(f"/t/{table.code}/").text, "html.parser")
    commitment = page.select_one("#table")["data-commitment"]
    assert act(cast.ava, "seed", commitment=commitment, seed="a" * 32).json()["seed"] == "a" * 32
    act(cast.ava, "start")
    assert occupants(table) == {0: "ava", 1: "cyrus", 2: "strong", 3: "expert"}


def test_the_match(cast, time_machine):
    table = start_table(cast.four, first=0, hints=True)
    act = actions_at(table)
    act(cast.ava, "chat", text="سلام")
    act(cast.ava, "chat", phrase="hello")
    assert set(table.chat_lines.values_list("text", "phrase")) == {("سلام", ""), ("", "hello")}
    hint = act(cast.ava, "hint", version=table.version).json()
    assert {"move", "card", "text"} <= hint.keys()
    assert act(cast.ava, "move", move=hint["move"], version=table.version).status_code == 204
    assert now_at(table).state.stage == "play"
    act(cast.ava, "bot", seat=1)
    assert occupants(table)[1] == "casual"
    act(cast.babak, "back")
    act(cast.cyrus, "quit")
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    act(cast.ava, "offer", seat=3)
    assert occupants(table) == {0: "ava", 1: "babak", 2: "casual"}
    act(cast.babak, "host")
    act(cast.babak, "close")
    assert (table.host, table.status) == (cast.babak, "closed")


def test_after_the_match(cast):
    table = start_table([cast.ava], options={"match_target_points": 1})
    play_match(table)
    act, shared = actions_at(table), table.hands.exclude(share_token=None)
    act(cast.ava, "hands/1/share")
    assert shared.exists()
    act(cast.ava, "hands/1/share", stop="")
    assert not shared.exists()
    rematch = table_at(act(cast.ava, "rematch", lobby="true"))
    assert (rematch, rematch.status) == (table.rematch, "lobby")


def test_a_record_is_opened_from_a_file(db, client):
    with (ROOT / "docs/sample-record.json").open("rb") as file:
        opened = post(client, "/replay/", record=file).url
    first_hand = re.match(r"/replay/[^/]+/", opened)[0] + "1/"
    for path in (first_hand, f"{first_hand}record.json", f"{first_hand}review/"):
        assert client.get(path).status_code in (200, 202)


def test_an_account_from_guest_to_deletion(db, client):
    assert post(client, "/accounts/guest/", display_name="نیما", next="/rules/").url == "/rules/"
    user = User.objects.get(display_name="نیما")
    form = {"username": "nima", "display_name": "Nima", "email": "nima@hokm.example"}
    post(client, "/accounts/signup/", password1=PASSWORD, password2=PASSWORD, **form)
    assert User.objects.filter(pk=user.pk, is_guest=False, **form).exists()
    post(client, "/accounts/", display_name="Nima J")
    post(client, "/accounts/email/", email="home@hokm.example", old_password=PASSWORD)
    assert User.objects.filter(display_name="Nima J", email="home@hokm.example").exists()
    post(client, "/accounts/password/", old_password=PASSWORD, **NEW_PASSWORD)
    post(client, "/accounts/logout/")
    assert client.get("/accounts/").status_code == 302
    post(client, "/accounts/login/", username="nima", password=NEW_PASSWORD["password1"])
    post(client, "/accounts/delete/", old_password=NEW_PASSWORD["password1"])
    assert not User.objects.filter(pk=user.pk).exists()


def test_the_language_and_a_request_for_a_reset(db, client, settings):
    settings.HOKM_EMAIL = True
    assert post(client, "/language/", language="fa", next="/rules/").url == "/rules/"
    assert 'dir="rtl"' in client.get("/rules/").text
    assert post(client, "/accounts/reset/", email="a@hokm.example").url == "/accounts/reset/sent/"
