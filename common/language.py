"""The reader's language, for code that asks dozens of times in one frame."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.utils import translation

# Django keeps it behind a lock and a thread check, which came to a tenth of a frame's cost.
_pinned: ContextVar[str] = ContextVar("language", default="")


def get_language() -> str:
    return _pinned.get() or translation.get_language() or settings.LANGUAGE_CODE


@contextmanager
def pinned(language: str) -> Iterator[None]:
    """As `translation.override`, for a stretch in which nothing changes the language again."""
    token = _pinned.set(language)
    try:
        with translation.override(language):
            yield
    finally:
        _pinned.reset(token)
