"""Several processes on one PostgreSQL and one Redis."""

import fcntl
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from games.models import Connection, Move, Table
from games.services.audit import audit
from tests.ops.watching import TOKEN, count, frame_at, goodbye, post_a_move
from tests.support.site import Site, eventually
from tests.support.tables import new_user, now_at, open_table, start_table

pytestmark = pytest.mark.servers
SETTINGS = {"HOKM_METRICS_TOKEN": TOKEN, "HOKM_RATE_LIMITS": "on"}


@pytest.fixture(scope="module")
def site_environment():
    return SETTINGS


@pytest.fixture(scope="module")
def other(site):
    """As on a second machine."""
    server = Site(**SETTINGS)
    server.start()
    yield server
    server.stop()


def test_a_move_reaches_another_process_at_the_cost_of_no_query(site, other):
    people = [new_user() for _ in range(4)]
    table, clients = start_table(people), [site.client(person) for person in people]
    with other.socket(clients[0], table.code) as connection:
        frame_at(connection, 0)
        before = count(other, "hokm_queries_total", pool="sockets")
        for _ in range(6):
            version = post_a_move(clients, table)
            assert frame_at(connection, version).version == version
        assert count(other, "hokm_queries_total", pool="sockets") == before


def test_bots_move_once_and_are_seen_on_every_process(site, other):
    def bot_moves():
        return sum(count(server, "hokm_moves_total", by="bot") for server in (site, other))

    host = new_user()
    table, client = (
        start_table([host], first=0, options={"match_target_points": 1}),
        site.client(host),
    )
    with site.socket(client, table.code) as here, other.socket(client, table.code) as there:
        version = 0
        while (frame := frame_at(there, version)).stage != "match_over":
            version = post_a_move([client], table) if frame.moves else frame.version + 1
        assert frame_at(here, frame.version).stage == "match_over"
    stored = Move.objects.filter(hand__table=table).exclude(bot_level="").count()
    eventually(lambda: bot_moves() == stored)
    assert not any(batch.findings for batch in audit(Table.objects.all()))


def test_a_logout_on_one_process_ends_the_socket_on_another(site, other):
    host = new_user()
    client = site.client(host)
    with other.socket(client, open_table([host]).code) as connection:
        client.post("/accounts/logout/")
        assert goodbye(connection).code == 4401


def test_a_rate_is_shared_by_all_processes(site, other):
    host = new_user()
    clients = [site.client(host), other.client(host)]
    statuses = [clients[turn % 2].get("/t/100000000000/").status_code for turn in range(21)]
    assert statuses == [404] * 20 + [429]


def test_requests_that_race_on_two_processes_open_no_twenty_first_table(site, other):
    host = new_user()
    for _ in range(19):
        open_table([host])
    clients = [server.client(host) for server in (site, other) * 4]
    with ThreadPoolExecutor(len(clients)) as threads:
        statuses = threads.map(lambda client: client.post("/tables/new/").status_code, clients)
        assert sorted(statuses) == [302] + [429] * 7


def test_workers_are_replaced_counted_together_and_stopped(site):
    def workers():
        return supervisor.children()

    host = new_user()
    table, pair = open_table([host]), Site("--workers", "2", **SETTINGS)
    pair.start()
    supervisor = psutil.Process(pair.process.pid)
    try:
        with ExitStack() as stack:
            for _ in range(6):
                stack.enter_context(pair.socket(pair.client(host), table.code))
            assert count(pair, "hokm_sockets") == 6
            victim, survivor = workers()
            victim.kill()
            eventually(lambda: len(set(workers()) - {victim}) == 2)
            assert survivor in workers()
            last = workers()
            pair.stop()
        assert pair.process.returncode == 0
        assert not any(worker.is_running() for worker in last)
    finally:
        pair.kill()


def test_workers_do_not_outlive_their_supervisor_nor_leave_anybody_present(site):
    host = new_user()
    table, pair = open_table([host]), Site("--workers", "2")
    pair.start()
    with pair.socket(pair.client(host), table.code) as connection:
        assert host.pk in now_at(table).present
        pair.kill()
        assert goodbye(connection).code == 4000
    eventually(lambda: not Connection.objects.filter(user=host).exists())
    assert now_at(table).present == {}


def test_the_metrics_folder_is_locked_against_ageing_and_its_loss_stops_no_worker(site, tmp_path):
    pair = Site("--workers", "2", TMPDIR=str(tmp_path), **SETTINGS)
    pair.start()
    try:
        [folder] = tmp_path.glob("hokm-metrics-*")
        # This is how systemd-tmpfiles asks whether it may clear a folder.
        with ExitStack() as stack, pytest.raises(BlockingIOError):
            stack.callback(os.close, opened := os.open(folder, os.O_RDONLY))
            fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.rmtree(folder.rename(tmp_path / "aged"))
        workers = psutil.Process(pair.process.pid).children()
        for worker in workers:
            worker.kill()
        eventually(lambda: not any(worker.is_running() for worker in workers))
        assert pair.client().get("/rules/").is_success
        assert count(pair, "hokm_request_seconds_count") > 0
    finally:
        pair.stop()
