from django.conf import settings
from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, Value, When
from django.db.models.functions import Coalesce, Concat
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import LONGEST_NAME
from common.text import fold
from games.models.tables import Seat, Table, sealed_tables
from games.rules.cards import Cards
from games.rules.errors import RuleError
from games.rules.game import Game, HandState, Terms, side_of
from games.rules.proof import Proof
from games.rules.records import HandRecord, Record, Start
from games.rules.registry import GAMES

# What replaying a damaged row can raise, since the rules trust the shapes that they are given.
DAMAGE = (RuleError, LookupError, TypeError, ValueError, AttributeError)


class HandQuerySet(models.QuerySet["Hand"]):
    def finished(self) -> "HandQuerySet":
        return self.filter(ended_at__isnull=False)

    def unsealed(self) -> "HandQuerySet":
        """Of the others, even the trump or the outcome would help a table that has yet to play."""
        return self.exclude(table__in=sealed_tables())

    def open(self) -> "HandQuerySet":
        """The only hands whose cards and secrets may be shown."""
        return self.finished().unsealed()


class Hand(models.Model):
    """One deal. With its moves it replays alone, whatever became of the others."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    game = models.CharField(max_length=20)
    players = models.PositiveSmallIntegerField()
    options = models.JSONField()
    first = models.PositiveSmallIntegerField()
    score_before = models.JSONField()
    redeals = models.PositiveSmallIntegerField(default=0)

    deck = models.JSONField()
    commitment = models.CharField(max_length=64)
    secret = models.CharField(max_length=64)
    seeds = models.JSONField()

    # The seat whose hand it is, such as the Hakem, once that is decided.
    declarer = models.PositiveSmallIntegerField(null=True)
    trump = models.CharField(max_length=10, blank=True)
    trump_by_bot = models.BooleanField(null=True)

    # The rules' answer, stored as the hand ends. The lists are by side.
    outcome = models.CharField(max_length=20, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)
    points = models.JSONField(default=list)
    tallies = models.JSONField(default=dict)
    move_count = models.PositiveIntegerField(default=0)

    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # Set while a player shares the hand by link.
    share_token = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001
    # Whether the statistics hold this hand yet.
    counted = models.BooleanField(default=False)
    # All that the admin filters by, such as `hokm:kot:H:bot`, so that one index serves any mix.
    kind = models.GeneratedField(
        expression=Concat(
            *("game", Value(":"), "outcome", Value(":"), "trump", Value(":")),
            Case(
                When(trump_by_bot=True, then=Value("bot")),
                When(trump_by_bot=False, then=Value("person")),
                default=Value(""),
            ),
        ),
        output_field=models.CharField(max_length=60),
        db_persist=True,
    )

    objects = HandQuerySet.as_manager()

    class Meta:
        verbose_name = _("hand")
        verbose_name_plural = _("hands")
        indexes = [
            models.Index(fields=["started_at", "id"], name="hand_by_time"),
            models.Index(fields=["kind", "started_at", "id"], name="hand_by_kind"),
            models.Index(fields=["move_count", "id"], name="hand_by_length"),
            models.Index(
                fields=["ended_at"],
                condition=Q(counted=False, ended_at__isnull=False),
                name="hand_uncounted",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_hand_a_number"),
            models.CheckConstraint(
                condition=Q(outcome="", ended_at__isnull=True)
                | (~Q(outcome="") & Q(ended_at__isnull=False)),
                name="finished_hand_has_outcome",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table}/{self.number}"

    @classmethod
    def unsaved(cls, game: str, terms: Terms, deck: Cards, number: int = 1) -> "Hand":
        """A deal that no table made."""
        return cls(
            number=number,
            game=game,
            players=terms.players,
            options=terms.options.as_json(),
            first=terms.first,
            score_before=list(terms.score),
            redeals=terms.redeals,
            deck=list(deck),
        )

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def terms(self) -> Terms:
        options = self.rules.options_type.parse(self.options, self.players)
        return Terms(self.players, options, self.first, tuple(self.score_before), self.redeals)

    @property
    def proof(self) -> Proof:
        return Proof(self.commitment, self.secret, tuple(self.seeds))

    def dealt(self) -> HandState:
        return self.rules.deal(self.terms, tuple(self.deck))

    def as_hand_record(self) -> HandRecord:
        """Prefetch `moves` when asking many hands."""
        moves = list(self.moves.all())
        return HandRecord(
            first=self.first,
            deck=tuple(self.deck),
            moves=tuple((move.seat, move.text) for move in moves),
            proof=self.proof if self.secret else None,
            bot_moves=tuple(move.number for move in moves if move.bot_level),
        )

    def as_record(self, play: HandRecord | None = None) -> Record:
        """A record of this hand alone. One that is not saved has no moves, and needs `play`."""
        start = Start(self.number, tuple(self.score_before)) if self.number > 1 else None
        hands = (play or self.as_hand_record(),)
        return Record(self.rules, self.players, self.terms.options, hands, start)


class Move(models.Model):
    # The unique constraint below is the index.
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=200)
    # Empty when a person made the move.
    bot_level = models.CharField(max_length=20, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    # The table's version that the move named, by which a repeated request is recognised.
    version = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["hand", "number"], name="one_move_a_number")]


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def newcomers(self) -> "ParticipantQuerySet":
        """The people who took somebody else's seat in mid-hand, and so saw its cards."""
        before = (
            Participant.objects.filter(replaced=True, hand=OuterRef("hand"), seat=OuterRef("seat"))
            .filter(pk__lt=OuterRef("pk"))
            .alias(owner=Coalesce("user", 0, output_field=models.BigIntegerField()))
            .exclude(owner=Coalesce(OuterRef("user"), -1, output_field=models.BigIntegerField()))
        )
        return self.filter(Exists(before), bot_level="").order_by()


class Participant(models.Model):
    """Who owned a seat in a hand: a user, a bot, or with neither, a deleted account.

    A seat that changed owners during the hand has a row for each, the latest last.
    """

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="participants")
    seat = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="participations"
    )
    # The name that the user played under, and the same folded for a search. Both go with the user.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    name_key = models.TextField(blank=True)
    bot_level = models.CharField(max_length=20, blank=True)
    from_move = models.PositiveSmallIntegerField(default=1)
    replaced = models.BooleanField(default=False)

    objects = ParticipantQuerySet.as_manager()

    class Meta:
        ordering = ["seat", "id"]
        indexes = [
            models.Index(fields=["name_key"], name="participant_by_name"),
            models.Index(fields=["user", "id"], name="participant_by_user"),
            models.Index(fields=["hand"], condition=Q(replaced=True), name="participant_replaced"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["hand", "seat"], condition=Q(replaced=False), name="one_owner_a_seat"
            )
        ]

    @classmethod
    def of(cls, seat: Seat, hand: Hand, from_move: int = 1) -> "Participant":
        name = seat.user.name if seat.user else ""
        return cls(
            hand=hand,
            seat=seat.number,
            side=side_of(seat.number, hand.players),
            user=seat.user,
            name=name,
            name_key=fold(name),
            bot_level="" if seat.user else seat.bot_level,
            from_move=from_move,
        )
