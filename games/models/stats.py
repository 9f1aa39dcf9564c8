"""Running totals, so that no statistic has to read the hands."""

from datetime import date

from django.db import models

# Each event is added to its own day and to this one.
ALL_TIME = date(1970, 1, 1)


class Total(models.Model):
    """The sum of the like events of one day. It points at no table and no user."""

    KEY = ("day", "kind", "game", "players", "outcome", "trump")
    SUMS = ("count", "length", "seconds", "people", "bots", "decided", "won_by_first")

    day = models.DateField()
    kind = models.CharField(max_length=20)
    game = models.CharField(max_length=20)
    players = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=20, blank=True)
    trump = models.CharField(max_length=10, blank=True)

    count = models.BigIntegerField(default=0)
    length = models.BigIntegerField(default=0)
    seconds = models.BigIntegerField(default=0)
    people = models.BigIntegerField(default=0)
    bots = models.BigIntegerField(default=0)
    decided = models.BigIntegerField(default=0)
    won_by_first = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["day", "kind", "game", "players", "outcome", "trump"],
                name="one_total_a_key",
            )
        ]
