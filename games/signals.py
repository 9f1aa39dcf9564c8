"""What a change to an account means for its tables and sockets."""

from collections.abc import Collection
from functools import partial
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save, pre_delete, pre_save
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_brought_along, guest_left
from games import notify
from games.models import Table
from games.services import accounts, company, merging, seating
from games.services.editing import refresh
from games.services.stats import counting


@receiver(post_delete, sender=Session)
def end_sockets_of_session(instance: Session, **kwargs: Any) -> None:
    # `user_logged_out` comes too early: the session is still there when it is sent.
    if user_id := instance.get_decoded().get(SESSION_KEY):
        transaction.on_commit(partial(notify.login_changed, int(user_id)))


@receiver(pre_save, sender=User)
def lock_account(instance: User, update_fields: Collection[str] | None, **kwargs: Any) -> None:
    # On PostgreSQL a new username blocks whoever refers to the user, who may hold a table.
    if instance.pk and not kwargs["raw"] and update_fields != {"last_login"}:
        accounts.lock_account(instance.pk)


@receiver(post_save, sender=User)
def follow_account(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """A new password or a disabled account ends sockets, and a new name reaches its tables."""
    if created or update_fields == {"last_login"}:
        return
    transaction.on_commit(partial(notify.login_changed, instance.pk))
    if not instance.is_active and (update_fields is None or "is_active" in update_fields):
        seating.leave_everything(instance.pk)
    tables = accounts.tables_showing(instance.pk)
    if update_fields is None or {"username", "display_name"}.intersection(update_fields):
        company.follow_new_name(instance.pk, tables)
    refresh(tables)


@receiver(pre_delete, sender=User)
def release_tables(instance: User, **kwargs: Any) -> None:
    accounts.erase(instance.pk)
    transaction.on_commit(partial(notify.login_changed, instance.pk))


@receiver(guest_left)
def unseat_guest(guest_id: int, **kwargs: Any) -> None:
    seating.leave_everything(guest_id)


@receiver(guest_brought_along)
def merge_guest(guest_id: int, account_id: int, **kwargs: Any) -> bool:
    return merging.merge_guest(guest_id, account_id) > 0


@receiver(pre_delete, sender=Table)
def keep_statistics(instance: Table, **kwargs: Any) -> None:
    """The totals outlive a table, so whatever it still owes them is counted first."""
    if instance.started_at and not instance.end_counted:
        counting.catch_up()
