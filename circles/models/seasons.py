from django.db import models
from django.utils import timezone

from circles.models.circles import LONGEST_NAME, Circle, Member
from games.models import Result, ResultPlayer


class Match(models.Model):
    """A match of the circle. One that was played with real cards has no result."""

    # The index below serves.
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="matches", db_index=False)
    season = models.PositiveIntegerField()
    result = models.OneToOneField(Result, models.PROTECT, null=True, related_name="+")
    game = models.CharField(max_length=20)
    played_at = models.DateTimeField(default=timezone.now)
    winner = models.PositiveSmallIntegerField()
    # By side. The points are empty if nobody noted them. The game's `Face` says what a feat is.
    points = models.JSONField(default=list)
    feats = models.JSONField()
    is_struck = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["circle", "season", "played_at", "id"], name="match_in_season")
        ]


class Player(models.Model):
    """Who played a match: a member, a bot, or with neither, a visitor."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="plays")
    bot_level = models.CharField(max_length=20, blank=True)
    # A visitor's name is read from here, so that it goes when their account does.
    visitor = models.ForeignKey(ResultPlayer, models.SET_NULL, null=True, related_name="+")
    # Somebody else, or a bot, finished the match in this seat.
    has_left = models.BooleanField(default=False)
    counts = models.BooleanField(default=True)


class Correction(models.Model):
    """What a keeper did to a match by hand, for all to see."""

    class Action(models.TextChoices):
        ENTERED = "entered"
        STRUCK = "struck"
        RESTORED = "restored"

    match = models.ForeignKey(Match, models.CASCADE, related_name="corrections")
    keeper = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="corrections")
    action = models.CharField(max_length=10, choices=Action)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]


class PastSeason(models.Model):
    """The season under way has no row. Its number is the next."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="past_seasons")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    ended_at = models.DateTimeField(default=timezone.now)
    ended_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="ended_seasons")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["circle", "number"], name="one_season_a_number")
        ]


class Honour(models.Model):
    """A winner as their season ended. With a partner, it is the best pair, which has no rating."""

    season = models.ForeignKey(PastSeason, models.CASCADE, related_name="honours")
    game = models.CharField(max_length=20)
    member = models.ForeignKey(Member, models.CASCADE, related_name="honours")
    partner = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    matches = models.PositiveIntegerField()
    won = models.PositiveIntegerField()
    rating = models.IntegerField(null=True)

    class Meta:
        ordering = ["pk"]


class Summary(models.Model):
    """A season's standings in one game. It is derived from the matches, and may be deleted."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="summaries")
    season = models.PositiveIntegerField()
    game = models.CharField(max_length=20)
    # The live page reads only this, which does not grow with the matches.
    people = models.JSONField()
    details = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["circle", "season", "game"], name="one_summary_a_game")
        ]
