"""Copy the stored matches until there are this many hands: `python -m benchmarks.load.fill N`."""

import os
import sys

import django
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max, Model


def double(models: list[type[Model]], most_tables: int) -> None:
    """Copy the first tables with all their rows, each id shifted past the last of its kind."""
    quote = connection.ops.quote_name
    shifts = {model: model.objects.aggregate(last=Max("id"))["last"] for model in models}
    table, hand = models[:2]
    copied_hands = f"SELECT id FROM {hand._meta.db_table} WHERE table_id <= {most_tables}"
    for model in models:
        values = {}
        for field in (column for column in model._meta.concrete_fields if not column.generated):
            shift = shifts.get(model if field.primary_key else field.related_model)
            values[quote(field.column)] = quote(field.column) + (f" + {shift}" if shift else "")
        if model is table:
            values[quote("code")] = f"CAST(id + {shifts[table] + 10**11} AS TEXT)"
            copied = f"id <= {most_tables}"
        elif quote("table_id") in values:
            copied = f"table_id <= {most_tables}"
        else:
            copied = f"hand_id IN ({copied_hands})"
        name = model._meta.db_table
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {name} ({', '.join(values)}) "
                f"SELECT {', '.join(values.values())} FROM {name} WHERE {copied}"
            )


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "hokm_site.settings"
    django.setup()
    from games.models import Hand, Move, Participant, Seat, Table
    from games.services.stats import counting

    # So that the copies count as counted, as hands that came one by one would be.
    counting.catch_up()
    models = [Table, Hand, Seat, Move, Participant]
    with transaction.atomic(), connection.cursor() as cursor:
        while (missing := int(sys.argv[1]) - (hands := Hand.objects.count())) > 0:
            double(models, most_tables=1 + missing * Table.objects.count() // hands)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    else:
        connection.cursor().execute("ANALYZE")
    print(Hand.objects.count(), Move.objects.count())


if __name__ == "__main__":
    main()
