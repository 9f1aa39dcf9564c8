"""Who has a page in sight. A process hears it from its sockets, and stores it for the others."""

from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Connection
from push.models import HiddenTab

# Somebody who looks away for less than this, or reloads the page, has not gone.
GLANCE = timedelta(seconds=5)


def note_hidden(worker_id: UUID, hidden: set[UUID]) -> None:
    """`hidden` has the ids of all of this process's sockets whose pages are out of sight."""
    elsewhere = Connection.objects.exclude(worker=worker_id).values("pk")
    stored = set(HiddenTab.objects.exclude(pk__in=elsewhere).values_list("pk", flat=True))
    if stored - hidden:
        HiddenTab.objects.filter(pk__in=stored - hidden).delete()
    HiddenTab.objects.bulk_create(map(HiddenTab, hidden - stored), ignore_conflicts=True)


def in_sight() -> QuerySet[Connection]:
    hidden = HiddenTab.objects.filter(since__lte=timezone.now() - GLANCE)
    return Connection.objects.exclude(pk__in=hidden.values("pk"))
