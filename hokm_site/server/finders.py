"""Django's finders of static files, with the same names on Windows as in an address."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from django.contrib.staticfiles import finders


class FileSystemFinder(finders.FileSystemFinder):
    def list(self, ignore_patterns: Iterable[str] | None) -> Iterable[Any]:
        return _with_slashes(super().list(ignore_patterns))


class AppDirectoriesFinder(finders.AppDirectoriesFinder):
    def list(self, ignore_patterns: Iterable[str] | None) -> Iterable[Any]:
        return _with_slashes(super().list(ignore_patterns))


def _with_slashes(found: Iterable[Any]) -> Iterable[Any]:
    return ((PurePath(name).as_posix(), storage) for name, storage in found)
