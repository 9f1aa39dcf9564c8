"""Behind an HTTPS tunnel, HOKM_URL is all that is needed, whatever the tunnel passes on."""

import re
import socket
from http.cookies import SimpleCookie

import httpx
import pytest
from websockets.sync.client import connect

from tests.ops.watching import frame_at

NAME, ADDRESS = "family.tunnel.example", "https://family.tunnel.example"
FOR, HTTPS = {"X-Forwarded-For": "203.0.113.9"}, {"X-Forwarded-Proto": "https"}
TUNNELS = {
    "says all": {"Host": NAME} | FOR | HTTPS,
    "names no scheme": {"Host": NAME} | FOR,
    "passes bytes on": {"Host": NAME},
    "rewrites the host": {"Host": "localhost:8000"} | FOR | HTTPS,
    "rewrites it to a name": {"Host": "backend:8000", "X-Forwarded-Host": NAME} | FOR,
}


@pytest.fixture(scope="module")
def site_environment():
    # The second is left over from an attempt without the first.
    return {"HOKM_URL": ADDRESS, "HOKM_ALLOWED_HOSTS": NAME}


def host_a_table(site, origin, headers):
    """As a browser at `origin` does. Returns its cookies."""
    cookies = SimpleCookie()

    def sent():
        pairs = (f"{name}={cookie.value}" for name, cookie in cookies.items())
        return headers | {"Cookie": "; ".join(pairs)}

    def ask(path, **form):
        posted = {"Origin": origin, "X-CSRFToken": cookies["csrftoken"].value} if form else {}
        method = "POST" if form else "GET"
        response = httpx.request(
            method, site.url + path, data=form, headers=sent() | posted, trust_env=False
        )
        assert response.status_code == (302 if form else 200), response.text
        for line in response.headers.get_list("Set-Cookie"):
            cookies.load(line)
        return response

    ask("/accounts/guest/")
    ask("/accounts/guest/", display_name="Ava")
    path = ask("/tables/new/", game="hokm").headers["Location"]
    assert re.fullmatch(r"/t/\d+/", path)
    assert ADDRESS + path in ask(path).text
    passed_on = sent()
    with connect(
        f"ws://{passed_on.pop('Host')}/ws{path}",
        sock=socket.create_connection(("127.0.0.1", site.port)),
        origin=origin,
        additional_headers=passed_on,
    ) as connection:
        assert frame_at(connection, 0).stage == "lobby"
    return cookies


@pytest.mark.parametrize("headers", TUNNELS.values(), ids=TUNNELS)
def test_pages_forms_and_sockets_work_through_a_tunnel(site, headers):
    assert host_a_table(site, ADDRESS, headers)["sessionid"]["secure"]


def test_so_they_do_through_one_that_rewrites_the_host_and_says_nothing(site):
    assert "sessionid" in host_a_table(site, ADDRESS, {"Host": f"127.0.0.1:{site.port}"})


def test_the_hosts_own_browser_still_works_and_its_invitations_are_public(site):
    assert not host_a_table(site, site.url, {"Host": f"127.0.0.1:{site.port}"})["sessionid"][
        "secure"
    ]


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        (NAME, f"http://{NAME}"),
        (NAME, "http://localhost:8000"),
        ("localhost:8000", "http://localhost:9"),
    ],
)
def test_a_form_from_any_other_origin_is_still_refused(site, host, origin):
    headers = {"Host": host, "Origin": origin, "Cookie": f"csrftoken={'t' * 32}"}
    refusal = site.client().post("/accounts/guest/", data={"display_name": "Ava"}, headers=headers)
    assert (refusal.status_code, "set HOKM_URL" in refusal.text) == (403, True)
