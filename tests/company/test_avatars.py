"""The drawings, and choosing one."""

import gzip
import json

import pytest
from django.test import Client

from accounts.avatars import AVATARS
from accounts.models import User
from games.models.company import BOTS
from tests.admin.staff import body, soup
from tests.history.pages import browsing
from tests.support.site import ROOT
from tests.support.tables import open_table, start_table
from tools.draw_avatars.gallery import draw_all, stylesheet

FILES = {path.stem: path.read_text() for path in ROOT.glob("static/img/avatars/*")}


def seen_by(user, table):
    pictures = soup(browsing(user).get(table.get_absolute_url())).select("[data-name] .avatar")
    return [picture["class"][-1].removeprefix("is-") for picture in pictures]


def test_every_avatar_is_committed_as_the_tool_draws_it_and_is_light():
    assert draw_all() == FILES
    assert stylesheet() == (ROOT / "static/css/avatars.css").read_text()
    assert sorted(FILES) == sorted([*AVATARS, *BOTS])
    assert len(set(FILES.values())) == len(FILES)
    assert max(len(gzip.compress(drawing.encode())) for drawing in FILES.values()) < 1000


def test_friends_who_have_not_chosen_still_look_different(cast):
    assert len(set(seen_by(cast.ava, open_table(cast.four)))) == 4


def test_a_guest_chooses_on_the_way_in(db):
    client = Client()
    offered = [box["value"] for box in soup(client.get("/")).select("[name=avatar]")]
    assert offered == list(AVATARS)
    client.post("/accounts/guest/", {"display_name": "Mina", "avatar": "shawl"})
    guest = User.objects.get()
    assert seen_by(guest, start_table([guest])) == ["shawl", "kaveh", "pari", "nima"]


def test_a_new_avatar_reaches_the_table_and_outlasts_a_new_name(cast):
    table, ava = start_table(cast.four), browsing(cast.ava)
    ava.post("/accounts/", {"display_name": "Ava", "avatar": "bun"})
    ava.post("/accounts/", {"display_name": "Maman"})
    assert seen_by(cast.babak, table)[0] == "bun"
    assert soup(ava.get("/accounts/")).select_one("[name=avatar][checked]")["value"] == "bun"
    assert json.loads(body(ava.get("/history/data.json")))["account"]["avatar"] == "bun"


@pytest.mark.parametrize("avatar", ["kaveh", "../deck"])
def test_nobody_wears_a_bots_face_or_any_other_file(cast, avatar):
    fields = {"display_name": "Ava", "avatar": avatar}
    for client, path in ((browsing(cast.ava), "/accounts/"), (Client(), "/accounts/guest/")):
        assert "Choose one of these pictures." in client.post(path, fields).text
    assert not User.objects.exclude(avatar="").exists()


def test_a_change_that_began_at_a_table_ends_there_and_never_on_another_site(cast):
    table, ava = start_table([cast.ava]), browsing(cast.ava)
    link = soup(ava.get(table.get_absolute_url())).select_one('a[href^="/accounts/?"]')["href"]
    fields = {"display_name": "Ava", "avatar": "tea"}
    assert ava.post(link, fields)["Location"] == table.get_absolute_url()
    assert ava.post("/accounts/?next=https://example.test/", fields)["Location"] == "/accounts/"
