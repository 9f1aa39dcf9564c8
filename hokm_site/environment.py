"""Settings from the environment, checked at start."""

import math
import os
import secrets
import tempfile
from collections.abc import Collection
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from common.links import LOOPBACK
from hokm_site import sqlite

KEY_FILE = "secret_key"

# A machine that vanishes in mid-transaction keeps its locks, and must not stop the others.
_TIME_OUTS = "-c lock_timeout=2s -c idle_in_transaction_session_timeout=10s"
_SWITCHES = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def switch(name: str, *, default: bool) -> bool:
    value = text(name, str(default))
    if value.lower() not in _SWITCHES:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to 'on' or 'off'.")
    return _SWITCHES[value.lower()]


def amount(name: str, default: float) -> float:
    value = text(name, str(default))
    with suppress(ValueError):
        if math.isfinite(number := float(value)) and number >= 0:
            return number
    raise ImproperlyConfigured(f"{name} is {value!r}. Set it to a number, 0 or more.")


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        return ZoneInfo(value).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"{name} is {value!r}. Set it to a time zone, such as Asia/Tehran."
        ) from None


def networks(name: str, default: list[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name) or default]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} is {text(name)!r}. Set it to addresses or ranges, such as 10.0.0.0/8."
        ) from None


def url(name: str, schemes: Collection[str], example: str) -> SplitResult | None:
    if not text(name):
        return None
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:
            return parts
    raise _bad_url(name, example)


def site_url() -> SplitResult | None:
    example = "https://hokm.example"
    site = url("HOKM_URL", ("http", "https"), example)
    if site is None:
        return None
    if not site.hostname or site.username or site.path.strip("/") or site.query:
        raise _bad_url("HOKM_URL", f"{example}, with no path")
    # Written as a browser writes an origin.
    usual_port = ":443" if site.scheme == "https" else ":80"
    return SplitResult(site.scheme, site.netloc.lower().removesuffix(usual_port), "", "", "")


def redis_url() -> str:
    found = url("REDIS_URL", ("redis", "rediss", "unix"), "redis://localhost:6379/0")
    return text("REDIS_URL") if found else ""


def database(data_dir: Path) -> dict[str, Any]:
    example = "postgres://USER:PASSWORD@HOST:5432/NAME"
    if url("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example) is None:
        _make_folder(data_dir)
        return _sqlite(data_dir / "hokm.sqlite3")
    return _database_at(text("DATABASE_URL"), example)


def email() -> dict[str, Any]:
    """Django's email settings. A password never travels in clear, unless to this machine."""
    example = "smtp://USER:PASSWORD@HOST:587"
    server = url("EMAIL_URL", ("smtp", "smtps"), example)
    if server is None:
        return {}
    if not server.hostname:
        raise _bad_url("EMAIL_URL", example)
    uses_ssl, is_local = server.scheme == "smtps", server.hostname in (*LOOPBACK, "::1")
    return {
        "host": server.hostname,
        "port": server.port or (465 if uses_ssl else 25 if is_local else 587),
        "user": unquote(server.username or ""),
        "password": unquote(server.password or ""),
        "ssl": uses_ssl,
        "tls": not uses_ssl and not is_local,
    }


def kept_secret_key(data_dir: Path) -> str:
    """Generate the key once, however many processes start."""
    path = data_dir / KEY_FILE
    _make_folder(data_dir)
    try:
        if not path.exists():
            with FileLock(f"{path}.lock"):
                if not path.exists():
                    _write_new_key(path)
        return path.read_text("utf-8").strip()
    except OSError as error:
        raise _no_room(data_dir, error) from None


def _write_new_key(path: Path) -> None:
    """The file appears whole or not at all, for its owner only."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(secrets.token_urlsafe(50))
        file.flush()
        os.fsync(descriptor)
    Path(draft).replace(path)


def _database_at(address: str, example: str) -> dict[str, Any]:
    try:
        found: dict[str, Any] = dict(dj_database_url.parse(address))
    except ValueError:
        raise _bad_url("DATABASE_URL", example) from None
    if not found["NAME"]:
        raise _bad_url("DATABASE_URL", example)
    if "sqlite" in found["ENGINE"]:
        return _sqlite(found["NAME"])
    # Without these, a database that vanishes from the network holds a thread for many minutes.
    patience = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
    given = found.get("OPTIONS", {})
    # Of two values for one parameter the later counts, so the operator's come last.
    own = given.get("options", text("PGOPTIONS"))
    return found | {
        "ENGINE": "hokm_site.postgresql",
        # Each request and job gives its connection back to the process's pool.
        "CONN_MAX_AGE": 0,
        "OPTIONS": patience | given | {"options": f"{_TIME_OUTS} {own}".strip()},
    }


def _sqlite(path: Path | str) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite ignores row locks, so a transaction takes the write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": sqlite.LOCK_WAIT_SECONDS,
            "factory": sqlite.Connection,
            "cached_statements": sqlite.CACHED_STATEMENTS,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _make_folder(data_dir: Path) -> None:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _no_room(data_dir, error) from None


def _no_room(data_dir: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {data_dir}: {error.strerror}. "
        "Set HOKM_DATA_DIR to a folder that you can write to."
    )


def _bad_url(name: str, example: str) -> ImproperlyConfigured:
    # The value is not repeated, since it may hold a password.
    return ImproperlyConfigured(f"{name} cannot be read. Write it as {example}.")
