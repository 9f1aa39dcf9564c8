"""Writing a backup of one instant, while people play."""

import gzip
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from itertools import islice
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from hokm_site.backups.archive import FORMAT, ROWS_A_LINE, BadBackup, Header, line, stored_models


def default_name(prefix: str = "hokm") -> str:
    return f"{prefix}-{timezone.now():%Y%m%d-%H%M%S}.jsonl.gz"


def save(path: Path) -> int:
    """Return how many rows were saved. The file appears whole or not at all, for its owner only."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with gzip.open(file, "wb", compresslevel=3) as packed, _one_instant():
                count = _write(packed)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return count


def _write(file: BufferedIOBase) -> int:
    # The models as the database has them, which after an upgrade is not as the code has them.
    loader = MigrationLoader(connection)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    if not applied:
        raise BadBackup("This database holds no site. Check HOKM_DATA_DIR and DATABASE_URL.")
    header = Header(FORMAT, timezone.now().isoformat(), applied, settings.SECRET_KEY)
    file.write(line(header._asdict()))
    count = 0
    for model in stored_models(loader.project_state(applied).apps):
        columns = model._meta.local_concrete_fields
        fields = [column.attname for column in columns if not column.generated]
        file.write(line({"model": model._meta.label, "fields": fields}))
        rows = model._base_manager.order_by("pk").values_list(*fields).iterator(ROWS_A_LINE)
        while batch := list(islice(rows, ROWS_A_LINE)):
            file.write(line(batch))
            count += len(batch)
    file.write(line({"rows": count}))
    return count


@contextmanager
def _one_instant() -> Iterator[None]:
    """A transaction that sees no later commit, and holds up no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
            return
        # `atomic` would take SQLite's write lock.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
