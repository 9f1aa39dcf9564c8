"""This app is installed before `games`, so this runs before the guest is deleted."""

from typing import Any

from django.dispatch import receiver

from accounts.signals import guest_brought_along
from practice.services import accounts


@receiver(guest_brought_along)
def bring_guest_along(guest_id: int, account_id: int, **kwargs: Any) -> None:
    accounts.bring_guest_along(guest_id, account_id)
