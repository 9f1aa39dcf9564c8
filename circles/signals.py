"""What a change to an account means for its circles.

This app is installed before `games`, so these run before the receivers that delete a guest.
"""

from collections.abc import Collection
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_brought_along, guest_left
from circles.services import accounts
from games.services import venues
from games.services.editing import refresh_tables_of


@receiver(post_save, sender=User)
def follow_account(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """A new name reaches its circles, and one whose only keeper was disabled gets another."""
    if created or update_fields == {"last_login"}:
        return
    accounts.end_dead_links(instance)
    for circle_id in accounts.circle_ids(instance.pk):
        transaction.on_commit(partial(venues.touch, circle_id))
        if update_fields is None or "is_active" in update_fields:
            refresh_tables_of(circle_id)


@receiver(pre_delete, sender=User)
def erase_account(instance: User, **kwargs: Any) -> None:
    accounts.erase(instance.pk)


@receiver(guest_left)
def see_guest_off(guest_id: int, **kwargs: Any) -> None:
    accounts.see_guest_off(guest_id)


@receiver(guest_brought_along)
def bring_guest_along(guest_id: int, account_id: int, **kwargs: Any) -> None:
    accounts.bring_guest_along(guest_id, account_id)
