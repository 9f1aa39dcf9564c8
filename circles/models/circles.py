import secrets
from functools import cached_property
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from circles.seating import AfterMatch, Partners
from games.forms import SetupForm
from games.models import Venue
from games.services.tables import Setup

LONGEST_NAME = 50


def new_code() -> str:
    """Too long to guess, since the link lasts for years and is never typed."""
    return secrets.token_hex(10)


class Circle(models.Model):
    venue = models.OneToOneField(Venue, models.CASCADE, primary_key=True, related_name="circle")
    code = models.CharField(max_length=20, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    # Whoever opens the link has to ask, and a keeper lets them in.
    asks_to_join = models.BooleanField(default=False)
    partners = models.CharField(max_length=20, default=Partners.DRAWN.value)
    after_match = models.CharField(max_length=20, default=AfterMatch.WINNERS_STAY.value)
    # How often people have been seated by a tap. A tap names it, so that two at once act as one.
    seatings = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("circle")
        verbose_name_plural = _("circles")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/c/{self.code}/"


class FormerCode(models.Model):
    """A link that was replaced. It still leads members to their circle, and lets nobody in."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=20, unique=True)


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        return self.filter(status=Member.Status.MEMBER, user__is_active=True)


class Member(models.Model):
    """A person's place in a circle. It outlives their leaving, since standings refer to it."""

    class Status(models.TextChoices):
        MEMBER = "member"
        LEFT = "left"
        REMOVED = "removed"

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.MEMBER)
    is_keeper = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    # Where the circle's partners are chosen. Each of the two names the other.
    partner = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    is_here = models.BooleanField(default=False)
    last_here_at = models.DateTimeField(null=True)
    is_resting = models.BooleanField(default=False)
    # The bench is in this order: since they came, or since their last match ended.
    waiting_since = models.DateTimeField(default=timezone.now)
    matches_running = models.PositiveIntegerField(default=0)

    objects: ClassVar[MemberQuerySet] = MemberQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "user"], name="one_place_a_user")]


class SavedGame(models.Model):
    """A game with its house rules. The oldest is the circle's usual one."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="games")
    # The fields of `/tables/new/`, so that a later release's new ones take their defaults.
    fields = models.JSONField()

    class Meta:
        ordering = ["pk"]

    @cached_property
    def setup(self) -> Setup:
        form = SetupForm(self.fields)
        form.full_clean()
        return form.setup
