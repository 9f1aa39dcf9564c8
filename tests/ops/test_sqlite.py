"""No checkpoint may overlap a commit, since older SQLite can then lose it."""

import os
import sqlite3
from contextlib import closing

import pytest

from hokm_site import environment, sqlite
from tests.ops.commands import hokm
from tests.support.site import eventually

MIB = 1024 * 1024


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hokm #1?.sqlite3"


@pytest.fixture
def database(file):
    options = environment._sqlite(file)["OPTIONS"]
    with closing(
        sqlite3.connect(file, 20, isolation_level=None, factory=options["factory"])
    ) as made:
        made.executescript(f"{options['init_command']}; CREATE TABLE rows (data)")
        yield made


def write(database, size):
    database.execute("INSERT INTO rows VALUES (zeroblob(?))", [size])


def log_size(file):
    return file.with_name(f"{file.name}-wal").stat().st_size


def test_no_command_checkpoints_as_it_commits(tmp_path):
    script = (
        "from django.db import connection; import threading;"
        "print(*connection.cursor().execute('PRAGMA wal_autocheckpoint').fetchone(),"
        "*(thread.name for thread in threading.enumerate()))"
    )
    done = hokm("shell", "-v", 0, "-c", script, HOKM_DATA_DIR=tmp_path)
    assert done.stdout.split() == ["0", "MainThread", "checkpoints"]


def test_nobody_can_commit_while_a_checkpoint_runs(database, file, monkeypatch):
    connect, attempts = sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(file, 0, isolation_level=None)) as other:
                try:
                    write(other, 1)
                    attempts.append("committed")
                except sqlite3.OperationalError as error:
                    attempts.append(error.sqlite_errorname)

    def traced(*args, **kwargs):
        made = connect(*args, **kwargs)
        made.set_trace_callback(try_to_write)
        return made

    write(database, MIB)
    monkeypatch.setattr(sqlite3, "connect", traced)
    sqlite.checkpoint(os.fspath(file))
    assert set(attempts) == {"SQLITE_BUSY"}
    assert file.stat().st_size > MIB


def test_no_checkpoint_runs_while_somebody_writes(database, file, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_WAIT_SECONDS", 0)
    write(database, MIB)
    database.execute("BEGIN IMMEDIATE")
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        sqlite.checkpoint(os.fspath(file))
    assert file.stat().st_size < MIB


def test_the_log_is_brought_back_to_its_size_again_and_again(database, file):
    def has_shrunk():
        write(database, 1)
        return log_size(file) <= sqlite.WAL_BYTES

    for _ in range(3):
        write(database, 2 * sqlite.WAL_BYTES)
        eventually(has_shrunk)
    assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
