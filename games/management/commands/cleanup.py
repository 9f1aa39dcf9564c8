from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.services import housekeeping


class Command(BaseCommand):
    help = "Clear abandoned tables, unused guests and expired sessions. `serve` also does this."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="count, and change nothing")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        cleared = housekeeping.count_due() if dry_run else housekeeping.clean_up()
        closed, deleted = ("to close", "to delete") if dry_run else ("closed", "deleted")
        self.stdout.write(
            f"Abandoned tables {closed}: {cleared.closed_tables}\n"
            f"Closed tables with no finished hand {deleted}: {cleared.deleted_tables}\n"
            f"Unused guests {deleted}: {cleared.guests}\n"
            f"Expired sessions {deleted}: {cleared.sessions}"
        )
