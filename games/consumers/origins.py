"""A browser sends cookies with a socket from any site, so the origin is what tells ours apart."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_own_origin(headers: Mapping[str, str]) -> bool:
    origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        scheme, netloc, *_ = urlsplit(origin)
    except ValueError:
        return False
    is_allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_allowed and scheme in ("http", "https") and netloc == host
