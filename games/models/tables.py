import secrets
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.calls import LONGEST_LINK
from games.models.company import FIRST_BOTS
from games.models.deals import SharedDeals
from games.models.venues import Venue
from games.rules.game import FirstDraw, Game
from games.rules.match import Resignation
from games.rules.options import Options
from games.rules.plugin import Plugin
from games.rules.proof import Proof
from games.rules.registry import GAMES, PLUGINS

CODE_DIGITS = 12


def new_code() -> str:
    """Digits, because they are read aloud and typed as easily in Persian as in English."""
    least = 10 ** (CODE_DIGITS - 1)
    return str(least + secrets.randbelow(9 * least))


def new_secret() -> str:
    return secrets.token_hex(32)


class Policy(NamedTuple):
    """What nobody at a table can change. The defaults are those of a private table."""

    fixed_seats: bool = False
    """Nobody sits down, stands up, gives a seat away or chooses a bot's level."""
    runs_unattended: bool = False
    """Timers and bots go on while every person is away, or has left."""
    allows_rematch: bool = True
    allows_sharing: bool = True
    """The players may share its hands by link."""
    repeatable_bots: bool = False
    """The same play always gets the same replies, however busy the site is."""


class Table(models.Model):
    """One match, from its lobby to its end. A rematch is the next table."""

    class Status(models.TextChoices):
        LOBBY = "lobby", _("In the lobby")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        CLOSED = "closed", _("Closed")

    class Pace(models.TextChoices):
        CALM = "calm", pgettext_lazy("pace", "Calm")
        USUAL = "usual", pgettext_lazy("pace", "Usual")
        QUICK = "quick", pgettext_lazy("pace", "Quick")

    class Practice(models.TextChoices):
        AGAIN = "again"
        LESSON = "lesson"

    class Departure(models.TextChoices):
        LEFT = "left"
        REPLACED = "replaced"
        WATCHED = "watched"
        MOVED = "moved"

    UNFINISHED = (Status.LOBBY, Status.PLAYING)

    code = models.CharField(max_length=CODE_DIGITS, unique=True, default=new_code)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_tables"
    )
    venue = models.ForeignKey(
        Venue, models.SET_NULL, null=True, related_name="tables", db_index=False
    )
    shared_deals = models.ForeignKey(
        SharedDeals, models.PROTECT, null=True, related_name="tables", db_index=False
    )
    game = models.CharField(max_length=20)
    players = models.PositiveSmallIntegerField()
    options = models.JSONField()
    turn_seconds = models.PositiveIntegerField(default=0)
    bot_level = models.CharField(max_length=20)
    spectators = models.BooleanField(default=False)
    chat = models.BooleanField(default=True)
    hints = models.BooleanField(default=False)
    # The language that it was opened in, for its link's preview.
    language = models.CharField(max_length=10, blank=True)
    pace = models.CharField(max_length=10, choices=Pace, default=Pace.USUAL)
    partners_by_ace = models.BooleanField(default=False)
    call_link = models.CharField(max_length=LONGEST_LINK, blank=True)
    # It was opened with no host, so nobody ever becomes one.
    hostless = models.BooleanField(default=False)
    # The fields of its `Policy`.
    fixed_seats = models.BooleanField(default=False)
    runs_unattended = models.BooleanField(default=False)
    allows_rematch = models.BooleanField(default=True)
    allows_sharing = models.BooleanField(default=True)
    repeatable_bots = models.BooleanField(default=False)
    # Set for one hand that counts for nothing, with the address of the page that offered it.
    practice = models.CharField(max_length=10, choices=Practice, blank=True)
    came_from = models.CharField(max_length=200, blank=True)
    # The ids of the users whom the host removed.
    barred = models.JSONField(default=list)
    # Why somebody is no longer at this match: a `Departure`, by user id.
    departures = models.JSONField(default=dict)
    # For each seat, which bot sits there if any does: keys of `BOTS`, with spaces between.
    bots = models.CharField(max_length=60, default=FIRST_BOTS)
    # The numbers, from 2 up, that tell people of one name apart, by user id.
    namesakes = models.JSONField(default=dict)
    # Whether it ever had a `JoinRequest`. Most tables are spared a query for them.
    has_requests = models.BooleanField(default=False)
    # For a host with no seat: when they stood up, or last closed a socket.
    host_seen_at = models.DateTimeField(null=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="previous")

    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)
    # Rises with everything that a move depends on. A move names the one that it was chosen on.
    version = models.PositiveIntegerField(default=0)
    # Rises with every change but a move, so a reader can tell when only moves are new.
    edits = models.PositiveIntegerField(default=0)
    score = models.JSONField(default=list)
    winner = models.PositiveSmallIntegerField(null=True)
    # The sides that gave up, if that is how the match ended.
    resigned = models.JSONField(default=list)

    # The number of the hand after which the match ends, whatever the score.
    last_hand = models.PositiveIntegerField(null=True)
    # Its venue has stopped play for a while: nobody moves, and no timer runs.
    is_on_hold = models.BooleanField(default=False)
    # The next deal's secret, and the seeds sent for it, by user id.
    next_secret = models.CharField(max_length=64, default=new_secret)
    next_seeds = models.JSONField(default=dict)

    # When a runner should next act. A runner that claims the table pushes this ahead.
    due_at = models.DateTimeField(null=True)
    # When this turn's timer runs out, and since when it has stood still for an empty table.
    deadline = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    # The timer has run out once in this turn already.
    overtime = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    moved_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # When the site first met stored play of this table that the rules cannot read.
    damaged_at = models.DateTimeField(null=True)
    # Whether the statistics hold the match's start, and its end, yet.
    start_counted = models.BooleanField(default=False)
    end_counted = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        constraints = [
            models.CheckConstraint(condition=Q(players__range=(2, 4)), name="table_size"),
            models.CheckConstraint(
                condition=Q(status="finished", winner__isnull=False)
                | (~Q(status="finished") & Q(winner__isnull=True)),
                name="finished_table_has_winner",
            ),
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="table_due"),
            models.Index(fields=["status", "game", "created_at", "id"], name="table_status"),
            models.Index(fields=["created_at", "id"], name="table_by_time"),
            models.Index(
                fields=["venue", "status", "id"],
                condition=Q(venue__isnull=False),
                name="table_of_venue",
            ),
            models.Index(fields=["moved_at"], condition=Q(practice__gt=""), name="table_practice"),
            models.Index(
                fields=["shared_deals"],
                condition=Q(shared_deals__isnull=False),
                name="table_of_shared_deals",
            ),
            models.Index(
                fields=["damaged_at"], condition=Q(damaged_at__isnull=False), name="table_damaged"
            ),
            models.Index(
                fields=["started_at"],
                condition=Q(start_counted=False, started_at__isnull=False),
                name="table_start_uncounted",
            ),
            models.Index(
                fields=["ended_at"],
                condition=Q(end_counted=False, ended_at__isnull=False),
                name="table_end_uncounted",
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/t/{self.code}/"

    def begin_turn(self, now: datetime) -> None:
        self.moved_at, self.overtime = now, False
        self.due_at = self.deadline = self.paused_at = None

    def note_departure(self, user_id: int, why: Departure) -> None:
        self.departures = self.departures | {str(user_id): why.value}

    def first_draw(self, proof: Proof) -> FirstDraw:
        """The draw that opens the match, from its first hand's proof."""
        return proof.first_draw(self.rules, partners_by_ace=self.partners_by_ace)

    @property
    def resignation(self) -> Resignation | None:
        if self.winner is None or not self.resigned:
            return None
        return Resignation(tuple(self.resigned), self.winner)

    @property
    def is_lesson(self) -> bool:
        return self.practice == Table.Practice.LESSON

    @property
    def is_sealed(self) -> bool:
        """Whether other tables have yet to play its deals. It asks the database each time."""
        deals_id = self.shared_deals_id
        return bool(deals_id and SharedDeals.objects.filter(pk=deals_id, is_sealed=True).exists())

    @property
    def revision(self) -> int:
        """Rises with everything that a viewer can see, chat and presence included."""
        return self.version + self.edits

    @property
    def policy(self) -> Policy:
        return Policy(*(getattr(self, name) for name in Policy._fields))

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def plugin(self) -> Plugin:
        return PLUGINS[self.game]

    @property
    def house_rules(self) -> Options:
        return self.rules.options_type.parse(self.options, self.players)


def sealed_tables() -> models.QuerySet[Table]:
    sealed = SharedDeals.objects.filter(is_sealed=True)
    return Table.objects.filter(shared_deals__isnull=False, shared_deals__in=sealed)


class Seat(models.Model):
    """An occupied seat. With both a user and a bot, the bot is standing in for its owner.

    With neither, its player has deleted their account since the match ended.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    bot_level = models.CharField(max_length=20, blank=True)
    # The bot failed or gave an illegal answer, and the table waits for another.
    rejected = models.BooleanField(default=False)
    hints_taken = models.PositiveIntegerField(default=0)
    # The table's version at the last hint, since asking again for the same move is the same hint.
    hinted_version = models.PositiveIntegerField(null=True)
    # The last hand after which its owner asked for the next deal.
    ready_after = models.PositiveIntegerField(default=0)
    # Its owner agrees to give up the match.
    resigns = models.BooleanField(default=False)
    # When its owner sat down, or last closed a socket.
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_occupant_a_seat"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_a_user"),
            models.CheckConstraint(condition=Q(number__lt=4), name="seat_number"),
        ]
        indexes = [
            models.Index(fields=["table"], condition=Q(rejected=True), name="seat_rejected"),
            models.Index(fields=["user", "table"], name="seat_by_user"),
        ]

    @classmethod
    def of(cls, table: Table, number: int, occupant: int | str) -> "Seat":
        """For a user's id, or a bot's level."""
        if isinstance(occupant, str):
            return cls(table=table, number=number, bot_level=table.plugin.level_for(occupant))
        return cls(table=table, number=number, user_id=occupant)
