from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command


class Command(BaseCommand):
    help = "Migrate, then serve pages, static files and sockets under Daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server, twisted_loop

        from hokm_site import background
        from hokm_site.asgi import application

        call_command("migrate", verbosity=0)
        self.stdout.write(f"Hokm is at http://{host}:{port}/")
        self.stdout.flush()
        Server(
            application,
            build_endpoint_description_strings(host=host, port=port),
            ping_interval=10,
            ping_timeout=12,
            websocket_timeout=-1,
            ready_callable=lambda: twisted_loop.create_task(background.start()),
        ).run()
