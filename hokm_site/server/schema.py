"""Bringing the database up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

_LOCK_KEY = int.from_bytes(b"hokm")


def migrate() -> None:
    with patiently(), _alone():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


@contextmanager
def patiently() -> Iterator[None]:
    """Lifts PostgreSQL's time-outs, which are for requests, from work on a whole database."""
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
def _alone() -> Iterator[None]:
    """Several machines may start at once on one PostgreSQL."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_KEY])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK_KEY])
