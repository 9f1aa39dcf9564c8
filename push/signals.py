"""What a change to an account means for its subscriptions."""

from typing import Any

from django.dispatch import receiver

from accounts.signals import guest_brought_along
from push import subscriptions


@receiver(guest_brought_along)
def keep_subscriptions(guest_id: int, account_id: int, **kwargs: Any) -> None:
    """This app is installed before `games`, whose receiver deletes the guest."""
    subscriptions.hand_over(guest_id, account_id)
