"""A process's threads share ten connections to PostgreSQL."""

import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import psycopg
import pytest
from django.db import connection

from hokm_site.postgresql.base import DatabaseWrapper
from hokm_site.postgresql.pool import Pool
from tests.ops.watching import frame_at, post_a_move
from tests.support.site import database_url, eventually
from tests.support.tables import new_user, start_table

pytestmark = pytest.mark.servers
NAME = "counted-worker"


@pytest.fixture(scope="module")
def site_environment():
    return {"PGAPPNAME": NAME, "PGOPTIONS": "-c lock_timeout=0"}


@pytest.fixture
def connect(site):
    with ExitStack() as opened:
        yield lambda: opened.enter_context(psycopg.connect(database_url(), autocommit=True))


def test_a_worker_with_work_for_twice_as_many_holds_ten(site, connect):
    probe, holder = connect(), connect()

    def held(condition="true"):
        query = f"SELECT count(*) FROM pg_stat_activity WHERE application_name = %s AND {condition}"
        return probe.execute(query, [NAME]).fetchone()[0]

    def play(client, table):
        with site.socket(client, table.code) as socket:
            frame_at(socket, 0)
            return client.get(table.get_absolute_url()).status_code

    hosts = [new_user() for _ in range(8)]
    tables, clients = [start_table([host], first=0) for host in hosts], [*map(site.client, hosts)]
    forms = [{"move": "trump H", "version": table.version} for table in tables]
    with ThreadPoolExecutor(24) as threads:
        # Every thread that reads a table now waits, with its connection: pages, moves and chores.
        with holder.transaction():
            holder.execute("LOCK games_table, games_connection")
            answers = [
                threads.submit(job)
                for client, table, form in zip(clients, tables, forms, strict=True)
                for job in (
                    partial(play, client, table),
                    partial(client.get, "/history/"),
                    partial(client.post, f"/t/{table.code}/move/", data=form),
                )
            ]
            eventually(lambda: held("wait_event_type = 'Lock'") >= 10)
        statuses = [getattr(one.result(), "status_code", one.result()) for one in answers]
    assert statuses == [200, 200, 204] * len(tables)
    # No connection has been closed since, so this is the most that there ever were.
    assert held() == 10


def test_connections_that_the_database_has_ended_fail_no_request(site, connect):
    host = new_user()
    table, client = start_table([host], first=0), site.client(host)
    post_a_move([client], table)
    ended = (
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = %s"
    )
    assert connect().execute(ended, [NAME]).fetchall()
    assert client.get(table.get_absolute_url()).status_code == 200


def test_a_full_pool_says_so_and_lends_again_what_it_is_given_back(connect):
    pool = Pool(1, patience=0)
    first = pool.take(connect)
    with pytest.raises(psycopg.OperationalError, match="all busy"):
        pool.take(connect)
    pool.give_back(first)
    assert pool.take(connect) is first


def test_a_thread_that_ends_with_a_connection_gives_it_back(site, monkeypatch):
    def backend():
        with connection.cursor() as cursor:
            return cursor.execute("SELECT pg_backend_pid()").fetchone()

    def in_a_new_thread():
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(backend).result()

    monkeypatch.setattr(DatabaseWrapper, "_shared", Pool(1, patience=0))
    first = in_a_new_thread()
    gc.collect()
    assert in_a_new_thread() == first


def test_a_connection_in_a_transaction_is_not_lent_again(connect):
    pool = Pool(1, patience=0)
    (first := pool.take(connect)).execute("BEGIN")
    pool.give_back(first)
    assert first.closed and not pool.take(connect).closed


def test_a_refusal_comes_with_its_cause_and_uses_up_no_place(connect):
    pool = Pool(1, patience=0)
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        pool.take(partial(psycopg.connect, database_url(), password="wrong"))
    assert not pool.take(connect).closed
