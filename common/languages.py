"""The language of a page that somebody else's link leads to."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation


def has_own_language(request: HttpRequest) -> bool:
    """Whether the visitor has chosen one of the site's languages, or their browser asks for one."""
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    stored = getattr(request.user, "preferences", {}).get("language")
    chosen = stored or request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    return any(code == chosen or code in asked for code, _name in settings.LANGUAGES)


def in_language(
    request: HttpRequest, language: str, show: Callable[[], HttpResponse]
) -> HttpResponse:
    """Show this page in a language, and keep it for the pages that follow."""
    if language == translation.get_language():
        return show()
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
