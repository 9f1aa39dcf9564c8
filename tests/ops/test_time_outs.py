"""PostgreSQL's time-outs bound a request, and spare work on the whole database."""

import io
import os
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection, connections, transaction

from hokm_site import environment
from hokm_site.server import schema
from tests.support.site import database_url, eventually

pytestmark = [pytest.mark.servers, pytest.mark.django_db(transaction=True)]
SHOW = (
    "SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')"
)


def time_outs():
    with transaction.atomic(), connection.cursor() as cursor:
        return cursor.execute(SHOW).fetchone()


@pytest.mark.parametrize(
    ("query", "expected"),
    [("", ("2s", "10s")), ("?options=-c%20lock_timeout%3D7s", ("7s", "10s"))],
)
def test_connections_have_time_outs_unless_the_address_sets_its_own(
    monkeypatch, tmp_path, query, expected
):
    address = os.environ["HOKM_TEST_DATABASE_URL"]
    monkeypatch.setenv("DATABASE_URL", address + query)
    with psycopg.connect(address, **environment.database(tmp_path)["OPTIONS"]) as made:
        assert made.execute(SHOW).fetchone() == expected


def test_a_start_waits_for_another_machines_migration_past_the_time_out(monkeypatch):
    # This thread's own connection keeps the usual ones.
    connection.ensure_connection()
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "options", "-c lock_timeout=1ms")

    def start():
        try:
            schema.migrate()
            return time_outs()
        finally:
            connections.close_all()

    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND waitstart < now() - interval '0.1s'"
    with ThreadPoolExecutor(1) as thread, psycopg.connect(database_url(), autocommit=True) as probe:
        with schema.changing():
            started = thread.submit(start)
            eventually(lambda: started.done() or probe.execute(waiting).fetchone())
        assert started.result() == ("1ms", "0")


def test_a_backup_and_a_restore_have_no_time_outs(tmp_path):
    seen = set()

    def note(execute, sql, *args):
        if "games_move" in sql and connection.in_atomic_block:
            seen.add(connection.connection.execute(SHOW).fetchone())
        return execute(sql, *args)

    with connection.execute_wrapper(note):
        call_command("backup", tmp_path / "site.gz", stdout=io.StringIO())
        call_command("restore", tmp_path / "site.gz", stdout=io.StringIO())
    assert seen == {("0", "0")}
    assert time_outs() == ("2s", "10s")
