"""Links that carry a login to another browser. Each is good once, and not for long."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from accounts.models import LoginLink, User

LASTS = timedelta(minutes=15)


def make_link(user: User, destination: str) -> str:
    """Returns the token, which is stored nowhere."""
    token = secrets.token_hex(16)
    LoginLink.objects.create(
        user=user, digest=_digest(token), login_digest=_login_digest(user), destination=destination
    )
    return token


def find_link(token: str) -> LoginLink | None:
    return LoginLink.objects.select_related("user").filter(digest=_digest(token.lower())).first()


def is_good(link: LoginLink) -> bool:
    """Whatever ends the user's logins ends their links too."""
    is_fresh = not link.is_used and timezone.now() < link.made_at + LASTS
    return is_fresh and link.user.is_active and link.login_digest == _login_digest(link.user)


def spend(link: LoginLink) -> bool:
    """True for exactly one of the browsers that race for a link."""
    return bool(LoginLink.objects.filter(pk=link.pk, is_used=False).update(is_used=True))


def forget_old_links() -> None:
    LoginLink.objects.filter(made_at__lt=timezone.now() - LASTS).delete()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _login_digest(user: User) -> str:
    return _digest(user.get_session_auth_hash())
