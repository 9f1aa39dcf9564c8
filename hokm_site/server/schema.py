"""Bringing the database up to date, and keeping others from it meanwhile."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

_LOCK_KEY = int.from_bytes(b"hokm")


def migrate() -> None:
    with changing():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


@contextmanager
def changing() -> Iterator[None]:
    """Several machines may start at once on one PostgreSQL, so they take turns."""
    if connection.vendor != "postgresql":
        yield
        return
    with without_time_outs(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_KEY])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK_KEY])


@contextmanager
def without_time_outs() -> Iterator[None]:
    """PostgreSQL's time-outs suit a request, and not work on the whole database."""
    is_limited = connection.vendor == "postgresql"
    names = ("lock_timeout", "idle_in_transaction_session_timeout") if is_limited else ()
    with connection.cursor() as cursor:
        for name in names:
            cursor.execute(f"SET {name} = 0")
        yield
        # After a failure the command ends, and its connection with it.
        for name in names:
            cursor.execute(f"RESET {name}")


@contextmanager
def sole_use_of_sqlite(remedy: str) -> Iterator[None]:
    """Refuses a second `serve` or `restore`. The system frees the lock however its holder ends."""
    name = connection.settings_dict["NAME"]
    with ExitStack() as stack:
        if connection.vendor == "sqlite" and name != ":memory:":
            path = Path(name).resolve()
            try:
                # Not the database itself, since closing it here would drop SQLite's own locks.
                lock = os.open(f"{path}.lock", os.O_RDONLY | os.O_CREAT, 0o644)
                stack.callback(os.close, lock)
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise CommandError(f"Hokm is already running on {path}. {remedy}") from None
            except OSError as error:
                raise CommandError(
                    f"Cannot lock {path}: {error.strerror}. Check HOKM_DATA_DIR and DATABASE_URL."
                ) from None
        yield
