"""Who is connected."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.tables import Table
from games.models.venues import Venue


class Worker(models.Model):
    """A server process. When it stops reporting, its connections are known to be gone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    seen_at = models.DateTimeField(default=timezone.now)


class Connection(models.Model):
    """One open socket. A user is present at a table while they have any."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    worker = models.ForeignKey(Worker, models.CASCADE, related_name="connections")
    # It is at one of these two.
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="connections")
    venue = models.ForeignKey(Venue, models.CASCADE, null=True, related_name="connections")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="connections")
    # The start of a digest of the session's key. Two tabs share it, and two browsers do not.
    login = models.CharField(max_length=16, default="")
