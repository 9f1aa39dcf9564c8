"""Replacing all that a database holds with a backup, which may be from an older version."""

from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField

from hokm_site.backups.archive import (
    BadBackup,
    Batch,
    Header,
    read_batches,
    read_header,
    stored_models,
)


def check(path: Path) -> Header:
    """Read the whole file, before anything is thrown away for its sake."""
    header = read_header(path)
    if set(header.migrations) - MigrationLoader(None).graph.nodes.keys():
        raise BadBackup(f"{path} is from a newer Hokm. Upgrade, then restore it.")
    for _ in read_batches(path):
        pass
    return header


def restore(path: Path, header: Header) -> int:
    """Return how many rows were restored."""
    _drop_tables()
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    in_order = dict.fromkeys(
        key for target in header.migrations for key in graph.forwards_plan(target)
    )
    apps = executor.migrate(header.migrations, [(graph.nodes[key], False) for key in in_order]).apps
    models = stored_models(apps)
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(), connection.cursor() as cursor:
        # A migration may have put rows in, which the backup has too.
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        count = sum(_insert(apps, batch) for batch in read_batches(path))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    call_command("migrate", verbosity=0)
    return count


def _drop_tables() -> None:
    """Only the site's own, in case the database is shared."""
    loader = MigrationLoader(connection)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    ours = {model._meta.db_table for model in stored_models(loader.project_state(applied).apps)}
    present = set(connection.introspection.table_names())
    with connection.schema_editor() as editor:
        for table in present & {*ours, "django_migrations"}:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _insert(apps: Apps, batch: Batch) -> int:
    """Plain SQL, so that no default, `auto_now` or signal has a say."""
    database = connections["default"]
    meta, quote = apps.get_model(batch.model)._meta, database.ops.quote_name
    by_name = {field.attname: field for field in meta.local_concrete_fields}
    fields = [by_name[name] for name in batch.fields]

    def stored(field: Any, value: Any) -> Any:
        if type(value) is int and not isinstance(field, JSONField):
            return value
        return field.get_db_prep_save(field.to_python(value), database)

    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    with database.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({places})",
            [list(map(stored, fields, row)) for row in batch.rows],
        )
    return len(batch.rows)
