from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A request that was carried out, so that a repeat of it is answered and not done again."""

    # A hash of who sent it, its key, and what it asked for.
    digest = models.CharField(max_length=64, primary_key=True)
    # Where it led, if it led to another page.
    location = models.CharField(max_length=200, blank=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
