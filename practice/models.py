from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Participant, SharedDeals, Table, Venue
from games.rules.registry import GAMES
from games.services.tables import Setup

DEALS_A_DAY = 3
SEAT = 0
"""Everybody plays the daily deal from this seat, which is of side 0."""


class Day(models.Model):
    """One game's daily deal. It is made when somebody first wants it, and then gets its deals."""

    game = models.CharField(max_length=20)
    date = models.DateField()
    players = models.PositiveSmallIntegerField()
    bot_level = models.CharField(max_length=20)
    deals = models.OneToOneField(SharedDeals, models.PROTECT, related_name="+")
    # For each deal chosen so far, its moves with `expert` in the seat, and the lead that it took.
    expert_moves = models.JSONField(default=list)
    expert_leads = models.JSONField(default=list)
    is_ready = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "game"], name="one_day_a_game")]
        indexes = [models.Index(fields=["date"], condition=Q(is_ready=False), name="day_unready")]

    def get_absolute_url(self) -> str:
        return f"/daily/{self.game}-{self.date}/"

    @cached_property
    def setup(self) -> Setup:
        """The usual rules. A stand-in is the weakest bot, so that it never helps."""
        rules = GAMES[self.game]
        options = rules.options_type.parse({}, self.players)
        return Setup(rules, self.players, options, bot_level="casual", chat=False)


class Attempt(models.Model):
    """One person's one go at a day. Each is a venue of its own, so that none waits for another."""

    venue = models.OneToOneField(Venue, models.CASCADE, primary_key=True, related_name="attempt")
    day = models.ForeignKey(Day, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="daily_attempts"
    )
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="+")
    # It was begun on the day's own date, and so counts towards a streak.
    is_on_time = models.BooleanField()
    ended_at = models.DateTimeField(null=True)
    # Once it has ended: the player's side's points less the other's, for each finished deal.
    leads = models.JSONField(default=list)
    # Their sum, unless the player gave up or let a bot play.
    total = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "user"], name="one_attempt_a_day")]


class Answer(models.Model):
    """Whether somebody has solved a puzzle, or else when they last missed it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_answers", db_index=False
    )
    puzzle = models.CharField(max_length=40)
    is_right = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_answer_each")]


class Search(models.Model):
    """What was found when one player's part in one hand was searched for mistakes."""

    participant = models.OneToOneField(
        Participant, models.CASCADE, primary_key=True, related_name="mistake_search"
    )
    # By the number of each mistaken move, the moves that would have done, the best first.
    mistakes = models.JSONField()
