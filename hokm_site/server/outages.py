"""Telling a database that is away, or refusing, from a fault of ours."""

import logging
from http import HTTPStatus

from django.db import InterfaceError, InternalError, OperationalError

# PostgreSQL's refusal to write while it is read-only is an InternalError.
OUTAGES = (OperationalError, InterfaceError, InternalError)


class WithoutTraceback(logging.Filter):
    """An outage fails every request alike, so one line says all that there is to say."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, OUTAGES):
            record.msg, record.args = "%s. The database says: %r", (record.getMessage(), error)
            record.exc_info = record.exc_text = None
        # The cause of a 503 has a line of its own.
        return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE
