from django.conf import settings
from django.db import models
from django.utils import timezone

LONGEST_ENDPOINT = 2000


class SiteKey(models.Model):
    """The one key that signs every message. A subscription is good for this key alone."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    private = models.TextField()
    public = models.TextField()


class Subscription(models.Model):
    """One browser that asked for messages. It lasts as long as that browser's login."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_subscriptions"
    )
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # For a user who has never chosen one.
    language = models.CharField(max_length=10)
    # The names of the kinds that are switched off.
    muted = models.JSONField(default=list)
    saved_at = models.DateTimeField(default=timezone.now)


class Delivery(models.Model):
    """A message for one browser, until its push service has taken it."""

    # A browser may unsubscribe while its message is being queued, which must fail neither.
    subscription = models.ForeignKey(Subscription, models.CASCADE, db_constraint=False)
    message = models.JSONField()
    # A sender's claim pushes this ahead.
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    expires_at = models.DateTimeField()


# These two name rows of `games` without a foreign key, so that they cost a table nothing.


class HiddenTab(models.Model):
    """A socket whose page is out of sight."""

    connection_id = models.UUIDField(primary_key=True)
    since = models.DateTimeField(default=timezone.now)


class NotedTurn(models.Model):
    """The last turn at its table that a seat was checked for, and told of if it was its own."""

    seat_id = models.BigIntegerField(primary_key=True)
    began_at = models.DateTimeField()
