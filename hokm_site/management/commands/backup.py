import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from hokm_site.backups import saving
from hokm_site.backups.archive import BadBackup
from hokm_site.server import schema


class Command(BaseCommand):
    help = "Write all of the site's data to one file. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            nargs="?",
            default=".",
            help="a new file, or a folder to put a dated one in (default: this folder)",
        )
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        path = Path(file).expanduser()
        try:
            if path.is_dir() or file.endswith(("/", os.sep)):
                path /= saving.default_name()
            if path.exists() and not path.is_file():
                raise CommandError(f"{path} is not an ordinary file.")
            if path.exists() and not overwrite:
                raise CommandError(f"{path} exists. Choose another name, or add --overwrite.")
            with schema.without_time_outs():
                count = saving.save(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        except BadBackup as error:
            raise CommandError(error) from None
        self.stdout.write(f"Saved {count:,} rows to {path}")
