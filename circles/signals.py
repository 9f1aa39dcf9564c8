"""What a change to an account means for its circles."""

from collections.abc import Collection
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from circles.models import Member
from games.services import venues


@receiver(post_save, sender=User)
def show_new_name(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    if not created and update_fields != {"last_login"}:
        for circle_id in Member.objects.filter(user=instance).values_list("circle", flat=True):
            transaction.on_commit(partial(venues.touch, circle_id))
