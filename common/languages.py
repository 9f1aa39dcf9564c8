"""Showing a page in another language than the browser's."""

import re
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

Response = TypeVar("Response", bound=HttpResponseBase)


def has_own_language(request: HttpRequest) -> bool:
    """Whether this browser has chosen one of the site's languages, or asks for one."""
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    return any(code == chosen or code in asked for code, _name in settings.LANGUAGES)


def in_language(request: HttpRequest, language: str, show: Callable[[], Response]) -> Response:
    """Show this page in a language, and keep it for the pages that follow."""
    translation.activate(language)
    request.LANGUAGE_CODE = language
    response = show()
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
    )
    return response
