import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from games.rules import compiler
from hokm_site import environment
from hokm_site.server import addresses, schema

MOST_WORKERS = 256


class Command(BaseCommand):
    help = "Migrate, then serve pages, static files and sockets under Daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default=environment.text("HOKM_HOST", "127.0.0.1"),
            help="the address to listen on; 0.0.0.0 serves your whole network",
        )
        parser.add_argument("--port", type=int, default=environment.text("HOKM_PORT", "8000"))
        parser.add_argument(
            "--workers", type=int, default=1, help="processes to run; more than one needs Redis"
        )
        parser.add_argument(
            "--no-runner",
            action="store_true",
            help="leave the bots' turns and the timers to `hokm runner`; it needs Redis",
        )
        parser.add_argument(
            "--reload",
            action="store_true",
            help="for development: show debug pages, and restart when a source file changes",
        )

    def handle(self, *, host: str, port: int, workers: int, reload: bool, **options: Any) -> None:
        if options["no_runner"]:
            # Workers read their settings afresh.
            settings.HOKM_RUNNER, os.environ["HOKM_RUNNER"] = False, "off"
        _check_arguments(workers, reload)
        host = host.strip().strip("[]") or "127.0.0.1"
        remedy = "Use that site, or stop it first, or give this one another HOKM_DATA_DIR."
        with schema.sole_use_of_sqlite(remedy):
            self._serve(host, addresses.listen(host, port), workers, reload)

    def _serve(self, host: str, listener: socket.socket, workers: int, reload: bool) -> None:
        schema.migrate()
        connections.close_all()
        addresses.allow_many_sockets()
        self._announce(host, listener)
        if reload:
            self.stderr.write("Debug pages are on. They can show anybody's cards to any visitor.")
            from hokm_site.server.reloading import serve_and_reload

            serve_and_reload(listener)
        elif workers > 1:
            from hokm_site.server.supervisor import supervise

            supervise(listener, workers)
        else:
            from hokm_site.server.daphne import serve

            serve(listener)

    def _announce(self, host: str, listener: socket.socket) -> None:
        port, name = listener.getsockname()[1], addresses.in_url(host)
        everywhere = addresses.is_everywhere(listener)
        nearby = addresses.on_the_network() if everywhere else []
        _allow_hosts([name, *nearby, *(addresses.own_names() if everywhere else [])])
        if nearby:
            settings.HOKM_NEARBY_URL = os.environ["HOKM_NEARBY_URL"] = f"http://{nearby[0]}:{port}"
        here = f"http://{'127.0.0.1' if everywhere else name}:{port}/"
        if settings.HOKM_URL:
            self.stdout.write(f"Hokm is at {settings.HOKM_URL}/ and listens on {name}:{port}")
        else:
            self.stdout.write(f"Hokm is at {here}")
            for address in nearby:
                self.stdout.write(f"On a phone on the same network, open http://{address}:{port}/")
            if everywhere and not nearby:
                self.stdout.write("This machine is on no network, so no phone can reach it.")
        if not compiler.is_available():
            self.stdout.write(
                f"{compiler.MISSING} Every bot plays as `casual`, and there are no reviews and no "
                "daily deal."
            )
        self.stdout.flush()


def _check_arguments(workers: int, reload: bool) -> None:
    if not 1 <= workers <= MOST_WORKERS:
        raise CommandError(f"--workers is {workers}. Choose from 1 to {MOST_WORKERS}.")
    if reload and (workers > 1 or settings.HOKM_URL):
        raise CommandError("--reload is for development. Leave out --workers, and unset HOKM_URL.")
    if workers > 1 and os.name == "nt":
        raise CommandError(
            "On Windows, Hokm runs as one process, which is enough for a family. "
            "Leave out --workers."
        )
    if not settings.HOKM_RUNNER and not settings.REDIS_URL:
        raise CommandError(
            "A site hears of the moves of `hokm runner` through Redis. Set REDIS_URL, as in "
            "REDIS_URL=redis://localhost:6379/0, or leave out --no-runner and HOKM_RUNNER."
        )
    if workers > 1 and not settings.REDIS_URL:
        raise CommandError(
            "Workers hear of each other's moves through Redis. Set REDIS_URL, as in "
            "REDIS_URL=redis://localhost:6379/0, or leave out --workers."
        )


def _allow_hosts(names: list[str]) -> None:
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *names]
    # Workers read their settings afresh.
    os.environ["HOKM_ALLOWED_HOSTS"] = " ".join(settings.ALLOWED_HOSTS)
