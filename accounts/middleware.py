"""Keeping a login for as long as it is used, its language, and knowing one that was disabled."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.functional import SimpleLazyObject

from accounts.models import User
from common.languages import in_language

Handler = Callable[[HttpRequest], HttpResponseBase]

RENEW_AFTER = timedelta(days=1)
MOST_REMEMBERED = 10_000

# A hash of each login and day that this process has seen. Later requests that day cost nothing.
_checked: set[int] = set()


def keep_login(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.is_disabled = SimpleLazyObject(lambda: _is_disabled(request))  # type: ignore[attr-defined]
        response = get_response(request)
        session = request.session
        # Django itself saves a changed session, and sends its cookie.
        key = session.session_key if session.accessed and not session.modified else None
        if key and response.status_code < 500 and _today(key) not in _checked:
            # The view's work is committed, so its answer stands even if this fails.
            with suppress(DatabaseError):
                if user_id := request.user.pk:
                    if _extend(key, user_id):
                        _resend_cookies(request, response)
                    note_checked(request)
        return response

    return middleware


def follow_language(get_response: Handler) -> Handler:
    """A page is in the language that its reader chose, in whichever browser they did so.

    What the page then asks for follows the cookie, so a move costs nothing here.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_page = request.method == "GET" and "HX-Request" not in request.headers
        user = request.user if is_page and settings.SESSION_COOKIE_NAME in request.COOKIES else None
        language = user.preferences.get("language") if user and user.is_authenticated else None
        if not language or language == request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME):
            return get_response(request)
        return in_language(request, language, lambda: get_response(request))

    return middleware


@receiver(user_logged_in)
def note_checked(request: HttpRequest, **kwargs: Any) -> None:
    if len(_checked) >= MOST_REMEMBERED:
        _checked.clear()
    _checked.add(_today(request.session.session_key))


def _today(session_key: str | None) -> int:
    return hash((session_key, timezone.now().date()))


def _extend(key: str, user_id: int) -> bool:
    """Only the date of a row that is still there, so an ended or a newer login is left alone."""
    now = timezone.now()
    expiry = now + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    due = Session.objects.filter(pk=key, expire_date__range=(now, expiry - RENEW_AFTER))
    # Asking first spares the usual case SQLite's write lock.
    if not due.exists():
        return False
    # Unused guests are cleared away by this date. For an account it would end reset links.
    User.objects.filter(pk=user_id, is_guest=True).update(last_login=now)
    return bool(due.update(expire_date=expiry))


def _resend_cookies(request: HttpRequest, response: HttpResponseBase) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        request.session.session_key or "",
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite=settings.SESSION_COOKIE_SAMESITE,
    )
    patch_vary_headers(response, ["Cookie"])
    # This makes Django send the CSRF cookie again, which also lasts a year.
    get_token(request)


def _is_disabled(request: HttpRequest) -> bool:
    """Django takes such a session for a stranger's, but leaves the user's id in it."""
    if request.user.is_authenticated or SESSION_KEY not in request.session:
        return False
    return User.objects.filter(pk=request.session[SESSION_KEY], is_active=False).exists()
