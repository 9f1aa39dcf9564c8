"""What a change to an account means for its tournaments.

This app is installed before `circles` and `games`, so these run before theirs.
"""

from collections.abc import Collection
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_brought_along, guest_left
from circles.models import PersonalLink
from games.services import venues
from tournaments.services import accounts


@receiver(post_save, sender=User)
def follow_account(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    if created or update_fields == {"last_login"}:
        return
    if not instance.is_active and (update_fields is None or "is_active" in update_fields):
        accounts.leave_everything(instance.pk)
    for tournament_id in accounts.tournament_ids(instance.pk):
        transaction.on_commit(partial(venues.touch, tournament_id))


@receiver(pre_delete, sender=User)
def erase_account(instance: User, **kwargs: Any) -> None:
    accounts.leave_everything(instance.pk)


@receiver(guest_left)
def see_guest_off(guest_id: int, **kwargs: Any) -> None:
    """A guest with a circle's personal link can come back."""
    if not PersonalLink.objects.filter(member__user=guest_id).exists():
        accounts.leave_everything(guest_id)


@receiver(guest_brought_along)
def bring_guest_along(guest_id: int, account_id: int, **kwargs: Any) -> None:
    accounts.bring_guest_along(guest_id, account_id)
