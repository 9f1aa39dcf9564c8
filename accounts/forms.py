from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.fields import (
    AvatarField,
    EmailField,
    NameField,
    PasswordField,
    UsernameField,
    validate_strength,
)
from accounts.guests import offer_to_bring_guest
from accounts.models import USERNAME_TAKEN, User
from accounts.spelling import validate_username
from common.text import fold


class GuestForm(forms.Form):
    display_name = NameField(_("Your name"))
    avatar = AvatarField()


class LoginForm(auth.AuthenticationForm):
    username = UsernameField()
    password = PasswordField(_("Password"))
    error_messages = {
        "invalid_login": _("That username and password do not match an account."),
        "inactive": _("The site's admin has disabled this account. Ask them to enable it again."),
    }

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(request, *args, **kwargs)
        offer_to_bring_guest(request, self)

    def clean(self) -> dict[str, Any]:
        """Django's usual backend refuses a disabled account as if its password were wrong."""
        username, password = map(self.cleaned_data.get, ("username", "password"))
        if username and password:
            user = AllowAllUsersModelBackend().authenticate(self.request, username, password)
            if user is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(user)
            self.user_cache = user
        return self.cleaned_data


class UserForm(forms.Form):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user


class NewPasswordForm(UserForm):
    password1 = PasswordField(
        _("New password"),
        new=True,
        help_text=_("At least 8 characters."),
        validators=[validate_strength],
    )
    password2 = PasswordField(_("The password again"), new=True)

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if self.cleaned_data.get("password1", again) != again:
            raise forms.ValidationError(_("The two passwords differ. Type them again."))
        return again

    def save(self) -> User:
        self.user.set_password(self.cleaned_data["password1"])
        self.user.save(update_fields=["password"])
        return self.user


def new_username_field() -> UsernameField:
    return UsernameField(
        help_text=_("To log in with. Any alphabet, no spaces."), validators=[validate_username]
    )


def require_free(username: str, user: User) -> str:
    if User.objects.filter(login_key=fold(username)).exclude(pk=user.pk).exists():
        raise forms.ValidationError(USERNAME_TAKEN)
    return username


class UsernameForm(UserForm):
    username = new_username_field()

    def clean_username(self) -> str:
        return require_free(self.cleaned_data["username"], self.user)

    def claim_username(self, *other_fields: str) -> bool:
        """Save the account, unless somebody took its username since the form was checked."""
        self.user.username = self.cleaned_data["username"]
        try:
            self.user.save(update_fields=["username", *other_fields] if self.user.pk else None)
        except IntegrityError:
            self.add_error("username", USERNAME_TAKEN)
        return not self.errors


class SignUpForm(UsernameForm, NewPasswordForm):
    """Makes an account of a new user, or of a guest."""

    display_name = NameField(
        _("Name at the table (optional)"),
        required=False,
        help_text=_("What the other players see."),
    )
    email = EmailField(
        _("Email (optional)"), required=False, help_text=_("Only for resetting your password.")
    )
    field_order = ["username", "password1", "password2", "display_name", "email"]

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, initial={"display_name": user.display_name}, **kwargs)
        self.fields["password1"].label = _("Password")

    def claim_username(self, *other_fields: str) -> bool:
        user, typed = self.user, self.cleaned_data
        user.display_name, user.email = typed["display_name"] or user.display_name, typed["email"]
        user.set_password(typed["password1"])
        return super().claim_username("display_name", "email", "password", "is_guest")


class NameForm(forms.Form):
    display_name = NameField(_("Name at the table"), help_text=_("What the other players see."))
    avatar = AvatarField()


class OwnerForm(UserForm):
    """Asks for the password, since a family's tablet is often left logged in."""

    old_password = PasswordField(_("Current password"))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if user.is_guest:
            del self.fields["old_password"]

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        if not self.user.check_password(password):
            raise forms.ValidationError(_("That is not your current password."))
        return password


class PasswordChangeForm(OwnerForm, NewPasswordForm):
    field_order = ["old_password"]


class UsernameChangeForm(OwnerForm, UsernameForm):
    field_order = ["username"]


class EmailForm(OwnerForm):
    email = EmailField(
        _("Email address"),
        required=False,
        help_text=_("Only for resetting your password. Leave it empty to remove it."),
    )
    field_order = ["email"]


class ResetRequestForm(auth.PasswordResetForm):
    email = EmailField(_("Email address"))
