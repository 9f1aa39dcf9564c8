from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.tables import Table


class JoinRequest(models.Model):
    """Somebody asks for a seat, asks to watch, or says that a guest's place is theirs.

    A granted row is what lets its user watch, or records that a place has moved to them.
    """

    class Kind(models.TextChoices):
        SEAT = "seat"
        WATCH = "watch"
        RECOVER = "recover"

    class Status(models.TextChoices):
        OPEN = "open"
        GRANTED = "granted"
        DECLINED = "declined"
        UNDONE = "undone"

    table = models.ForeignKey(Table, models.CASCADE, related_name="join_requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="join_requests")
    kind = models.CharField(max_length=10, choices=Kind)
    # The guest whom the user says that they are.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    answered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # When it was asked, and then when it was answered.
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        default_permissions = ()
