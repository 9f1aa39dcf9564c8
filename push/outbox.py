"""A caller only stores rows, in its own transaction. Whichever process claims one sends it."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import cache, partial
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone, translation

from common.threads import release_connection
from push import subscriptions, transport
from push.keys import site_key
from push.kinds import Kind
from push.models import Delivery, Subscription
from push.transport import Outcome

# Side by side, so that one silent service does not hold up the messages for the others.
AT_ONCE = 16
LEASE = timedelta(minutes=1)
# Each pause is twice the last.
FIRST_PAUSE = timedelta(seconds=10)
MOST_ATTEMPTS = 4


class Message(NamedTuple):
    """It shows on a locked screen, so it holds no secret of a game."""

    title: str
    body: str
    path: str
    """The page that a tap opens. A message replaces the last one of its kind for that page."""


def notify(
    user_ids: Iterable[int], kind: Kind, write: Callable[[], Message], lasts: timedelta
) -> None:
    """Tell these users' browsers that want this kind. `write` runs once in each language."""

    @cache
    def written(language: str) -> dict[str, str]:
        with translation.override(language):
            message, is_rtl = write(), translation.get_language_bidi()
        tag = f"{kind.name} {message.path}"
        return message._asdict() | {"tag": tag, "lang": language, "dir": "rtl" if is_rtl else "ltr"}

    if not settings.HOKM_PUSH:
        return
    Delivery.objects.bulk_create(
        Delivery(
            subscription=to,
            message=written(to.user.preferences.get("language") or to.language),
            expires_at=timezone.now() + lasts,
        )
        for to in Subscription.objects.filter(user__in=user_ids).select_related("user")
        if kind.name not in to.muted
    )


def send_due() -> None:
    """Any number of processes may do this at once."""
    rows = Delivery.objects.select_related("subscription").order_by("due_at", "pk")
    while due := list(rows.filter(due_at__lte=timezone.now())[:AT_ONCE]):
        claimed = [delivery for delivery in due if _claim(delivery)]
        send = partial(transport.send, key=site_key())
        release_connection()
        with ThreadPoolExecutor(AT_ONCE, "push") as threads:
            outcomes = list(threads.map(send, claimed))
        for delivery, outcome in zip(claimed, outcomes, strict=True):
            _settle(delivery, outcome)


def forget_old() -> None:
    Delivery.objects.filter(expires_at__lt=timezone.now()).delete()


def _claim(delivery: Delivery) -> bool:
    row, now = Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts), timezone.now()
    delivery.attempts += 1
    if not row.update(attempts=delivery.attempts, due_at=now + LEASE):
        return False
    if not subscriptions.is_logged_in(delivery.subscription):
        _settle(delivery, Outcome.GONE)
    elif delivery.expires_at <= now:
        _settle(delivery, Outcome.REFUSED)
    else:
        return True
    return False


def _settle(delivery: Delivery, outcome: Outcome) -> None:
    row = Delivery.objects.filter(pk=delivery.pk)
    if outcome is Outcome.GONE:
        Subscription.objects.filter(pk=delivery.subscription_id).delete()
    elif outcome is Outcome.TRY_AGAIN and delivery.attempts < MOST_ATTEMPTS:
        row.update(due_at=timezone.now() + FIRST_PAUSE * 2 ** (delivery.attempts - 1))
    else:
        row.delete()
