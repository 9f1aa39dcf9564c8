"""Settings from the environment, checked at start."""

import math
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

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


def kept_secret_key(data_dir: Path) -> str:
    """Generate the key once. A hard link publishes it whole, however many processes start."""
    path = data_dir / "secret_key"
    try:
        if not path.exists():
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {data_dir}: {error.strerror}. "
            "Set HOKM_DATA_DIR to a folder that you can write to."
        ) from None
