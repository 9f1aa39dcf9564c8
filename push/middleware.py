"""Keeping a subscription with its browser's login."""

from contextlib import suppress

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponseBase

from accounts.middleware import Handler
from push import subscriptions


def follow_login(get_response: Handler) -> Handler:
    """Logging out, signing up and a new password each replace the session.

    It stands outside the sessions' middleware, which is what saves the new one.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response, session = get_response(request), request.session
        old_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        if old_key.isalnum() and session.session_key != old_key:
            user_id = int(session[SESSION_KEY]) if SESSION_KEY in session else None
            # The login is checked again before each message, so the answer stands if this fails.
            with suppress(DatabaseError):
                subscriptions.follow_login(old_key, session.session_key, user_id)
        return response

    return middleware
