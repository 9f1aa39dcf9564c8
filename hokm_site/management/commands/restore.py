from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.db.models import Model

from accounts.models import User
from games.models import Table, Worker
from games.services import presence
from hokm_site import environment
from hokm_site.backups import restoring, saving
from hokm_site.backups.archive import BadBackup
from hokm_site.server import schema


class Command(BaseCommand):
    help = "Load a backup into an empty database, of either kind. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file that `backup` wrote")
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help="replace the data that is there, after saving it in the data folder",
        )

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        path = Path(file).expanduser()
        try:
            header = restoring.check(path)
            with schema.sole_use_of_sqlite("Stop it first."), schema.changing():
                self._make_way(overwrite)
                count = restoring.restore(path, header)
                # They were alive when the backup was made.
                presence.retire(*Worker.objects.values_list("id", flat=True))
                self.stdout.write(f"Restored {count:,} rows, as they were at {header.made_at}")
                self._adopt_key(header.secret_key)
        except OSError as error:
            raise CommandError(f"Cannot write in {settings.DATA_DIR}: {error.strerror}.") from None
        except BadBackup as error:
            raise CommandError(error) from None

    def _make_way(self, overwrite: bool) -> None:
        has_data = _has_rows(User) or _has_rows(Table)
        if has_data and not overwrite:
            raise CommandError(
                f"The database {connection.settings_dict['NAME']} already holds accounts or "
                "tables. To replace them with the backup's, add --overwrite."
            )
        if _has_rows(Worker) and presence.living_workers().exists():
            raise CommandError(
                "The site is running on this database. Stop it first. "
                f"If it crashed, try again in {presence.WORKER_LEASE.seconds} seconds."
            )
        if has_data:
            settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
            kept = settings.DATA_DIR / saving.default_name("before-restore")
            saving.save(kept)
            self.stdout.write(f"What was there is kept in {kept}")

    def _adopt_key(self, key: str) -> None:
        if key == settings.SECRET_KEY:
            return
        if environment.text("HOKM_SECRET_KEY"):
            self.stderr.write(
                "HOKM_SECRET_KEY is not the key of the site that was backed up. Until it is, "
                "everybody is logged out, and guests cannot reach their accounts."
            )
        else:
            (settings.DATA_DIR / environment.KEY_FILE).write_text(key, "utf-8")


def _has_rows(model: type[Model]) -> bool:
    is_created = model._meta.db_table in connection.introspection.table_names()
    return is_created and model._base_manager.exists()
