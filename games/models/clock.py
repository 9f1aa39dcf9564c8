from django.db import models


class Heartbeat(models.Model):
    """One row that every runner keeps current. A jump in it is an outage, or a clock being set."""

    beat_at = models.DateTimeField()
    # When the site last came back from being away.
    resumed_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
