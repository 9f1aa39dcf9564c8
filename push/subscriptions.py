"""Which browsers get messages. Each subscription belongs to one login, and ends with it."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User, lock_users
from games.consumers.arrivals import logged_in_user_id
from games.services.refusals import Forbidden, Refused
from push.keys import can_encrypt_for
from push.models import Subscription
from push.transport import is_at

MOST_BROWSERS = 20


def subscribe(
    user_id: int, session_key: str, endpoint: str, p256dh: str, auth: str, muted: list[str]
) -> None:
    """It replaces this login's last subscription, and beyond the limit, the user's oldest."""
    if not settings.HOKM_PUSH:
        raise Forbidden(_("This site sends no notifications."))
    if not is_at(endpoint, settings.PUSH_SERVICES):
        raise Refused(
            _("The site does not know this browser’s push service. Try Chrome, Firefox or Safari.")
        )
    if not can_encrypt_for(p256dh, auth):
        raise Refused(_("The browser’s keys cannot be read. Try again."))
    with transaction.atomic():
        lock_users(pk=user_id)
        # Nothing that was queued for the browser's last user may reach the next.
        Subscription.objects.filter(endpoint=endpoint).exclude(user=user_id).delete()
        Subscription.objects.filter(session_key=session_key).exclude(endpoint=endpoint).delete()
        fields = {"p256dh": p256dh, "auth": auth, "muted": muted, "language": get_language()}
        login = {"user_id": user_id, "session_key": session_key, "saved_at": timezone.now()}
        Subscription.objects.update_or_create(endpoint=endpoint, defaults=fields | login)
        for surplus in Subscription.objects.filter(user=user_id).order_by("-pk")[MOST_BROWSERS:]:
            surplus.delete()


def unsubscribe(session_key: str) -> None:
    Subscription.objects.filter(session_key=session_key).delete()


def follow_login(old_key: str, new_key: str | None, user_id: int | None) -> None:
    """A browser's session was replaced. Its subscription lasts only if its user is the same."""
    for subscription in Subscription.objects.filter(session_key=old_key):
        if new_key and subscription.user_id == user_id:
            Subscription.objects.filter(pk=subscription.pk).update(session_key=new_key)
        else:
            subscription.delete()


def is_logged_in(subscription: Subscription) -> bool:
    """A login also ends from afar: it expires, or its password is changed."""
    return logged_in_user_id(subscription.session_key) == subscription.user_id


def hand_over(guest_id: int, account_id: int) -> None:
    Subscription.objects.filter(user=guest_id).update(user=account_id)


def data_of(user: User) -> list[dict[str, Any]]:
    """For the download of one's data. An address and its keys would let the reader send."""
    return [
        {
            "service": urlsplit(subscription.endpoint).hostname,
            "language": subscription.language,
            "switched_off": subscription.muted,
            "saved_at": subscription.saved_at,
        }
        for subscription in Subscription.objects.filter(user=user).order_by("pk")
    ]
