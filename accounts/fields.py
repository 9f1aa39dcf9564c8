"""Form fields that take text as people type it, and refuse it in the site's own words."""

import unicodedata
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.avatars import AVATARS
from accounts.models import LONGEST_NAME
from accounts.spelling import plain_password, validate_visible
from common.text import digits, latin_digits, one_line

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class LineField(forms.CharField):
    default_error_messages = {"required": _("Fill this in.")}

    def __init__(self, label: "StrOrPromise", longest: int, **options: Any) -> None:
        super().__init__(label=label, **options)
        self.longest = longest

    def to_python(self, value: object) -> str:
        return one_line(str(value or ""))

    def validate(self, value: str) -> None:
        super().validate(value)
        if len(value) > self.longest:
            raise ValidationError(
                gettext("That is %(length)s characters long, and the most is %(most)s."),
                params={"length": digits(len(value)), "most": digits(self.longest)},
            )


class NameField(LineField):
    default_error_messages = {"required": _("Type a name that the others can see.")}
    default_validators = [validate_visible]

    def __init__(self, label: "StrOrPromise", **options: Any) -> None:
        super().__init__(label, LONGEST_NAME, **options)
        self.widget.attrs |= {"autocomplete": "nickname", "dir": "auto", "maxlength": LONGEST_NAME}


class AvatarField(forms.ChoiceField):
    default_error_messages = {"invalid_choice": _("Choose one of these pictures.")}

    def __init__(self) -> None:
        super().__init__(choices=AVATARS.items(), required=False)


class UsernameField(LineField):
    def __init__(self, **options: Any) -> None:
        super().__init__(_("Username"), 150, **options)
        self.widget.attrs |= {"autocomplete": "username", "dir": "auto", **_AS_TYPED}

    def to_python(self, value: object) -> str:
        return unicodedata.normalize("NFKC", super().to_python(value))


class EmailField(LineField):
    widget = forms.EmailInput
    default_error_messages = {"invalid": _("That does not look like an email address.")}
    default_validators = forms.EmailField.default_validators

    def __init__(self, label: "StrOrPromise", **options: Any) -> None:
        super().__init__(label, 254, **options)
        self.widget.attrs |= {"autocomplete": "email", "dir": "ltr"}

    def to_python(self, value: object) -> str:
        return latin_digits(super().to_python(value))


class PasswordField(LineField):
    widget = forms.PasswordInput

    def __init__(self, label: "StrOrPromise", *, new: bool = False, **options: Any) -> None:
        super().__init__(label, 1000, **options)
        self.widget.attrs |= {"autocomplete": "new-password" if new else "current-password"}
        self.widget.attrs |= _AS_TYPED

    def to_python(self, value: object) -> str:
        return plain_password(str(value or ""))


def validate_strength(password: str) -> None:
    """Django's checks. Its Persian for them is stiff, and counts in Latin digits."""
    try:
        password_validation.validate_password(password)
    except ValidationError as refusal:
        fault = refusal.error_list[0]
        words = {
            "password_too_short": gettext("Use at least 8 characters."),
            "password_too_common": gettext("Too many people use that password. Choose another."),
        }
        raise ValidationError(words.get(fault.code or "", fault.messages[0])) from None
