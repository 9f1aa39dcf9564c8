"""Telling the admin of stored play that the rules cannot read."""

import logging

from django.utils import timezone

from games.models import Table

logger = logging.getLogger(__name__)


def report(table: Table) -> None:
    """Mark the table for the admin's first page. It is logged once, however many meet it."""
    if Table.objects.filter(pk=table.pk, damaged_at=None).update(damaged_at=timezone.now()):
        logger.error("Table %s is damaged. `hokm audit` names the fault.", table.code)
