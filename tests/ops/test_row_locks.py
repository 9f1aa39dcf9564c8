"""A machine that vanishes in a transaction leaves its table's row locked. Only that table waits."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from games.models import Table
from tests.ops.watching import frame_at, post_a_move
from tests.support.site import database_url, eventually
from tests.support.tables import new_user, now_at, start_table

pytestmark = pytest.mark.servers


@contextmanager
def locked(table, kind="UPDATE"):
    with psycopg.connect(database_url()) as vanished:
        vanished.execute(f"SELECT 1 FROM games_table WHERE id = %s FOR {kind}", [table.pk])
        yield


def waiting_for_locks():
    with psycopg.connect(database_url()) as probe:
        return probe.execute(
            "SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted"
        ).fetchone()


def name_trump(client, table):
    form = {"move": "trump H", "version": table.version}
    return client.post(f"/t/{table.code}/move/", data=form, headers={"HX-Request": "true"})


def test_moves_sockets_and_bots_at_other_tables_go_on(site):
    ava, babak = new_user(), new_user()
    stuck, other = start_table([ava], first=0), start_table([babak], first=0)
    tabs, client = [site.client(ava) for _ in range(4)], site.client(babak)
    with ThreadPoolExecutor(len(tabs)) as pool, locked(stuck):
        answers = [pool.submit(name_trump, tab, stuck) for tab in tabs]
        assert eventually(lambda: waiting_for_locks()[0]) == 1
        with site.socket(client, other.code) as socket:
            post_a_move([client], other)
            frame_at(socket, post_a_move([client], other) + 3)
        refusals = [answer.result() for answer in answers]
    assert {(refusal.status_code, "Try again" in refusal.text) for refusal in refusals} == {
        (503, True)
    }
    assert name_trump(tabs[0], stuck).status_code == 204


def test_the_runner_passes_over_a_locked_table_and_returns_to_it(site):
    stuck, other = (start_table([new_user()], first=0) for _ in range(2))
    for table in (stuck, other):
        table.seats.update(bot_level="casual", user=None)
    # This kind of lock lets the test make the table due, and still keeps a runner out.
    with locked(stuck, "KEY SHARE"):
        Table.objects.filter(pk=stuck.pk).update(due_at=stuck.created_at, edits=99)
        Table.objects.filter(pk=other.pk).update(due_at=other.created_at, edits=99)
        eventually(lambda: now_at(other).move_count)
        assert now_at(stuck).move_count == 0
    eventually(lambda: now_at(stuck).move_count)
