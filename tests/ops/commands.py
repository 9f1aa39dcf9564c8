"""The `hokm` command in its own process, with only the settings that a test gives it."""

import os
import subprocess
import sys

from tests.support.site import ROOT

COMMAND = [sys.executable, str(ROOT / "manage.py")]


def environment(**given):
    ours = ("HOKM_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in given.items()}


def hokm(*arguments, cwd=ROOT, **given):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=environment(**given),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
