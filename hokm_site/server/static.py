"""Static files, at addresses that change with their content: `/static/HASH/css/site.css`.

The hash covers all of the files and names a folder, so modules and stylesheets that refer to each
other by relative paths stay under it, and nothing in them needs rewriting.
"""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response

from hokm_site.server.middleware import Handler

_HASH_DIGITS = 8
_FOR_EVER = "public, max-age=31536000, immutable"
# A fresh instance has Python's own table, which the machine's cannot spoil.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("font/woff2", ".woff2")
# Indentation, and comments that start a line. Minifiers take more, but misread `@container` rules
# and nested template strings.
_UNREAD = re.compile(rb"(?m)^ *(?://.*|/\*[\s\S]*?\*/)?")
# A stylesheet's import of a neighbour, which would cost the browser another request.
_IMPORT = re.compile(rb'(?m)^@import url\("([\w-]+\.css)"\);')
_TEXT = (".css", ".js", ".svg")
_OWN_CODE = ("css/", "js/")


@cache
def _files() -> dict[str, bytes]:
    """Kept in memory, since an upgrade replaces the files while the old server still runs."""
    found: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)).read_bytes())
    return found


@cache
def content_hash() -> str:
    digest = hashlib.sha256()
    for name, content in sorted(_files().items()):
        digest.update(f"{name}\0{len(content)}\0".encode() + content)
    return digest.hexdigest()[:_HASH_DIGITS]


def _compact(name: str, files: dict[str, bytes]) -> bytes:
    """A script keeps its line numbers, so that a browser's error still points into the source."""
    if not name.startswith(_OWN_CODE):
        return files[name]
    folder = name.rpartition("/")[0]
    joined = _IMPORT.sub(lambda found: files[f"{folder}/{found[1].decode()}"], files[name])
    return _UNREAD.sub(lambda unread: b"\n" * unread[0].count(b"\n"), joined)


class HashedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{content_hash()}/{name}")


class StaticFiles:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.files, self.hash = _files(), content_hash()
        self.gzipped = cache(lambda name: gzip.compress(_compact(name, self.files), mtime=0))
        self.address = re.compile(rf"{settings.STATIC_URL}(?:([0-9a-f]{{{_HASH_DIGITS}}})/)?(.+)")

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = self.address.fullmatch(request.path)
        if not asked or asked[2] not in self.files or request.method not in ("GET", "HEAD"):
            return self.get_response(request)
        asked_hash, name = asked.groups()
        response = HttpResponse(self.files[name], _content_type(name))
        response["ETag"] = etag = f'W/"{self.hash}"'
        if name.endswith(_TEXT):
            response["Vary"] = "Accept-Encoding"
            if "gzip" in request.headers.get("Accept-Encoding", ""):
                response.content = self.gzipped(name)
                response["Content-Encoding"] = "gzip"
        response["Content-Length"] = len(response.content)
        # A page from another release gets today's file, which no cache may keep in its name.
        response["Cache-Control"] = _FOR_EVER if asked_hash == self.hash else "no-cache"
        return get_conditional_response(request, etag, response=response) or response


def _content_type(name: str) -> str:
    kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
    kind = kind.replace("application/javascript", "text/javascript")
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
