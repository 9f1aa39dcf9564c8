"""How often something may be tried. A large family behind one address stays well inside each."""

from dataclasses import dataclass
from functools import cache

import limits
from django.conf import settings
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter


@cache
def _limiter() -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(storage_from_string(settings.REDIS_URL or "memory://"))


@dataclass(frozen=True)
class Rate:
    name: str
    allowance: limits.RateLimitItem

    def spend(self, who: object) -> bool:
        """Count one use, and say whether it was within the allowance."""
        return not settings.HOKM_RATE_LIMITS or _limiter().hit(self.allowance, self.name, str(who))

    def is_spent(self, who: object) -> bool:
        if not settings.HOKM_RATE_LIMITS:
            return False
        return not _limiter().test(self.allowance, self.name, str(who))

    def forget(self, who: object) -> None:
        if settings.HOKM_RATE_LIMITS:
            _limiter().clear(self.allowance, self.name, str(who))


def forget_all() -> None:
    _limiter().storage.reset()


FAILED_LOGINS_BY_NAME = Rate("login-name", limits.parse("10 per 10 minutes"))
FAILED_LOGINS_BY_ADDRESS = Rate("login-address", limits.parse("100 per 10 minutes"))
SIGN_UPS = Rate("sign-up", limits.parse("60 per hour"))
GUESTS = Rate("guest", limits.parse("60 per hour"))
RESET_MAILS_BY_ADDRESS = Rate("reset-address", limits.parse("20 per hour"))
RESET_MAILS_BY_MAILBOX = Rate("reset-mailbox", limits.parse("5 per hour"))
NEW_TABLES = Rate("new-table", limits.parse("60 per hour"))
CHAT = Rate("chat", limits.parse("20 per 30 seconds"))
HINTS = Rate("hint", limits.parse("30 per minute"))
REVIEWS = Rate("review", limits.parse("60 per 10 minutes"))
OPENED_RECORDS = Rate("opened-record", limits.parse("60 per hour"))
DATA_DOWNLOADS = Rate("data-download", limits.parse("20 per hour"))
WRONG_CODES_BY_USER = Rate("code-user", limits.parse("20 per 10 minutes"))
WRONG_CODES_BY_ADDRESS = Rate("code-address", limits.parse("200 per 10 minutes"))
