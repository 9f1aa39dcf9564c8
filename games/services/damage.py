"""Keeping one table's fault to itself, and telling the admin of it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from games.models import Table

logger = logging.getLogger(__name__)


def report(table: Table) -> None:
    """Mark the table for the admin's first page. It is logged once, however many meet it."""
    table.damaged_at = table.damaged_at or timezone.now()
    if Table.objects.filter(pk=table.pk, damaged_at=None).update(damaged_at=table.damaged_at):
        logger.error("Table %s is damaged. `hokm audit` names the fault.", table.code)


@contextmanager
def isolated(subject: str) -> Iterator[None]:
    """For one step of a walk over many rows: if it fails, the walk goes on without it."""
    try:
        yield
    except Exception:
        logger.exception("%s is left for the next time", subject)
