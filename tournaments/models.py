"""What is stored. Standings are not: they are computed from results and the organiser's rulings."""

import secrets
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from circles.models import Circle
from games.forms import SetupForm
from games.models import Result, SharedDeals, Table, Venue
from games.services.tables import Setup

LONGEST_NAME = 50


def new_code() -> str:
    """Too long to guess. It is sent or scanned, and never typed."""
    return secrets.token_hex(8)


class Tournament(models.Model):
    class System(models.TextChoices):
        KNOCKOUT = "knockout", _("Knockout")
        ROUND_ROBIN = "round_robin", _("Round robin")
        SWISS = "swiss", _("Swiss")
        DUPLICATE = "duplicate", _("Duplicate")

    class Stage(models.TextChoices):
        ENTRY = "entry", _("Taking entries")
        PLAY = "play", _("Playing")
        OVER = "over", _("Finished")

    venue = models.OneToOneField(Venue, models.CASCADE, primary_key=True, related_name="tournament")
    code = models.CharField(max_length=16, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="organised_tournaments"
    )
    circle = models.ForeignKey(Circle, models.SET_NULL, null=True, related_name="tournaments")

    system = models.CharField(max_length=20, choices=System)
    # For Swiss and duplicate. At 0, a Swiss chooses by the number of entries when it starts.
    planned_rounds = models.PositiveSmallIntegerField(default=0)
    # At 0, a match is played to the target.
    hands = models.PositiveSmallIntegerField(default=0)
    round_minutes = models.PositiveSmallIntegerField(default=0)
    break_seconds = models.PositiveIntegerField()
    # The fields of `/tables/new/`, so that a later release's new ones take their defaults.
    fields = models.JSONField()

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ENTRY, db_index=True)
    # Set between two rounds only.
    next_round_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/e/{self.code}/"

    @cached_property
    def setup(self) -> Setup:
        form = SetupForm(self.fields)
        form.full_clean()
        return form.setup

    @property
    def entry_size(self) -> int:
        return self.setup.players // 2

    @property
    def is_duplicate(self) -> bool:
        return self.system == self.System.DUPLICATE

    @property
    def is_knockout(self) -> bool:
        return self.system == self.System.KNOCKOUT


class Entry(models.Model):
    """A pair, or in a game for two, one player. Until it is admitted it may lack a partner."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    # Null before the start, and for somebody who came late and has not been admitted.
    first_round = models.PositiveSmallIntegerField(null=True)
    # Drawn at the start. It orders the first round, and is the last tie-break.
    lot = models.PositiveSmallIntegerField(default=0)
    is_withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]


class Player(models.Model):
    """A user, a bot, or with neither, a deleted account."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="players")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="players")
    # 0 or 1: which of the entry's two seats is theirs.
    chair = models.PositiveSmallIntegerField(default=0)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournament_places"
    )
    bot_level = models.CharField(max_length=20, blank=True)
    # A key of `BOTS`, for its name and face.
    bot = models.CharField(max_length=20, blank=True)
    # Whom they have asked to be their partner.
    invited = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Whoever enters by the link that holds it becomes their partner.
    token = models.CharField(max_length=16, default=new_code)
    # When they entered, or as a substitute took this chair.
    joined_at = models.DateTimeField(default=timezone.now)
    is_replaced = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "user"],
                condition=Q(is_replaced=False),
                name="one_entry_a_user",
            ),
            models.UniqueConstraint(
                fields=["entry", "chair"], condition=Q(is_replaced=False), name="one_player_a_chair"
            ),
        ]


class Round(models.Model):
    """Duplicate's rounds exist before they are paired, so that their deals are committed to."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    paired_at = models.DateTimeField(null=True)
    time_is_up_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    deals = models.OneToOneField(SharedDeals, models.PROTECT, null=True, related_name="+")
    # For each deal, the moves of `expert` in every seat, as a record has them.
    expert_moves = models.JSONField(default=list)
    awaits_expert = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")
        ]
        indexes = [
            models.Index(
                fields=["tournament"],
                condition=Q(paired_at__isnull=False, ended_at=None),
                name="round_in_play",
            ),
            models.Index(
                fields=["id"], condition=Q(awaits_expert=True), name="round_awaits_expert"
            ),
        ]


class Match(models.Model):
    """Two entries at a table, or one with a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches", db_index=False)
    position = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="tournament_match")
    result = models.OneToOneField(Result, models.PROTECT, null=True, related_name="+")
    # In duplicate, once the round is over: side 0's lead on each deal that the table finished.
    margins = models.JSONField(default=list)
    is_time_called = models.BooleanField(default=False)

    # The organiser's rulings, which stand above the result. They name sides.
    forfeited = models.JSONField(default=list)
    corrected_winner = models.PositiveSmallIntegerField(null=True)
    corrected_points = models.JSONField(null=True)
    is_ruled = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["round", "position"], name="one_match_a_position")
        ]

    @property
    def entry_ids(self) -> tuple[int, ...]:
        return (self.first_id, self.second_id) if self.second_id else (self.first_id,)

    @property
    def is_in_play(self) -> bool:
        return (
            not self.is_ruled and self.table is not None and self.table.status in Table.UNFINISHED
        )

    @property
    def winning_side(self) -> int | None:
        if self.second_id is None:
            return None if self.is_ruled else 0
        if self.corrected_winner is not None:
            return self.corrected_winner
        if self.forfeited:
            return next((side for side in (0, 1) if side not in self.forfeited), None)
        return self.result.winner if self.result else None


class Notice(models.Model):
    """Something that the organiser did, or that happened to the event. Everybody sees it."""

    class Kind(models.TextChoices):
        PAUSED = "paused"
        RESUMED = "resumed"
        SUBSTITUTED = "substituted"
        ADMITTED = "admitted"
        WITHDREW = "withdrew"
        WITHDRAWN = "withdrawn"
        FORFEITED = "forfeited"
        CORRECTED = "corrected"
        CUT_SHORT = "cut_short"
        ENDED = "ended"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    made_at = models.DateTimeField(default=timezone.now)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    # A round's number, or how many rounds are left of a Swiss that was cut short.
    round = models.PositiveSmallIntegerField(null=True)
    # The points that a correction in duplicate gave the entry.
    points = models.FloatField(null=True)
    leaver = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    substitute = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
