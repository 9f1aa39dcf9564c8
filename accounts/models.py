import re
import secrets
from collections.abc import Collection, Iterator
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.forms.utils import flatatt
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.avatars import AVATARS, default_avatar
from accounts.spelling import plain_password, validate_username, validate_visible
from common.text import fold

LONGEST_NAME = 30
USERNAME_TAKEN = _("That username is taken. Choose another, or log in if it is yours.")


class LoginKeyField(models.TextField):
    """The folded username. A field, unlike `save`, also sees the rows of `bulk_create`."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = fold(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Every login asks this, and so does `createsuperuser`."""
        return self.get(login_key=fold(username or ""))

    def named(self, typed: str) -> models.QuerySet["User"]:
        """Those whose username or display name holds every word."""
        return self.filter(*(models.Q(search_key__contains=fold(word)) for word in typed.split()))

    def create_guest(self, name: str, avatar: str = "") -> "User":
        username = f"guest-{secrets.token_hex(8)}"
        return self.create_user(username, display_name=name, avatar=avatar, is_guest=True)

    def _create_user(
        self, username: str, email: str | None, password: str | None, **fields: Any
    ) -> "User":
        # Django hashes here without asking `set_password`.
        plain = password and plain_password(password)
        user: User = super()._create_user(username, email, plain, **fields)  # type: ignore[misc]
        return user


class User(auth.AbstractUser):
    username = models.CharField(
        _("username"),
        max_length=150,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": USERNAME_TAKEN},
    )
    login_key = LoginKeyField(editable=False, unique=True)
    display_name = models.CharField(
        _("display name"), max_length=LONGEST_NAME, blank=True, validators=[validate_visible]
    )
    # A key of `AVATARS`, or empty until the user has chosen.
    avatar = models.CharField(max_length=20, blank=True, default="")
    is_guest = models.BooleanField(_("guest"), default=False)
    # The username and the display name, folded, so that a search finds either however it is typed.
    search_key = models.TextField(editable=False, default="")
    # Part of every login and reset link, so a new one ends them all. Most users never get one.
    login_salt = models.CharField(max_length=16, editable=False, default="")
    # How many browsers beyond the first a guest has carried their login to, and not logged out of.
    other_browsers = models.PositiveIntegerField(editable=False, default=0)
    # The row holds only the admin log of a deleted staff account.
    is_former_staff = models.BooleanField(editable=False, default=False)
    # By name, the settings that this person has chosen. See `accounts.preferences`.
    preferences = models.JSONField(editable=False, default=dict)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_key = f"{fold(self.username)} {fold(self.display_name)}"
        fields = kwargs.get("update_fields")
        if {"username", "display_name"}.intersection(fields or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "login_key", "search_key"}
        if "is_active" in (fields or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "login_salt"}
        with transaction.atomic():
            if self.pk and (fields is None or "is_active" in fields):
                self._end_logins_if_switched()
            super().save(*args, **kwargs)

    def _end_logins_if_switched(self) -> None:
        """Enabling ends them too, since an older release disabled accounts without doing so."""
        for stored in lock_users(pk=self.pk):
            is_switched = stored.is_active != self.is_active
            self.login_salt = secrets.token_hex(8) if is_switched else stored.login_salt

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.login_salt

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return (old + self.login_salt for old in super().get_session_auth_fallback_hash())

    @property
    def has_generated_username(self) -> bool:
        return bool(re.fullmatch("guest-[0-9a-f]{16}", self.username))

    @property
    def name(self) -> str:
        return shown_name(self.display_name, self.username)

    @property
    def page_attributes(self) -> str:
        """For a page's <html>, where static/js/preferences.js reads them."""
        values = {"account": self.pk, **self.preferences}
        return flatatt({f"data-{name.replace('_', '-')}": value for name, value in values.items()})

    @property
    def shown_avatar(self) -> str:
        return self.avatar if self.avatar in AVATARS else default_avatar(self.pk)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and plain_password(raw_password))
        if raw_password is not None:
            self.is_guest = False

    def check_password(self, raw_password: str | None) -> bool:
        return super().check_password(raw_password and plain_password(raw_password))

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        super().validate_unique(exclude)
        namesakes = User.objects.filter(login_key=fold(self.username)).exclude(pk=self.pk)
        if "username" not in (exclude or ()) and namesakes.exists():
            raise ValidationError({"username": ValidationError(USERNAME_TAKEN, code="unique")})


def shown_name(display_name: str, username: str) -> str:
    return display_name or username[:LONGEST_NAME]


def lock_users(*conditions: models.Q, **lookups: Any) -> list[User]:
    """In order, and still letting a table's writer add rows that refer to these users."""
    users = User.objects.filter(*conditions, **lookups)
    return list(users.select_for_update(no_key=True).order_by("pk"))


class ResetMail(models.Model):
    """A request for a reset link, until it is mailed. The link is made only as it is sent."""

    email = models.CharField(max_length=254)
    site_url = models.TextField()
    language = models.CharField(max_length=10)
    # Whose rate limit the request was counted against, until a failure gives that back.
    network = models.CharField(max_length=64, blank=True)
    asked_at = models.DateTimeField(default=timezone.now)
    # When to try next, or null once the site has given up. A sender's claim pushes this ahead.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # The ids of the users who have had their mail, where several share the address.
    sent_to = models.JSONField(default=list)
    error = models.TextField(blank=True)

    class Meta:
        default_permissions = ()


class LoginLink(models.Model):
    """A link that logs another browser in. Only a digest of its token is stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="login_links")
    digest = models.CharField(max_length=64, unique=True)
    # Of what the user's logins were signed with when the link was made.
    login_digest = models.CharField(max_length=64)
    destination = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    is_used = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
