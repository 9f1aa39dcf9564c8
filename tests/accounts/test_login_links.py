import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
import time_machine
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import links
from accounts.models import LoginLink, User
from games.services import housekeeping
from tests.accounts.steps import complaint, is_logged_in, soup
from tests.support.tables import now_at, start_table


def link_from(client, **fields):
    return re.search(r"/in/\w+/", client.post("/accounts/link/", fields).text)[0]


def guest_browser(name):
    browser = Client()
    browser.post("/accounts/guest/", {"display_name": name})
    return browser, get_user(browser)


def test_a_link_logs_a_second_browser_in_and_leaves_the_first(client, guest):
    link, second = link_from(client, next="/t/123456789012/"), Client()
    assert soup(second.get(link)).h1.get_text() == "Are you مهسا?"
    assert not is_logged_in(second)
    assert second.post(link).url == "/t/123456789012/"
    assert get_user(second) == get_user(client) == guest
    assert second.get(link).url == second.post(link).url == "/t/123456789012/"


def test_only_a_logged_in_post_makes_a_link(client, guest):
    assert "/in/" not in client.get("/accounts/link/").text
    assert Client().post("/accounts/link/").url.startswith("/accounts/login/")
    assert not LoginLink.objects.exists()


def test_a_link_is_good_once(client, guest):
    link, late = link_from(client), Client()
    Client().post(link)
    refused = late.post(link)
    assert (refused.status_code, is_logged_in(late)) == (409, False)
    assert "works once" in complaint(refused)
    assert late.post(f"/in/{'0' * 32}/").status_code == 404


def test_of_browsers_that_race_for_a_link_one_gets_in(client, transactional_db, monkeypatch):
    client.force_login(User.objects.create_guest("Mahsa"))
    link, all_have_read, spend = link_from(client), Barrier(3), links.spend
    monkeypatch.setattr(links, "spend", lambda row: (all_have_read.wait(20), spend(row))[1])

    def follow(_):
        try:
            return Client().post(link).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as threads:
        assert sorted(threads.map(follow, range(3))) == [302, 409, 409]


@pytest.mark.parametrize(("seconds", "status"), [(890, 302), (901, 409)])
def test_a_link_lasts_fifteen_minutes(client, guest, seconds, status):
    link = link_from(client)
    with time_machine.travel(timezone.now() + timedelta(seconds=seconds)):
        assert Client().post(link).status_code == status
        housekeeping.clean_up()
    assert LoginLink.objects.exists() == (status == 302)


def change_password(user):
    user.set_password("another-long-password")
    user.save()


def disable(user):
    user.is_active = False
    user.save()


def disable_and_enable(user):
    disable(user)
    user.is_active = True
    user.save()


@pytest.mark.parametrize("change", [change_password, disable, disable_and_enable, User.delete])
def test_whatever_ends_a_login_ends_its_links(client, cast, change):
    client.force_login(cast.ava)
    link, second = link_from(client), Client()
    change(cast.ava)
    assert "Ava" not in second.get(link).text
    assert second.post(link).status_code >= 400
    assert not is_logged_in(second)


def test_the_makers_own_browser_does_not_spend_the_link(client, guest, cast):
    table, link = start_table([cast.ava, guest]), link_from(client)
    assert "already knows you" in client.get(link).text
    client.post(link)
    assert now_at(table).seat_of(guest.pk) == 1
    assert Client().post(link).status_code == 302


@pytest.mark.parametrize("brings", [True, False])
def test_a_guest_in_the_second_browser_can_be_brought_along(client, guest, cast, brings):
    second, other = guest_browser("Mahsa")
    table, link = start_table([cast.ava, other]), link_from(client)
    assert soup(second.get(link)).select("[name=bring_guest][checked]")
    second.post(link, {"bring_guest": "on"} if brings else {})
    assert get_user(second) == guest
    assert now_at(table).seats[1].user_id == (guest.pk if brings else None)


def test_a_guest_keeps_their_seat_until_their_last_browser_logs_out(client, guest, cast):
    table, second = start_table([cast.ava, guest]), Client()
    second.post(link_from(client))
    assert "no way back" not in client.get("/accounts/logout/").text
    client.post("/accounts/logout/")
    assert now_at(table).seat_of(guest.pk) == 1
    assert "no way back" in second.get("/accounts/logout/").text
    second.post("/accounts/logout/")
    assert now_at(table).seat_of(guest.pk) is None


def test_the_token_is_in_no_row_download_or_referer(client, guest):
    link = link_from(client)
    data = json.loads(client.get("/history/data.json").getvalue())
    assert len(data["account"]["login_links"]) == 1
    assert link.split("/")[2] not in str([data, *LoginLink.objects.values()])
    assert Client().get(link)["Referrer-Policy"] == "strict-origin"


def test_a_failed_request_is_logged_without_the_token(client, guest, monkeypatch, caplog):
    link = link_from(client)
    monkeypatch.setattr(links, "is_good", lambda link: 1 / 0)
    Client(raise_request_exception=False).get(link)
    (console,) = (handler for handler in logging.root.handlers if handler.name == "console")
    written = "".join(map(console.format, caplog.records))
    assert "/in/TOKEN/" in written
    assert link not in written


def test_links_are_limited(client, guest, settings):
    settings.HOKM_RATE_LIMITS = True
    answers = [client.post("/accounts/link/").status_code for _ in range(21)]
    assert answers == [200] * 20 + [429]
