from datetime import timedelta
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from circles.models.circles import Circle, Member

REQUEST_LASTS = timedelta(days=14)


class RequestQuerySet(models.QuerySet["Request"]):
    def open(self) -> "RequestQuerySet":
        """Those that wait, and those whose askers are still told that they were declined."""
        return self.filter(asked_at__gt=timezone.now() - REQUEST_LASTS, user__is_active=True)

    def waiting(self) -> "RequestQuerySet":
        return self.open().filter(is_declined=False)


class Request(models.Model):
    """What somebody asks of the keepers: to join, or to have a lost place back."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_claim = models.BooleanField(default=False)
    # Only a member can name the place, since a stranger sees nobody. The keeper then does.
    place = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    is_declined = models.BooleanField(default=False)

    objects: ClassVar[RequestQuerySet] = RequestQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["circle", "user"], name="one_request_a_user")
        ]


class Handover(models.Model):
    """A place that moved to another user, who said "that is me"."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="handovers")
    former_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    agreed_by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    agreed_at = models.DateTimeField(default=timezone.now)


class PersonalLink(models.Model):
    """Only a member whom a keeper added has this row, and only until they set a password."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="personal_link")
    # Of the token, which is stored nowhere. Null while the link is revoked.
    digest = models.CharField(max_length=64, unique=True, null=True, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
