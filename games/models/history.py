import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone


def new_token() -> str:
    return secrets.token_urlsafe(16)


class OpenedRecord(models.Model):
    """A record from a file, kept for a day so that each of its hands has an address."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    # For each hand, the fields of a `Hand`, and its moves.
    hands = models.JSONField()
    # The sides that resigned and the one that won, if the record ends so.
    resignation = models.JSONField(null=True)
    # The side that won, where the hands alone do not tell, as in a match of fixed length.
    winner = models.PositiveSmallIntegerField(null=True)
    opened_at = models.DateTimeField(default=timezone.now)


class CareerSummary(models.Model):
    """What a user's finished matches add up to. If it is deleted, it is made again."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="career_summary"
    )
    content = models.JSONField()
