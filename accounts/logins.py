"""Who sent a request, at the cost of one plain statement. Django builds two queries for it."""

from collections import OrderedDict
from typing import NamedTuple

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connections
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User

MOST_REMEMBERED = 10_000
_USER_ID = "hokm.user_id"


class _Login(NamedTuple):
    user_id: int
    password: str
    """Its hash. A new password ends a login, though the session's row stays."""
    salt: str


# Django gives a session a new key at each login and logout, so a key never changes its user.
_STILL_HOLDS = f"""
    SELECT 1 FROM {Session._meta.db_table} login, {User._meta.db_table} account
    WHERE login.session_key = %s AND login.expire_date > %s
    AND account.id = %s AND account.password = %s AND account.login_salt = %s
    AND account.is_active
"""
_accepted: OrderedDict[str, _Login] = OrderedDict()


def user_id(request: HttpRequest) -> int | None:
    """Django decides the first time. After that, the database is asked if its reasons stand."""
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    # Only a POST is spared: a page shows the user's name, so it loads them anyway.
    if request.method == "POST" and (login := _accepted.get(key)) and _still_holds(key, login):
        request.META[_USER_ID] = login.user_id
        return login.user_id
    user = request.user
    if not isinstance(user, User):
        return None
    _accepted[key] = _Login(user.pk, user.password, user.login_salt)
    if len(_accepted) > MOST_REMEMBERED:
        _accepted.popitem(last=False)
    return user.pk


def known_user_id(request: HttpRequest) -> int | None:
    """The user whom a view has found this request to be from. A view that never asked has none."""
    found: int | None = request.META.get(_USER_ID)
    return found or (request.user.pk if request.session.accessed else None)


def _still_holds(key: str, login: _Login) -> bool:
    database = connections["default"]
    with database.cursor() as cursor:
        now = database.ops.adapt_datetimefield_value(timezone.now())
        cursor.execute(_STILL_HOLDS, [key, now, *login])
        return cursor.fetchone() is not None
