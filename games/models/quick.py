from django.conf import settings
from django.db import models

from games.models.tables import Table


class QuickPlay(models.Model):
    """What a user last chose for a game against bots, which the home page offers again."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    bot_level = models.CharField(max_length=20)
    pace = models.CharField(max_length=10, choices=Table.Pace, default=Table.Pace.USUAL)
    # The points that win a match, by game.
    targets = models.JSONField(default=dict)
