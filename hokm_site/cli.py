"""The `hokm` command, which is also `manage.py`."""

import io
import os
import secrets
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from hokm_site.server.outages import OUTAGES

NEED_NO_SITE = {"replay", "advise", "arena", "puzzles"}


def main() -> None:
    _print_persian_on_windows()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hokm_site.settings")
    if NEED_NO_SITE.intersection(sys.argv[1:2]):
        # With these given, the settings touch no data folder and no server.
        os.environ.update(
            DATABASE_URL="sqlite:///:memory:", REDIS_URL="", HOKM_SECRET_KEY=secrets.token_urlsafe()
        )
    try:
        # Django would put off a complaint about the settings, and then bury it in another.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"hokm: {error}")
    except OUTAGES as error:
        sys.exit(
            f"hokm: Cannot use the database: {' '.join(str(error).split())}\n"
            "Check DATABASE_URL or HOKM_DATA_DIR. A new site needs `serve` or `migrate` run first."
        )
    except KeyboardInterrupt:
        sys.exit(130)


def _print_persian_on_windows() -> None:
    """There, output to a file or a pipe is otherwise in a code page with no Persian in it."""
    for stream in (sys.stdout, sys.stderr):
        if os.name == "nt" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
