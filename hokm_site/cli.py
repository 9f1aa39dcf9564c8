"""The `hokm` command, which is also `manage.py`."""

import os
import secrets
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from hokm_site.server.outages import OUTAGES

NEED_NO_SITE = {"replay", "advise", "arena"}


def main() -> None:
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
