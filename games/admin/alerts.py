"""The ways in which a table can need the admin."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Seat, Table

OVERDUE = timedelta(minutes=1)
FAILING = timedelta(minutes=5)
IDLE = timedelta(days=1)
_PLAYING = Q(status=Table.Status.PLAYING)


class Alert(NamedTuple):
    label: Any
    meaning: Any
    condition: Callable[[], Q]


def _stuck() -> Q:
    now = timezone.now()
    # A runner pushes `due_at` ahead with each try, so a step that keeps failing is never overdue.
    failing = Q(deadline__lt=now - OVERDUE) | Q(deadline=None, moved_at__lt=now - FAILING)
    return _PLAYING & Q(due_at__isnull=False) & (Q(due_at__lt=now - OVERDUE) | failing)


ALERTS = {
    "damaged": Alert(
        _("Damaged"),
        _("Some of its stored play cannot be read. An audit names the fault."),
        lambda: Q(pk__in=Table.objects.filter(damaged_at__isnull=False).values("pk")),
    ),
    "stuck": Alert(_("Stuck"), _("A bot's move, a time-out or the next deal is overdue."), _stuck),
    "rejected": Alert(
        _("Rejected bot"),
        _("A bot gave no legal move. The host can seat another."),
        lambda: _PLAYING & Q(pk__in=Seat.objects.filter(rejected=True).values("table")),
    ),
    "idle": Alert(
        _("Waiting over a day"),
        _("Nothing is broken: the table waits for a player."),
        lambda: _PLAYING & Q(due_at=None, moved_at__lt=timezone.now() - IDLE),
    ),
}
