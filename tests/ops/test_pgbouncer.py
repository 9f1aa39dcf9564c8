"""The site behind real PgBouncer in transaction mode, as docs/operators/deployment.md shows."""

from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psycopg
import pytest
from django.conf import settings
from django.db import connection, connections

from games.models import Move, Table
from games.services.audit import audit
from tests.ops.commands import hokm
from tests.ops.test_time_outs import SHOW
from tests.ops.watching import play_to_the_end
from tests.support.site import Site, database_url
from tests.support.tables import new_user, start_table
from tools.servers import PgBouncer

pytestmark = [pytest.mark.servers, pytest.mark.django_db(transaction=True)]
SEVERAL = 8


def states_of_its_connections(bouncer):
    """Open transactions each keep one, so this reaches several."""
    with ExitStack() as stack:
        clients = [stack.enter_context(psycopg.connect(bouncer.url)) for _ in range(SEVERAL)]
        return {client.execute(SHOW).fetchone() for client in clients}


def through(bouncer):
    database = connections.create_connection("default")
    address = {"PORT": urlsplit(bouncer.url).port, "NAME": "hokm"}
    database.settings_dict = connection.settings_dict | address
    return closing(database)


@pytest.fixture
def bouncer():
    with PgBouncer(database_url()) as server:
        assert states_of_its_connections(server) == {("2s", "10s")}
        yield server


def test_a_match_is_played_backed_up_and_restored_and_nothing_is_left_behind(bouncer, tmp_path):
    host, site = new_user(), Site(DATABASE_URL=bouncer.url)
    given = {"DATABASE_URL": bouncer.url, "HOKM_DATA_DIR": tmp_path}
    given["HOKM_SECRET_KEY"] = settings.SECRET_KEY
    table = start_table([host], first=0, options={"match_target_points": 1})
    site.start()
    try:
        with site.socket(client := site.client(host), table.code) as socket:
            play_to_the_end(socket, client, table)
        assert hokm("backup", tmp_path / "site.gz", **given).returncode == 0
    finally:
        site.stop()
    played = list(Move.objects.order_by("pk").values_list("text"))
    Move.objects.all().delete()

    restored = hokm("restore", tmp_path / "site.gz", "--overwrite", **given)

    assert restored.returncode == 0, restored.stderr
    assert played and list(Move.objects.order_by("pk").values_list("text")) == played
    assert not any(batch.findings for batch in audit(Table.objects.all()))
    assert states_of_its_connections(bouncer) == {("2s", "10s")}
    with connection.cursor() as cursor:
        locks = (
            "SELECT 1 FROM pg_locks JOIN pg_database ON oid = database "
            "WHERE locktype = 'advisory' AND datname = current_database()"
        )
        assert not cursor.execute(locks).fetchall()


def test_rows_can_be_read_in_chunks_outside_a_transaction(bouncer):
    with through(bouncer) as database, database.chunked_cursor() as cursor:
        cursor.execute("SELECT generate_series(1, 3)")
        assert [cursor.fetchmany(1) for _ in range(3)] == [[(1,)], [(2,)], [(3,)]]


def test_a_pgbouncer_that_refuses_the_time_outs_still_serves_and_the_log_says_why(caplog):
    strict = {"ignore_startup_parameters = options": ""}
    with PgBouncer(database_url(), strict) as bouncer, through(bouncer) as database:
        assert database.cursor().execute("SELECT 1").fetchone() == (1,)
    assert "ignore_startup_parameters" in caplog.text
