import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.db.models import QuerySet
from tqdm import tqdm

from games.models import Hand, Table
from games.services.access import code_in
from games.services.audit import audit


class Command(BaseCommand):
    help = "Replay the stored hands, and report whatever differs from the rules' answer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "codes", nargs="*", metavar="CODE", help="a table's code or link (default: every table)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            hands, differences = self._audit(_tables(options["codes"]), options["verbosity"])
        except DatabaseError as error:
            raise CommandError(
                f"The database cannot be read: {error}. Is HOKM_DATA_DIR or DATABASE_URL the "
                "site's own, and has `migrate` been run?"
            ) from None
        summary = f"Hands replayed: {hands:,}. Differences: {differences:,}."
        if differences:
            raise CommandError(summary)
        self.stdout.write(summary)

    def _audit(self, tables: QuerySet[Table], verbosity: int) -> tuple[int, int]:
        hands = differences = 0
        with tqdm(
            total=Hand.objects.filter(table__in=tables.filter(practice="")).count(),
            unit=" hands",
            mininterval=0.1 if sys.stderr.isatty() else 10,
            disable=not verbosity,
        ) as progress:
            for batch in audit(tables):
                for finding in batch.findings:
                    progress.clear()
                    kind = finding.subject._meta.model_name
                    self.stdout.write(f"{kind} {finding.subject}: {finding}")
                hands += batch.hands
                differences += len(batch.findings)
                progress.update(batch.hands)
        return hands, differences


def _tables(typed: list[str]) -> QuerySet[Table]:
    for text in typed:
        if not Table.objects.filter(code=code_in(text)).exists():
            raise CommandError(f"No table has the code {text!r}.")
    return Table.objects.filter(code__in=map(code_in, typed)) if typed else Table.objects.all()
