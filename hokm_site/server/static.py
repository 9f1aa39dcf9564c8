"""Static files, at addresses that change with their content: `/static/HASH/css/site.css`.

The hash covers all of the files and names a folder, so modules and stylesheets that refer to each
other by relative paths stay under it, and nothing in them needs rewriting.
"""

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


@cache
def _files() -> dict[str, bytes]:
    """Kept in memory, since an upgrade replaces the files while the old server still runs."""
    found: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            found.setdefault(name, Path(storage.path(name)).read_bytes())
    return found


@cache
def content_hash() -> str:
    digest = hashlib.sha256()
    for name, content in sorted(_files().items()):
        digest.update(f"{name}\0{len(content)}\0".encode() + content)
    return digest.hexdigest()[:_HASH_DIGITS]


class HashedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{content_hash()}/{name}")


class StaticFiles:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.files, self.hash = _files(), content_hash()
        self.address = re.compile(rf"{settings.STATIC_URL}(?:([0-9a-f]{{{_HASH_DIGITS}}})/)?(.+)")

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = self.address.fullmatch(request.path)
        if not asked or asked[2] not in self.files or request.method not in ("GET", "HEAD"):
            return self.get_response(request)
        asked_hash, name = asked.groups()
        response = HttpResponse(self.files[name], _content_type(name))
        response["ETag"] = etag = f'"{self.hash}"'
        response["Content-Length"] = len(response.content)
        # A page from another release gets today's file, which no cache may keep in its name.
        response["Cache-Control"] = _FOR_EVER if asked_hash == self.hash else "no-cache"
        return get_conditional_response(request, etag, response=response) or response


def _content_type(name: str) -> str:
    kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
    kind = kind.replace("application/javascript", "text/javascript")
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
