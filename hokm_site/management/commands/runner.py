from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.rules import compiler
from hokm_site.server import addresses, schema


class Command(BaseCommand):
    help = "Play the bots' turns and run the timers, for a site that other processes serve."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, help="answer /healthz and /metrics on this port")
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address of that port (default: 127.0.0.1)"
        )

    def handle(self, *, host: str, port: int | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A runner tells the site of its moves through Redis. Set REDIS_URL as the site "
                "has it, such as REDIS_URL=redis://localhost:6379/0. `serve` has its own runner."
            )
        listener = None if port is None else addresses.listen(host.strip().strip("[]"), port)
        if connection.vendor == "postgresql":
            schema.migrate()
        elif not schema.is_up_to_date():
            # On SQLite, only the process that holds the file's lock may migrate.
            raise CommandError("This database is not ready. Start `serve` on it first.")
        self.stdout.write("The runner is starting")
        if listener:
            where = f"http://{addresses.in_url(host.strip('[]'))}:{listener.getsockname()[1]}"
            self.stdout.write(f"Watch it at {where}/healthz and {where}/metrics")
        if not compiler.is_available():
            self.stdout.write(f"{compiler.MISSING} Every bot plays as `casual`.")
        self.stdout.flush()
        # Its own health is in question, whatever the site's other processes are set to.
        settings.HOKM_RUNNER = True
        from hokm_site.server.runner import run

        run(listener)
