"""Two workers behind real nginx, configured as docs/operators/deployment.md shows."""

import ssl
from contextlib import ExitStack

import httpx
import psutil
import pytest
from django.core.management import call_command
from playwright.sync_api import expect
from websockets.sync.client import connect

from games.models import Connection, Table
from games.services import presence
from games.services.audit import audit
from tests.ops.watching import frame_at
from tests.support.site import PATIENCE, Site, eventually
from tools.servers import Nginx

pytestmark = pytest.mark.servers
NAME = "hokm.example"


@pytest.fixture(scope="module")
def nginx():
    with Nginx() as server:
        server.url = f"https://127.0.0.1:{server.port}"
        server.trust = ssl.create_default_context(cafile=server.folder / "fullchain.pem")
        yield server


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker, nginx):
    with django_db_blocker.unblock():
        server = Site("--workers", "2", HOKM_URL=nginx.url)
        server.port, server.url = nginx.site_port, f"http://127.0.0.1:{nginx.site_port}"
        server.start()
        yield server
        server.stop()
        call_command("flush", interactive=False, verbosity=0)


class Guest(httpx.Client):
    def __init__(self, nginx, name):
        super().__init__(base_url=nginx.url, verify=nginx.trust, timeout=PATIENCE, trust_env=False)
        self.nginx = nginx
        self.get("/accounts/guest/")
        self.do("/accounts/guest/", display_name=name)

    def do(self, path, **form):
        headers = {"Origin": self.nginx.url, "X-CSRFToken": self.cookies["csrftoken"]}
        response = self.post(path, data=form, headers=headers)
        assert response.status_code < 400, response.text
        return response

    def watch(self, path):
        return connect(
            f"wss://127.0.0.1:{self.nginx.port}/ws{path}",
            ssl=self.nginx.trust,
            origin=self.nginx.url,
            additional_headers={"Cookie": f"sessionid={self.cookies['sessionid']}"},
            proxy=None,
            max_queue=None,
        )


def test_a_match_is_played_across_two_workers(site, nginx):
    guests = [Guest(nginx, name) for name in ("Ava", "بابک", "Cyrus", "دریا")]
    path = guests[0].do("/tables/new/", match_target_points=1).headers["Location"]
    for seat in (1, 2, 3):
        guests[seat].do(f"{path}sit/", seat=seat)
    eventually(lambda: presence.living_workers().count() == 2)
    workers = psutil.Process(site.process.pid).children()
    with ExitStack() as stack:
        sockets = []
        for seat, guest in enumerate(guests):
            # While one worker is paused, the other must take the socket.
            workers[seat % 2].suspend()
            try:
                sockets.append(stack.enter_context(guest.watch(path)))
            finally:
                workers[seat % 2].resume()
        eventually(lambda: Connection.objects.count() == 4)
        assert len(set(Connection.objects.values_list("worker"))) == 2

        guests[0].do(f"{path}start/")
        version = Table.objects.get().version
        while (frames := [frame_at(one, version) for one in sockets])[0].stage != "match_over":
            for guest, frame in zip(guests, frames, strict=True):
                if frame.moves:
                    guest.do(f"{path}move/", move=frame.moves[0], version=frame.version)
            version = frames[0].version + 1
    assert {frame.stage for frame in frames} == {"match_over"}
    assert not any(batch.findings for batch in audit(Table.objects.all()))
    assert all(cookie.secure for cookie in guests[0].cookies.jar)


def test_plain_http_is_sent_to_https(nginx):
    url = f"http://127.0.0.1:{nginx.plain_port}/rules/?a=b"
    response = httpx.get(url, headers={"Host": NAME}, trust_env=False)
    assert response.headers["Location"] == f"https://{NAME}/rules/?a=b"


def test_a_stopped_site_is_a_friendly_page_that_comes_back_by_itself(site, nginx, browser):
    site.stop()
    with browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        try:
            response = page.goto(f"{nginx.url}/rules/")
            assert (response.status, response.header_value("Hokm-Site")) == (502, None)
            expect(page.locator("[lang=en]")).to_contain_text("Your game is saved")
            expect(page.locator("[lang=fa]")).to_contain_text("بازی شما ذخیره شده است")
        finally:
            site.start()
        expect(page.locator(".masthead")).to_be_visible()
        assert page.url == f"{nginx.url}/rules/"
