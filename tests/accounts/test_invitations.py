from urllib.parse import parse_qs, urlsplit

import pytest
from django.conf import settings

from tests.accounts.steps import log_in, sign_up, soup
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.django_db

TABLE = "/t/123456789012/"
FORMS = {
    "/accounts/login/": {"username": "ava", "password": PASSWORD},
    "/accounts/signup/": {"username": "nima", "password1": PASSWORD, "password2": PASSWORD},
    "/accounts/guest/": {"display_name": "Nima"},
}


def test_an_invited_visitor_is_greeted_and_asked_only_for_a_name(client):
    page = soup(client.get("/accounts/login/", {"next": TABLE}))
    assert page.h1.get_text() == "You are invited to a table"
    actions = [form["action"] for form in page.select("main form")]
    assert actions == ["/accounts/guest/", "/accounts/login/"]


def test_anybody_else_gets_a_plain_login(client):
    assert soup(client.get("/accounts/login/", {"next": "/history/"})).h1.get_text() == "Log in"


@pytest.mark.parametrize("path", FORMS)
@pytest.mark.parametrize("carrier", ["query", "field", "session"])
def test_every_form_leads_to_the_table(client, cast, path, carrier):
    if carrier == "session":
        client.get("/accounts/login/", {"next": TABLE})
    query = f"?next={TABLE}" if carrier == "query" else ""
    field = {"next": TABLE} if carrier == "field" else {}
    assert client.post(path + query, FORMS[path] | field).url == TABLE


@pytest.mark.parametrize("path", FORMS)
def test_the_destination_outlasts_a_refusal_and_a_change_of_form(client, path):
    onward = "/history/?page=2&game=hokm"
    page = soup(client.post(path, {"next": onward})).main
    assert {field["value"] for field in page.select("[name=next]")} == {onward}
    links = {(url := urlsplit(a["href"])).path: parse_qs(url.query) for a in page.select("a")}
    for other in FORMS.keys() - {path}:
        assert links[other] == {"next": [onward]}


@pytest.mark.parametrize(
    "onward",
    [
        "https://elsewhere.example/",
        "//elsewhere.example/",
        "/\\elsewhere.example/",
        "/\t/elsewhere.example/",
        "javascript:alert(1)",
        pytest.param("/" + "a" * 20_000, id="huge"),
    ],
)
def test_a_destination_off_this_site_is_ignored(client, onward):
    assert sign_up(client, next=onward).url == "/"


def test_an_invitation_is_used_once_and_does_not_shorten_the_login(client, cast):
    client.get("/accounts/login/", {"next": TABLE})
    log_in(client, "ava")
    assert client.session.get_expiry_age() == settings.SESSION_COOKIE_AGE
    assert log_in(client, "ava").url == "/"
