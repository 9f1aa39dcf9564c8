"""What may be a name or a password, and which ways of typing one are the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.text import BLANKS, latin_digits, persian_letters


def is_visible(text: str) -> bool:
    return any(unicodedata.category(char)[0] in "LNPS" and char not in BLANKS for char in text)


def plain_password(password: str) -> str:
    """The same text from a Persian, an Arabic or a Latin keyboard. Case and spaces still count."""
    return latin_digits(persian_letters(unicodedata.normalize("NFKC", password)))


def validate_username(username: str) -> None:
    """Django's own rule refuses the half-space of Persian and the vowel signs of many scripts."""
    is_allowed = all(
        unicodedata.category(char)[0] in "LMN" or char in "@.+-_\u200c" for char in username
    )
    has_letter = any(char.isalnum() and is_visible(char) and char != "ـ" for char in username)
    if not (is_allowed and has_letter):
        raise ValidationError(
            _("Use letters and digits, with no spaces. The signs @.+-_ are allowed too."),
            code="invalid",
        )


def validate_visible(name: str) -> None:
    if not is_visible(name):
        raise ValidationError(_("Type a name that the others can see."), code="invisible")
