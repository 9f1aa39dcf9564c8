"""A login lasts for as long as it is used."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.services import housekeeping, moves
from tests.accounts.steps import is_logged_in, log_in
from tests.support.tables import now_at, start_table

YEAR = 365 * 24 * 60 * 60
MONTHS = timedelta(days=200)


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(timezone.now().replace(hour=12))
    return time_machine


@pytest.fixture
def play(client, guest):
    """Posts the guest's next move. They are the Hakem, so the first two are theirs."""
    table = start_table([guest], first=0)

    def post():
        now = now_at(table)
        fields = {"version": now.table.version, "move": str(now.state.legal_moves()[0])}
        return client.post(f"/t/{table.code}/move/", fields)

    return post


def test_a_guest_who_keeps_visiting_is_never_logged_out_or_cleared_away(client, guest, clock):
    for _visit in range(3):
        clock.shift(MONTHS)
        cookie = client.get("/").cookies["sessionid"]
        assert (cookie["max-age"], cookie["httponly"]) == (YEAR, True)
        assert "sessionid" not in client.get("/").cookies
        housekeeping.clean_up()
        assert is_logged_in(client)
    clock.shift(timedelta(days=366))
    client.get("/")
    assert not is_logged_in(client)


def test_moves_alone_renew_the_login_and_the_csrf_cookie(client, play, clock):
    for _move in range(2):
        clock.shift(MONTHS)
        answer = play()
        assert answer.status_code == 204
        assert {"sessionid", "csrftoken"} <= answer.cookies.keys()
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)


def test_the_days_other_moves_ask_about_the_login_only_once(play, clock):
    clock.shift(MONTHS)
    play()
    with CaptureQueriesContext(connection) as queries:
        assert play().status_code == 204
    assert sum("django_session" in query["sql"] for query in queries) == 1


def test_a_session_that_another_process_or_release_made_is_renewed(client, guest):
    row = Session.objects.get()
    row.session_key, row.expire_date = "k" * 32, timezone.now() + timedelta(hours=1)
    row.save()
    client.cookies["sessionid"] = row.session_key
    assert client.get("/").cookies["sessionid"].value == row.session_key
    assert Session.objects.get(pk=row.pk).expire_date > timezone.now() + timedelta(days=364)


def test_a_login_that_ends_during_a_request_is_not_brought_back(play, clock, monkeypatch):
    clock.shift(MONTHS)
    monkeypatch.setattr(moves, "move_as_person", lambda *move: Session.objects.all().delete())
    answer = play()
    assert (answer.status_code, "sessionid" in answer.cookies) == (204, False)
    assert not Session.objects.exists()


def test_a_new_login_is_not_overwritten_by_the_old_one(client, guest, cast, clock):
    old_key = client.session.session_key
    clock.shift(MONTHS)
    assert log_in(client, "ava").cookies["sessionid"].value == Session.objects.get().pk != old_key


def test_a_page_is_served_even_if_the_renewal_cannot_be_saved(client, guest, clock):
    def read_only(execute, sql, *more):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *more)

    clock.shift(MONTHS)
    with connection.execute_wrapper(read_only):
        assert client.get("/").status_code == 200


def test_a_visitors_invitation_is_still_kept_for_a_day_only(client, db, clock):
    client.get("/accounts/login/", {"next": "/t/123456789012/"})
    assert client.cookies["invitation"]["max-age"] == 24 * 60 * 60
    assert not Session.objects.exists()
