from django.db import models


class Venue(models.Model):
    """What an app above this one runs tables for, such as a circle. It has a live page."""

    kind = models.CharField(max_length=20)
    # Rises with everything that its page can show.
    revision = models.PositiveBigIntegerField(default=0)
