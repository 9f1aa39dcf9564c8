"""What people and monitors are told when a part fails. The faults command does it for real."""

import socket
import threading
from datetime import timedelta

import pytest
from django.db import InternalError, OperationalError, connection
from django.test import Client
from django.utils import timezone

from benchmarks.faults.ledger import Stored, differences
from benchmarks.faults.players import Sent
from common.ratelimits import CHAT
from games import bots, snapshots
from games.models import Move
from games.runner import Runner
from games.services import tables
from hokm_site import background
from tests.support.site import eventually
from tests.support.tables import new_user, now_at, start_table


def failing(verbs, error):
    def execute(run, sql, *args):
        if sql.startswith(verbs):
            raise error
        return run(sql, *args)

    return connection.execute_wrapper(execute)


@pytest.mark.parametrize(
    ("verbs", "error"),
    [("INSERT", OperationalError), ("UPDATE", InternalError), ("SELECT", OperationalError)],
)
def test_a_move_that_cannot_be_saved_gets_a_503_and_can_be_sent_again(cast, verbs, error):
    table, client = start_table(cast.four, first=0), Client(raise_request_exception=False)
    client.force_login(cast.ava)
    url, form = f"/t/{table.code}/move/", {"move": "trump H", "version": table.version}
    with failing(verbs, error("disk full")):
        refusal = client.post(url, form, headers={"HX-Request": "true"})
    assert refusal.status_code == 503
    assert "Try again" in refusal.text
    assert not Move.objects.exists()
    assert client.post(url, form).status_code == 204


@pytest.fixture
def well(db, monkeypatch):
    runner = Runner()
    runner.look()
    monkeypatch.setattr(background, "runner", runner)
    monkeypatch.setattr(background.hub.relay, "is_working", True)


def unwell(client):
    response = client.get("/healthz")
    parts = [name for name, state in response.json().items() if state != "ok"]
    assert response.status_code == (503 if parts else 200)
    return parts


def test_health_fails_with_the_database(well, client):
    assert unwell(client) == []
    with failing("SELECT", OperationalError()):
        assert unwell(client) == ["database"]


def test_health_fails_with_the_channel_layer(well, client, settings):
    settings.REDIS_URL, background.hub.relay.is_working = "redis://unused", False
    assert unwell(client) == ["channel_layer"]


def test_health_fails_when_the_runner_stops_looking(well, client, time_machine):
    time_machine.move_to(timezone.now() + timedelta(seconds=11))
    assert unwell(client) == ["runner"]


def test_rates_still_hold_while_redis_is_away(settings):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{closed.getsockname()[1]}"
        assert [CHAT.spend("ava") for _ in range(21)] == [True] * 20 + [False]


def test_a_bot_that_never_answers_holds_up_no_other_table_and_is_rejected(
    transactional_db, monkeypatch, time_machine
):
    released, asked, choose = threading.Event(), [], bots.choose

    def stall_seat_one(level, view, *args):
        if view.seat == 1:
            asked.append(view)
            released.wait(60)
        return choose(level, view, *args)

    def look_until(check):
        eventually(lambda: runner.look() is not None and check())

    monkeypatch.setattr(bots, "choose", stall_seat_one)
    runner, stalled = Runner(), start_table([new_user()], first=1)
    try:
        look_until(lambda: asked)
        time_machine.move_to(timezone.now() + timedelta(seconds=30))
        other = start_table([new_user()], first=3)
        look_until(lambda: now_at(other).to_act == 0)
        time_machine.shift(31)
        look_until(lambda: now_at(stalled).seats[1].rejected)
        assert len(asked) == 1
    finally:
        released.set()


def test_memory_keeps_only_the_tables_that_are_watched_or_in_play(cast, time_machine):
    watched, closed, quiet = (start_table(cast.four) for _ in range(3))
    time_machine.move_to(timezone.now() + timedelta(minutes=5))
    busy = start_table(cast.four)
    tables.close_for_site(closed.code)
    codes = [now_at(table).table.code for table in (watched, closed, quiet, busy)]
    snapshots.forget_idle(keep={watched.code})
    assert list(filter(snapshots.cached, codes)) == [watched.code, busy.code]


@pytest.mark.parametrize(
    ("statuses", "kept", "is_sound"),
    [
        ([204, 409], "play AS", True),
        ([None], "play AS", True),
        ([None], None, True),
        ([204], None, False),
        ([204], "play KS", False),
        ([204, 204], "play AS", False),
        ([409], "play AS", False),
        ([], "play AS", False),
        ([500], None, False),
    ],
)
def test_the_faults_command_would_see_a_lost_or_doubled_move(statuses, kept, is_sound):
    sent = {5: [Sent(0, "play AS", status) for status in statuses]}
    stored = {5: Stored(0, kept, by_bot=False)} if kept else {}
    assert (list(differences(sent, stored)) == []) is is_sound
