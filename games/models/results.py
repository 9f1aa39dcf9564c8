"""How each match ended. Standings are computed from these rows, which outlive their table."""

from django.conf import settings
from django.db import models

from games.models.tables import Table


class Result(models.Model):
    table = models.OneToOneField(Table, models.SET_NULL, null=True)
    game = models.CharField(max_length=20)
    ended_at = models.DateTimeField()
    winner = models.PositiveSmallIntegerField()
    # The sides that gave up, if the match was not played to its end.
    resigned = models.JSONField(default=list)
    # By side.
    points = models.JSONField()
    # By seat: the moves made there, and how many of them a bot made, stand-ins included.
    moves = models.JSONField()
    bot_moves = models.JSONField()


class ResultPlayer(models.Model):
    """Who owned a seat: a user, a bot, or with neither, a deleted account."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    bot_level = models.CharField(max_length=20, blank=True)
    # Somebody else finished the match in this seat.
    replaced = models.BooleanField()
