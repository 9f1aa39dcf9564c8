"""Bringing the database up to date, and keeping others from it meanwhile."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from hokm_site.postgresql.base import DatabaseWrapper as PostgreSQL

_LOCK_KEY = int.from_bytes(b"hokm")


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate() -> None:
    with changing():
        if not is_up_to_date():
            call_command("migrate", verbosity=0)


@contextmanager
def changing() -> Iterator[None]:
    """Several machines may start at once on one PostgreSQL, so they take turns."""
    if connection.vendor != "postgresql":
        yield
        return
    # Behind PgBouncer only a transaction can hold a lock. Migrations commit as they go, so that
    # transaction is on a connection of its own.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder, without_time_outs():
        assert isinstance(holder, PostgreSQL)
        holder.has_time_outs = False
        holder.set_autocommit(False)
        holder.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK_KEY])
        yield
        holder.rollback()


@contextmanager
def without_time_outs() -> Iterator[None]:
    """PostgreSQL's time-outs suit a request, and not work on the whole database."""
    database = connections[DEFAULT_DB_ALIAS]
    with ExitStack() as stack:
        if isinstance(database, PostgreSQL):
            stack.callback(setattr, database, "has_time_outs", database.has_time_outs)
            database.has_time_outs = False
        yield


@contextmanager
def sole_use_of_sqlite(remedy: str) -> Iterator[None]:
    """Refuses a second `serve` or `restore`. The system frees the lock however its holder ends."""
    name = connection.settings_dict["NAME"]
    with ExitStack() as stack:
        if connection.vendor == "sqlite" and name != ":memory:":
            path = Path(name).resolve()
            try:
                # The lock would make a missing folder, and so hide a mistyped path.
                path.parent.stat()
                # Not the database itself, since closing it here would drop SQLite's own locks.
                stack.enter_context(FileLock(f"{path}.lock", blocking=False))
            except Timeout:
                raise CommandError(f"Hokm is already running on {path}. {remedy}") from None
            except OSError as error:
                raise CommandError(
                    f"Cannot lock {path}: {error.strerror}. Check HOKM_DATA_DIR and DATABASE_URL."
                ) from None
        yield
