"""Backups, taken and restored by the real commands."""

import gzip
import io
import json
import os
import threading
import uuid

import psycopg
import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command
from django.db import connections

from accounts import mail
from accounts.links import make_link
from games.models import Move, OpenedRecord, QuickPlay, Table
from games.services import clock, presence, receipts, talk
from games.services.history import keep_summary
from games.services.stats import counting
from hokm_site.backups import saving
from hokm_site.backups.archive import read_batches, stored_models
from tests.circles.stored import store_a_circle
from tests.ops.commands import hokm
from tests.practice.days import store_some_practice
from tests.support.site import session_key
from tests.support.tables import new_user, play_match, start_table, step
from tests.tournaments.events import Event

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table():
    people = [new_user('دریا "O\'Hara"\u200c🃏'), new_user(is_guest=True)]
    people[0].groups.create(name="Family").permissions.set(Permission.objects.all()[:2])
    session_key(people[1])
    play_match(start_table(people, "pasur", 2, {"match_target_points": 21}))
    table = start_table(people, first=0)
    talk.say(table.code, people[0].pk, "سلام")
    people[0].user_permissions.add(Permission.objects.first())
    LogEntry.objects.log_actions(people[0].pk, [table], CHANGE)
    OpenedRecord.objects.create(hands=[{"moves": [[0, "trump H"]]}])
    receipts.once("a request", lambda: "/rules/")
    mail.queue("home@hokm.example", "https://hokm.example", "192.0.2.1")
    make_link(people[1], "/")
    table.join_requests.create(user=new_user(), kind="watch")
    QuickPlay.objects.create(user=people[0], bot_level="casual")
    store_a_circle(people, table)
    event = Event(2, system="duplicate", rounds=1, hands=1).start()
    event.post("pause")
    store_some_practice(people[0])
    keep_summary(people[0].pk, {})
    clock.beat()
    counting.catch_up()
    return table


@pytest.fixture
def backup(table, tmp_path):
    call_command("backup", tmp_path / "site.gz", stdout=io.StringIO())
    return tmp_path / "site.gz"


def contents(path):
    return {batch.model: batch.rows for batch in read_batches(path)}


def everything():
    return {
        model: list(model._base_manager.order_by("pk").values_list())
        for model in stored_models(apps)
    }


def test_the_backup_that_these_tests_restore_has_rows_of_every_model(backup):
    absent = {model._meta.label for model in stored_models(apps)} - contents(backup).keys()
    # A restore forgets who was connected.
    assert absent == {"games.Worker", "games.Connection"}


def test_a_backup_is_private_and_overwrites_nothing(backup):
    assert backup.stat().st_mode & 0o077 == 0
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("backup", backup)
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", backup.parent / "missing/site.gz")


def test_a_backup_is_of_one_instant_and_holds_up_no_move(table, tmp_path, monkeypatch):
    line, before = saving.line, Move.objects.count()

    def move():
        step(table)
        connections.close_all()

    def move_meanwhile(value):
        if isinstance(value, dict) and value.get("model") == "games.Move":
            mover = threading.Thread(target=move)
            mover.start()
            mover.join(10)
            assert Move.objects.count() == before and not mover.is_alive()
        return line(value)

    monkeypatch.setattr(saving, "line", move_meanwhile)
    call_command("backup", tmp_path, stdout=io.StringIO())
    assert Move.objects.count() == before + 1
    assert len(contents(next(tmp_path.glob("hokm-*")))["games.Move"]) == before


def test_a_restore_needs_asking_twice_and_keeps_what_it_replaces(table, backup, capsys):
    then = everything()
    step(table)
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("restore", backup)
    assert everything() != then

    call_command("restore", backup, overwrite=True)
    assert everything() == then
    kept = capsys.readouterr().out.splitlines()[0].partition("kept in ")[2]
    assert len(contents(kept)["games.Move"]) == Move.objects.count() + 1
    assert start_table([new_user()]).pk > table.pk
    assert Group.objects.get(name="Family").permissions.count() == 2


def test_a_restore_refuses_while_the_site_runs(backup):
    presence.report(uuid.uuid4())
    with pytest.raises(CommandError, match="Stop it first"):
        call_command("restore", backup, overwrite=True)


def test_a_bad_file_is_refused_before_anything_is_lost(backup, tmp_path):
    whole, tables = backup.read_bytes(), Table.objects.count()
    header, *lines = gzip.decompress(whole).splitlines(keepends=True)
    newer = json.loads(header) | {"migrations": [["games", "9999_future"]]}
    for content, cause in [
        (b"", "not a file that"),
        (b"SQLite format 3", "not a file that"),
        (gzip.compress(b"[1]"), "not a file that"),
        (whole[:-20], "cut short"),
        (gzip.compress(header + b"".join(lines[:-1])), "cut short"),
        (gzip.compress(json.dumps(newer).encode()), "newer Hokm"),
    ]:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=cause):
            call_command("restore", backup, overwrite=True)
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("restore", tmp_path / "missing", overwrite=True)
    assert Table.objects.count() == tables > 0


def test_a_backup_from_an_older_version_is_brought_up_to_date(tmp_path):
    old, new = {"HOKM_DATA_DIR": tmp_path / "old"}, {"HOKM_DATA_DIR": tmp_path / "new"}
    hokm("migrate", "contenttypes", "0001", **old)
    assert hokm("backup", tmp_path / "old.gz", **old).returncode == 0
    assert hokm("restore", tmp_path / "old.gz", **new).returncode == 0
    assert hokm("migrate", "--check", **new).returncode == 0
    assert (tmp_path / "new/secret_key").read_text() == (tmp_path / "old/secret_key").read_text()


@pytest.mark.servers
def test_data_moves_from_sqlite_to_postgresql_whole(backup, tmp_path):
    laptop = {"HOKM_DATA_DIR": tmp_path / "laptop"}
    name, server = f"moved_{uuid.uuid4().hex}", os.environ["HOKM_TEST_DATABASE_URL"]
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    public = {
        "HOKM_DATA_DIR": tmp_path / "public",
        "DATABASE_URL": f"{server.rpartition('/')[0]}/{name}",
    }

    assert hokm("restore", backup, **laptop).returncode == 0
    assert hokm("backup", tmp_path / "laptop.gz", **laptop).returncode == 0
    assert hokm("restore", tmp_path / "laptop.gz", **public).returncode == 0
    assert hokm("backup", tmp_path / "public.gz", **public).returncode == 0

    assert contents(tmp_path / "public.gz") == contents(backup)
    assert (tmp_path / "public/secret_key").read_text() == settings.SECRET_KEY
    assert "Differences: 0" in hokm("audit", **public).stdout
