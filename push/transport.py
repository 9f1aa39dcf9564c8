"""One request to a push service. It is the only place that connects to one."""

import json
import logging
import re
from collections.abc import Iterable
from enum import Enum, auto
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from push.models import Delivery, SiteKey

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 5
_PATH = r"/[\w.~%:/?=&+!-]+"


class Outcome(Enum):
    SENT = auto()
    TRY_AGAIN = auto()
    REFUSED = auto()
    GONE = auto()


def is_at(endpoint: str, services: Iterable[str]) -> bool:
    """Matched whole, as text, since parsers disagree about the host of a crooked address."""
    origins = (re.escape(service).replace(r"\*", "[a-z0-9-]+") for service in services)
    return any(re.fullmatch(origin + _PATH, endpoint, re.ASCII) for origin in origins)


def send(delivery: Delivery, key: SiteKey) -> Outcome:
    """It makes no query, so any thread may run it."""
    endpoint = delivery.subscription.endpoint
    if not is_at(endpoint, settings.PUSH_SERVICES):
        return Outcome.GONE
    # The rest of the address is a secret, so it is kept out of the log.
    service = urlsplit(endpoint).hostname
    try:
        status = _post(delivery, key)
    except Exception as error:
        logger.warning("A push message did not reach %s: %s", service, type(error).__name__)
        return Outcome.TRY_AGAIN
    if status < HTTPStatus.MULTIPLE_CHOICES:
        return Outcome.SENT
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Outcome.GONE
    logger.warning("%s answered a push message with %s", service, status)
    is_busy = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return Outcome.TRY_AGAIN if is_busy else Outcome.REFUSED


def _post(delivery: Delivery, key: SiteKey) -> int:
    # These take a good part of a second to import, and most starts never need them.
    import requests
    from pywebpush import WebPusher

    to, message = delivery.subscription, delivery.message
    browser = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    body = WebPusher(browser).encode(json.dumps(message).encode())["body"]
    headers = _signature(to.endpoint, key) | {
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(0, int((delivery.expires_at - timezone.now()).total_seconds()))),
        # Anything less waits until a sleeping phone wakes.
        "Urgency": "high",
        # A message that still waits at the service is replaced by the next on its subject.
        "Topic": salted_hmac("push.topic", message["tag"]).hexdigest()[:32],
    }
    with requests.Session() as session:
        session.trust_env = False
        return session.post(
            to.endpoint,
            body,
            headers=headers,
            timeout=PATIENCE_SECONDS,
            allow_redirects=False,
            stream=True,
        ).status_code


def _signature(endpoint: str, key: SiteKey) -> dict[str, str]:
    from py_vapid import Vapid

    signer, service = Vapid.from_raw(key.private.encode()), urlsplit(endpoint)
    # Its own check of the contact refuses some good addresses.
    signer.conf["no-strict"] = True
    is_public = settings.HOKM_URL.startswith("https:")
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "sub": settings.HOKM_URL if is_public else "mailto:hokm@localhost",
        # A service refuses more than a day by its own clock.
        "exp": int(timezone.now().timestamp()) + 12 * 60 * 60,
    }
    return dict(signer.sign(claims))
