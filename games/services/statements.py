"""A move's two writes as plain SQL. The ORM takes longer to build them than they take to run."""

from collections.abc import Mapping
from typing import Any

from django.db import connections
from django.db.models import Model


def update(model: type[Model], values: Mapping[str, Any], where: Mapping[str, Any]) -> bool:
    """Say whether any row had the values in `where`."""
    changes = ", ".join(f'"{name}" = %s' for name in values)
    conditions = " AND ".join(f'"{name}" = %s' for name in where)
    sql = f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {conditions}'
    return _execute(model, sql, [*values.items(), *where.items()]) > 0


def insert(model: type[Model], **values: Any) -> None:
    """No default is filled in."""
    columns, places = ", ".join(f'"{name}"' for name in values), ", ".join(["%s"] * len(values))
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})'
    _execute(model, sql, list(values.items()))


def _execute(model: type[Model], sql: str, values: list[tuple[str, Any]]) -> int:
    database = connections["default"]
    field: Any = model._meta.get_field
    with database.cursor() as cursor:
        cursor.execute(sql, [field(name).get_db_prep_save(it, database) for name, it in values])
        return int(cursor.rowcount)
