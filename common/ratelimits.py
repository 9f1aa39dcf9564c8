"""How often something may be tried. A large family behind one address stays well inside each."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, IPv6Network
from typing import TypeVar

import limits
from django.conf import settings
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

logger = logging.getLogger(__name__)
T = TypeVar("T")

REDIS_PATIENCE_SECONDS = 0.5
REDIS_REST_SECONDS = 5


class _Counts:
    """Kept in Redis for all processes. While it is away, each process counts for itself."""

    def __init__(self, redis_url: str, prefix: str) -> None:
        self._own = FixedWindowRateLimiter(MemoryStorage())
        self._shared: FixedWindowRateLimiter | None = None
        self._rest_until = 0.0
        if redis_url:
            storage = RedisStorage(
                redis_url,
                key_prefix=f"{prefix}:rates",
                wrap_exceptions=True,
                socket_timeout=REDIS_PATIENCE_SECONDS,
                socket_connect_timeout=REDIS_PATIENCE_SECONDS,
            )
            self._shared = FixedWindowRateLimiter(storage)

    def ask(self, question: Callable[[FixedWindowRateLimiter], T]) -> T:
        if self._shared and time.monotonic() >= self._rest_until:
            try:
                return question(self._shared)
            except StorageError as error:
                logger.warning("Rates are counted without Redis for now: %r", error.storage_error)
                self._rest_until = time.monotonic() + REDIS_REST_SECONDS
        return question(self._own)


@cache
def _counts(redis_url: str, prefix: str) -> _Counts:
    return _Counts(redis_url, prefix)


def _ask(question: Callable[[FixedWindowRateLimiter], T]) -> T:
    return _counts(settings.REDIS_URL, settings.HOKM_REDIS_PREFIX).ask(question)


@dataclass(frozen=True)
class Rate:
    name: str
    allowance: limits.RateLimitItem

    def spend(self, who: object) -> bool:
        """Count one use, and say whether it was within the allowance."""
        if not settings.HOKM_RATE_LIMITS:
            return True
        return _ask(lambda counts: counts.hit(self.allowance, self.name, counted_as(who)))

    def is_spent(self, who: object) -> bool:
        if not settings.HOKM_RATE_LIMITS:
            return False
        return not _ask(lambda counts: counts.test(self.allowance, self.name, counted_as(who)))

    def refund(self, who: object) -> None:
        """Take back one use, unless its window has passed."""
        key = (self.allowance, self.name, counted_as(who))
        if _ask(lambda counts: counts.get_window_stats(*key)).remaining < self.allowance.amount:
            _ask(lambda counts: counts.hit(*key, cost=-1))

    def forget(self, who: object) -> None:
        if settings.HOKM_RATE_LIMITS:
            _ask(lambda counts: counts.clear(self.allowance, self.name, counted_as(who)))


def counted_as(who: object) -> str:
    """One household has a whole IPv6 network, so its addresses count as one."""
    try:
        address = IPv6Address(str(who))
    except ValueError:
        return str(who)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def forget_all() -> None:
    _ask(lambda counts: counts.storage.reset())


FAILED_LOGINS_BY_NAME = Rate("login-name", limits.parse("10 per 10 minutes"))
FAILED_LOGINS_BY_ADDRESS = Rate("login-address", limits.parse("100 per 10 minutes"))
SIGN_UPS = Rate("sign-up", limits.parse("60 per hour"))
GUESTS = Rate("guest", limits.parse("60 per hour"))
# A whole hall enters a tournament through one wireless network.
ENTRANTS = Rate("entrant", limits.parse("600 per hour"))
LOGIN_LINKS = Rate("login-link", limits.parse("20 per hour"))
RESET_MAILS_BY_ADDRESS = Rate("reset-address", limits.parse("20 per hour"))
RESET_MAILS_BY_MAILBOX = Rate("reset-mailbox", limits.parse("5 per hour"))
NEW_TABLES = Rate("new-table", limits.parse("60 per hour"))
NEW_TOURNAMENTS = Rate("new-tournament", limits.parse("20 per hour"))
JOIN_REQUESTS = Rate("join-request", limits.parse("8 per 10 minutes"))
CIRCLE_REQUESTS = Rate("circle-request", limits.parse("10 per hour"))
ADDED_RELATIVES = Rate("added-relative", limits.parse("60 per hour"))
CHAT = Rate("chat", limits.parse("20 per 30 seconds"))
HINTS = Rate("hint", limits.parse("30 per minute"))
REVIEWS = Rate("review", limits.parse("60 per 10 minutes"))
ANALYSES = Rate("analysis", limits.parse("300 per 10 minutes"))
PRACTICE_TABLES = Rate("practice-table", limits.parse("120 per hour"))
OPENED_RECORDS = Rate("opened-record", limits.parse("60 per hour"))
DATA_DOWNLOADS = Rate("data-download", limits.parse("20 per hour"))
WRONG_CODES_BY_USER = Rate("code-user", limits.parse("20 per 10 minutes"))
WRONG_CODES_BY_ADDRESS = Rate("code-address", limits.parse("200 per 10 minutes"))
