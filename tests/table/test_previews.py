from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import links
from games.models import Table
from games.rules.registry import GAMES
from games.services import sharing
from tests.accounts.steps import soup
from tests.support.tables import hostless_table, open_table, play_hand, start_table


def tags(response):
    assert response.status_code == 200
    found = soup(response).select("meta[property^='og:']")
    return {
        tag["property"][3:]: tag["content"].replace("\u2068", "").replace("\u2069", "")
        for tag in found
    }


def hosted(user, language, **fields):
    host = Client(headers={"Accept-Language": language})
    host.force_login(user)
    return host, host.post("/tables/new/", fields).url


def shared_hand(table, user):
    hand = play_hand(table).hand
    sharing.set_sharing(hand, user.pk, shared=True)
    return f"/hand/{hand.share_token}/"


@pytest.mark.parametrize("game", GAMES)
def test_a_preview_says_who_invites_to_what_and_stores_nothing(client, cast, game):
    _, link = hosted(cast.ava, "en", game=game)
    with CaptureQueriesContext(connection) as queries:
        preview = tags(client.get(link))
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert preview["title"].lower().startswith(f"ava invites you to {game}")
    assert preview["url"] == f"http://testserver{link}"
    image = client.get(urlsplit(preview["image"]).path)
    assert image["Content-Type"].startswith("image/")


def test_a_preview_is_in_the_hosts_language_whoever_fetches_it(client, cast):
    host, link = hosted(cast.babak, "fa")
    response = client.get(link, headers={"Accept-Language": "en-US"})
    assert all(part in tags(response)["title"] for part in ("بابک", "حکم ۴ نفره", "دعوت"))
    assert "invites you to Hokm for 4" in soup(response).h1.get_text()
    host.post("/language/", {"language": "en"})
    assert tags(Client().get(link))["title"] == "بابک invites you to Hokm for 4"


@pytest.mark.parametrize(
    ("asked", "language"), [("de-DE,de;q=0.9", "fa"), ("", "fa"), ("de, en-GB;q=0.5", "en")]
)
@pytest.mark.parametrize("is_logged_in", [False, True])
def test_a_browser_that_asks_for_neither_language_gets_the_hosts(
    cast, asked, language, is_logged_in
):
    _, link = hosted(cast.babak, "fa")
    visitor = Client(headers={"Accept-Language": asked})
    if is_logged_in:
        visitor.force_login(cast.omid)
    assert [soup(visitor.get(path)).html["lang"] for path in (link, "/rules/")] == [language] * 2
    visitor.post("/language/", {"language": "en"})
    assert soup(visitor.get(link)).html["lang"] == "en"


def test_a_name_stays_text_and_a_table_needs_no_host(client, cast):
    cast.ava.display_name = '"><b>Ava'
    cast.ava.save()
    response = client.get(open_table([cast.ava]).get_absolute_url())
    assert tags(response)["title"].startswith('"><b>Ava invites')
    assert not soup(response).select("b")
    link = hostless_table(cast.four).get_absolute_url()
    assert tags(client.get(link))["title"] == "You are invited to Hokm for 4"


def test_a_shared_hand_has_a_preview_without_its_tables_code(client, cast):
    table = start_table(cast.four[:2], "pasur", 2)
    Table.objects.update(language="fa")
    response = client.get(shared_hand(table, cast.ava))
    assert tags(response)["title"] == "یک دور پاسور ۲ نفره سر میز Ava"
    assert "بابک" in tags(response)["description"]
    assert soup(response).html["lang"] == "fa"
    assert table.code not in response.text


def test_previews_do_not_help_to_guess_codes(client, cast, settings):
    link = open_table([cast.ava]).get_absolute_url()
    settings.HOKM_RATE_LIMITS = True
    for guess in range(200):
        client.get(f"/t/{guess:012}/")
    assert client.get(link).url == f"/accounts/login/?next={link}"
    assert tags(Client().get(link, REMOTE_ADDR="192.0.2.7"))


def test_a_link_opens_with_whatever_is_stuck_to_its_end(client, cast):
    table = start_table(cast.four[:2], "pasur", 2)
    sent = [
        table.get_absolute_url(),
        shared_hand(table, cast.ava),
        f"/in/{links.make_link(cast.ava, '')}/",
    ]
    endings = [")", "،", ").", "»", "؟", "%E2%80%8F", "%20بیا", "بیا", "🙂", "*", "%0Acome", "come"]
    for link in sent:
        for stuck in (*(link + end for end in endings), link[:-1] + ")", link[:-1] + "،"):
            response = client.get(stuck, follow=True)
            assert (response.status_code, response.request["PATH_INFO"]) == (200, link), stuck
    assert client.get(f"{sent[0]}hands").url == f"{sent[0]}hands/"
    for wrong in (f"{sent[0]}hands/x/", "/rules/hokm/)"):
        assert client.get(wrong).status_code == 404
