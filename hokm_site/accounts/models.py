import secrets
from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from hokm_site.accounts.spelling import plain_password, validate_username, validate_visible
from hokm_site.text import fold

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

    def create_guest(self, name: str) -> "User":
        return self.create_user(f"guest-{secrets.token_hex(8)}", display_name=name, is_guest=True)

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
    is_guest = models.BooleanField(_("guest"), default=False)
    # The username and the display name, folded, so that a search finds either however it is typed.
    search_key = models.TextField(editable=False, default="")

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_key = f"{fold(self.username)} {fold(self.display_name)}"
        if {"username", "display_name"}.intersection(kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "login_key", "search_key"}
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        return self.display_name or self.username[:LONGEST_NAME]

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
