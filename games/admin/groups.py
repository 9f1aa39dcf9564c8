"""The staff groups that every site has."""

from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connections

GROUPS = {
    "inspector": ("view_hand", "view_table"),
    "moderator": ("view_hand", "view_table", "change_table", "view_user", "change_user"),
}
_APPS = ("games", "accounts")


def make_groups(app_config: AppConfig, using: str, **kwargs: Any) -> None:
    """After `migrate`. A group that exists is left as its site has arranged it."""
    tables = connections[using].introspection.table_names()
    if app_config.label != _APPS[0] or Group._meta.db_table not in tables:
        return
    # Django makes an app's permissions on this same signal, and may not have yet.
    for label in _APPS:
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
    ours = Permission.objects.using(using).filter(content_type__app_label__in=_APPS)
    for name, codenames in GROUPS.items():
        group, is_new = Group.objects.using(using).get_or_create(name=name)
        if is_new:
            group.permissions.set(ours.filter(codename__in=codenames))
