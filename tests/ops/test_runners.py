"""Bots and timers in processes of their own, beside a site that has none."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.models import Heartbeat, Move, Table
from games.runner import claim_due
from games.services import presence
from games.services.audit import audit
from tests.ops.watching import TOKEN, count, play_to_the_end
from tests.support.site import PATIENCE, Site, eventually
from tests.support.tables import new_user, start_table

pytestmark = [pytest.mark.servers, pytest.mark.django_db(transaction=True)]


class RunnerProcess(Site):
    command = "runner"


def test_two_runners_at_once_claim_different_tables_and_neither_waits():
    tables = [start_table([new_user()], first=1) for _ in range(4)]
    Table.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    has_claimed, may_commit = threading.Event(), threading.Event()

    def claim_and_linger():
        try:
            with transaction.atomic():
                claims, _ = claim_due(most=2)
                has_claimed.set()
                assert may_commit.wait(PATIENCE)
            return claims
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(claim_and_linger)
        assert has_claimed.wait(PATIENCE)
        try:
            second, _ = claim_due(most=4)
        finally:
            may_commit.set()
    assert len(first.result()) == len(second) == 2
    assert {claim.code for claim in first.result() + second} == {table.code for table in tables}


def test_a_runner_plays_for_a_site_that_has_none_and_both_can_be_watched():
    host = new_user()
    runner, site = RunnerProcess(HOKM_METRICS_TOKEN=TOKEN), Site("--no-runner")
    site.environment = runner.environment
    runner.start()
    try:
        site.start()
        table = start_table([host], first=0, options={"match_target_points": 1})
        with site.socket(client := site.client(host), table.code) as socket:
            play_to_the_end(socket, client, table)
        by_bots = Move.objects.exclude(bot_level="").count()
        eventually(lambda: count(runner, "hokm_moves_total", by="bot") == by_bots)
        assert by_bots and count(site, "hokm_moves_total", by="bot") == 0
        assert not any(batch.findings for batch in audit(Table.objects.all()))
        assert [runner.client().get(path).status_code for path in ("/metrics", "/")] == [403, 404]

        assert presence.living_workers().count() == 2
        runner.stop()
        assert runner.process.returncode == 0
        assert presence.living_workers().count() == 1
        Heartbeat.objects.update(beat_at=timezone.now() - timedelta(seconds=11))
        health = site.client().get("/healthz")
        assert (health.status_code, health.json()["runner"]) == (503, "not running")
    finally:
        for server in (runner, site):
            if server.process:
                server.kill()
