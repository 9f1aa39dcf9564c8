"""Throw-away PostgreSQL, PgBouncer, Redis and nginx, on loopback, that leave nothing behind."""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import psycopg
import redis

PATIENCE_SECONDS = 60
INSTALL = (
    "On Debian or Ubuntu: sudo apt-get install postgresql pgbouncer redis-server nginx\n"
    "From conda-forge: micromamba install -c conda-forge postgresql redis-server nginx"
)


def clean_up_when_terminated() -> None:
    """Make SIGTERM an exception, so that whatever was started is stopped."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find_program(name: str) -> str:
    # Debian keeps nginx and PostgreSQL's programs off the PATH.
    debians = Path("/usr/lib/postgresql").glob(f"*/bin/{name}")
    newest = max(debians, key=lambda path: float(path.parts[-3]), default=None)
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin") or newest:
        return str(found)
    raise SystemExit(f"Cannot find {name}. Install it.\n{INSTALL}")


def from_the_manual(first_words: str, changes: dict[str, str]) -> str:
    """The block of docs/operators/deployment.md that starts so, with these changes."""
    manual = (Path(__file__).parents[1] / "docs/operators/deployment.md").read_text("utf-8")
    [block] = re.findall(rf"(?s)```\w+\n({re.escape(first_words)}.*?)```", manual)
    for shown, ours in changes.items():
        if shown not in block:
            raise SystemExit(f"The manual's configuration no longer has {shown!r}.")
        block = block.replace(shown, ours)
    return block


class _Server(ABC):
    def __init__(self) -> None:
        self.port = free_port()
        self.password = secrets.token_hex(16)

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix=f"hokm-{type(self).__name__.lower()}-"))
        self.process: subprocess.Popen[bytes] | None = None
        try:
            self._prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *args: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self._command(), stdout=output, stderr=output, **self._how_to_run()
            )
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > give_up:
                raise SystemExit(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.05)

    def stop(self) -> None:
        """As in a crash: PostgreSQL skips its checkpoint, and Redis does not say goodbye."""
        if self.process:
            self.process.send_signal(self._crash_signal)
            self.process.wait(PATIENCE_SECONDS)

    def _how_to_run(self) -> dict[str, Any]:
        return {"cwd": self.folder, "start_new_session": True}

    _crash_signal: signal.Signals

    @abstractmethod
    def _prepare(self) -> None: ...

    @abstractmethod
    def _command(self) -> list[str]: ...

    @abstractmethod
    def _answers(self) -> bool: ...


class Postgres(_Server):
    _crash_signal = signal.SIGQUIT

    def __init__(self, *, durable: bool = True) -> None:
        super().__init__()
        self.durable = durable
        self.url = f"postgres://hokm:{self.password}@127.0.0.1:{self.port}/postgres"

    def execute(self, *statements: Any) -> None:
        with psycopg.connect(self.url, autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    def new_database(self, name: str) -> str:
        self.execute(f"CREATE DATABASE {name}")
        return f"{self.url.removesuffix('postgres')}{name}"

    def _how_to_run(self) -> dict[str, Any]:
        # PostgreSQL refuses to run as root.
        return super()._how_to_run() | ({"user": "nobody"} if os.geteuid() == 0 else {})

    def _prepare(self) -> None:
        password_file = self.folder / "password"
        password_file.write_text(self.password)
        if user := self._how_to_run().get("user"):
            shutil.chown(self.folder, user)
            shutil.chown(password_file, user)
        options = "-D data -U hokm -A scram-sha-256 --pwfile password -E UTF8 --no-sync --locale"
        made = subprocess.run(
            [find_program("initdb"), *options.split(), "C.UTF-8"],
            capture_output=True,
            text=True,
            **self._how_to_run(),
        )
        if made.returncode:
            raise SystemExit(f"initdb failed:\n{made.stderr}")

    def _command(self) -> list[str]:
        settings = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "max_connections": 200,
            "fsync": self.durable,
        }
        options = (f"--{name}={value}" for name, value in settings.items())
        return [find_program("postgres"), "-D", "data", *options]

    def _answers(self) -> bool:
        try:
            self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(_Server):
    """The configuration in docs/operators/deployment.md, before the database at this address."""

    _crash_signal = signal.SIGKILL

    def __init__(self, database_url: str, changes: dict[str, str] | None = None) -> None:
        super().__init__()
        self._database, self._changes = urlsplit(database_url), changes or {}
        login = self._database.netloc.rpartition("@")[0]
        self.url = f"postgres://{login}@127.0.0.1:{self.port}/hokm"

    def _how_to_run(self) -> dict[str, Any]:
        return super()._how_to_run() | ({"user": "nobody"} if os.geteuid() == 0 else {})

    def _prepare(self) -> None:
        behind = self._database
        changes = {
            "port=5432 dbname=hokm": f"port={behind.port} dbname={behind.path.lstrip('/')}",
            "listen_port = 6432": f"listen_port = {self.port}",
            "/etc/pgbouncer/": "",
        }
        settings = from_the_manual("[databases]", changes | self._changes)
        # Taken in turn, its connections soon show up whatever relies on getting the same one.
        settings += "unix_socket_dir =\nserver_round_robin = 1\n"
        (self.folder / "pgbouncer.ini").write_text(settings)
        (self.folder / "userlist.txt").write_text(f'"{behind.username}" "{behind.password}"\n')
        if user := self._how_to_run().get("user"):
            for path in (self.folder, *self.folder.iterdir()):
                shutil.chown(path, user)

    def _command(self) -> list[str]:
        return [find_program("pgbouncer"), "pgbouncer.ini"]

    def _answers(self) -> bool:
        return _is_listening(self.port)


class Redis(_Server):
    _crash_signal = signal.SIGKILL

    def __init__(self) -> None:
        super().__init__()
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def _prepare(self) -> None:
        settings = f'port {self.port}\nbind 127.0.0.1\nsave ""\nrequirepass {self.password}\n'
        (self.folder / "redis.conf").write_text(settings)

    def _command(self) -> list[str]:
        return [find_program("redis-server"), "redis.conf"]

    def _answers(self) -> bool:
        try:
            with redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False


class Nginx(_Server):
    """The configuration in docs/operators/deployment.md, with other ports and certificate."""

    _crash_signal = signal.SIGTERM

    def __init__(self) -> None:
        super().__init__()
        self.plain_port, self.site_port = free_port(), free_port()

    def _prepare(self) -> None:
        changes = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "127.0.0.1:8000;": f"127.0.0.1:{self.site_port};",
            "/etc/ssl/hokm/": f"{self.folder}/",
        }
        servers = from_the_manual("server {", changes)
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{name}_temp_path {name};" for name in buffers)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log stderr; events {}"
            f"http {{ access_log off; {folders}\n{servers} }}"
        )
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=hokm.example "
            "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out fullchain.pem"
        )
        subprocess.run(
            ["openssl", *request.split()], cwd=self.folder, check=True, capture_output=True
        )

    def _command(self) -> list[str]:
        return [find_program("nginx"), "-p", str(self.folder), "-c", "nginx.conf"]

    def _answers(self) -> bool:
        return _is_listening(self.port)
