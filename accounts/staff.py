"""What the site keeps when an account goes: a superuser, and the admin's log."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User, lock_users

SUPERUSERS = Q(is_superuser=True, is_staff=True, is_active=True)


def is_last_superuser(user: User) -> bool:
    return user.is_superuser and list(User.objects.filter(SUPERUSERS)[:2]) == [user]


@contextmanager
def keeping_a_superuser(user: User) -> Iterator[None]:
    """Undo a change to this user that leaves no superuser, as when two remove each other."""
    with transaction.atomic():
        lock_users(SUPERUSERS | Q(pk=user.pk))
        had_one = User.objects.filter(SUPERUSERS).exists()
        yield
        if had_one and not User.objects.filter(SUPERUSERS).exists():
            raise PermissionDenied(_("That would leave the site with no superuser."))


@receiver(pre_delete, sender=User)
def keep_log(instance: User, **kwargs: Any) -> None:
    """The log keeps what this account did, and what was done to it, but not its name."""
    about = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    about.filter(object_id=str(instance.pk)).update(object_repr=f"#{instance.pk}")
    done = LogEntry.objects.filter(user=instance)
    if done.exists():
        # An entry must have a user, and Django would delete it with this one.
        username = f"former-staff-{secrets.token_hex(4)}"
        done.update(user=User.objects.create_user(username, is_active=False, is_former_staff=True))
