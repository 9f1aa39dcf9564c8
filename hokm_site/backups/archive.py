"""A backup's file: gzipped JSON lines.

First a header. Then for each table an object that names it, followed by its rows, as arrays
of up to a thousand. Last an object that counts the rows.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.apps.registry import Apps
from django.db.models import Model

FORMAT = 1
ROWS_A_LINE = 1000
_LONGEST_HEADER = 1024 * 1024


class BadBackup(Exception):
    pass


class Header(NamedTuple):
    hokm_backup: int
    made_at: str
    migrations: list[tuple[str, str]]
    secret_key: str
    """Logins are signed with it, and a guest has no other way back in."""


class Batch(NamedTuple):
    model: str
    fields: list[str]
    rows: list[list[Any]]


def stored_models(apps: Apps) -> list[type[Model]]:
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def line(value: object) -> bytes:
    # `str` keeps the microseconds that Django's encoder drops, and every field reads it back.
    return json.dumps(value, default=str, separators=(",", ":")).encode() + b"\n"


def read_header(path: Path) -> Header:
    try:
        with gzip.open(path) as file:
            header = Header(**json.loads(file.readline(_LONGEST_HEADER)))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError):
        raise BadBackup(f"{path} is not a file that `backup` wrote.") from None
    except OSError as error:
        raise BadBackup(f"Cannot read {path}: {error.strerror}.") from None
    if header.hokm_backup != FORMAT:
        raise BadBackup(f"{path} is from a newer Hokm. Upgrade, then restore it.")
    return header._replace(migrations=[(app, name) for app, name in header.migrations])


def read_batches(path: Path) -> Iterator[Batch]:
    """Raises `BadBackup` before it ends, unless the file is whole."""
    count, last = 0, {}
    try:
        with gzip.open(path) as file:
            file.readline()
            for item in map(json.loads, file):
                if isinstance(item, dict):
                    last = item
                else:
                    count += len(item)
                    yield Batch(last["model"], last["fields"], item)
    except (OSError, EOFError, zlib.error, ValueError, TypeError, KeyError):
        last = {}
    if last.get("rows") != count:
        raise BadBackup(f"{path} is damaged or cut short.")
