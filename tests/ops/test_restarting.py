"""SIGHUP restarts the workers one at a time. The faults command times the sockets' return."""

import signal
from contextlib import ExitStack

import psutil
import pytest
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder
from websockets.exceptions import ConnectionClosed

from games.models import Move, Table
from games.services import presence
from games.services.audit import audit
from tests.ops.watching import frame_at
from tests.support.site import Site, eventually
from tests.support.tables import new_user, now_at, start_table

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        server = Site("--workers", "2")
        server.start()
        eventually(lambda: presence.living_workers().count() == 2)
        yield server
        server.stop()
        call_command("flush", interactive=False, verbosity=0)


def workers_of(site):
    return set(psutil.Process(site.process.pid).children())


def test_people_play_on_while_every_worker_is_replaced(site):
    host, old = new_user(), workers_of(site)
    table = start_table([host], first=0, options={"match_target_points": 21}, turn_seconds=300)
    client, goodbyes, sent, version = site.client(host), [], [], 0
    # As from nginx, each request has a connection of its own.
    client.headers["Connection"] = "close"
    with ExitStack() as sockets:
        socket = sockets.enter_context(site.socket(client, table.code))
        site.process.send_signal(signal.SIGHUP)
        while workers_of(site) & old or not goodbyes:
            try:
                frame = frame_at(socket, version)
            except ConnectionClosed as closed:
                goodbyes.append(closed.rcvd.code)
                socket = sockets.enter_context(site.socket(client, table.code))
                continue
            if frame.moves:
                form = {"move": frame.moves[0], "version": frame.version}
                assert client.post(f"/t/{table.code}/move/", data=form).status_code == 204
                sent.append(frame.moves[0])
            version = frame.version + (frame.stage != "match_over")
        assert frame_at(socket, version).version >= version
    stored = Move.objects.filter(seat=0).order_by("pk").values_list("text", "bot_level")
    assert sent and list(stored) == [(move, "") for move in sent]
    assert set(goodbyes) == {4000} and len(workers_of(site)) == 2
    assert not now_at(table).seats[0].bot_level
    assert not any(batch.findings for batch in audit(Table.objects.all()))


def test_the_old_workers_stay_when_the_new_version_must_migrate(site):
    old, latest = workers_of(site), MigrationRecorder.Migration.objects.latest("pk")
    latest.delete()
    try:
        site.process.send_signal(signal.SIGHUP)
        [new] = eventually(lambda: workers_of(site) - old)
        eventually(lambda: not new.is_running())
    finally:
        latest.save()
    assert workers_of(site) == old
    assert site.client().get("/healthz").is_success
