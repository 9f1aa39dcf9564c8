"""Links that carry a login to another browser. Each is good once, and not for long."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import LoginLink, User, lock_users

LASTS = timedelta(minutes=15)


def make_link(user: User, destination: str) -> str:
    """Returns the token, which is stored nowhere."""
    token = secrets.token_hex(16)
    LoginLink.objects.create(
        user=user,
        digest=digest_of(token),
        login_digest=_login_digest(user),
        destination=destination,
    )
    return token


def find_link(token: str) -> LoginLink | None:
    return LoginLink.objects.select_related("user").filter(digest=digest_of(token.lower())).first()


def is_good(link: LoginLink) -> bool:
    """Whatever ends the user's logins ends their links too."""
    is_fresh = not link.is_used and timezone.now() < link.made_at + LASTS
    return is_fresh and link.user.is_active and link.login_digest == _login_digest(link.user)


def spend(link: LoginLink) -> bool:
    """True for exactly one of the browsers that race for a link."""
    return bool(LoginLink.objects.filter(pk=link.pk, is_used=False).update(is_used=True))


def end_logins(user: User) -> None:
    """Log a user out of every browser, which also ends their links and closes their sockets."""
    with transaction.atomic():
        lock_users(pk=user.pk)
        user.login_salt, user.other_browsers, user.last_login = secrets.token_hex(8), 0, None
        user.save(update_fields=["login_salt", "other_browsers", "last_login"])


def forget_old_links() -> None:
    LoginLink.objects.filter(made_at__lt=timezone.now() - LASTS).delete()


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _login_digest(user: User) -> str:
    return digest_of(user.get_session_auth_hash())
