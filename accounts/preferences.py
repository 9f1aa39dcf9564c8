"""A person's settings, which follow their account. Only what they have chosen is stored."""

from collections.abc import Mapping

from django.conf import settings
from django.db import transaction

from accounts.models import User, lock_users

_SWITCH = ("on", "off")
# static/js/preferences.js has the defaults, since they also serve a visitor with no account.
CHOICES: Mapping[str, tuple[str, ...]] = {
    "theme": ("light", "dark"),
    "deck": ("two", "four"),
    "size": ("usual", "large"),
    "gesture": ("usual", "one", "two", "drag"),
    "only_card": _SWITCH,
    "sound": ("on", "turn", "off"),
    "vibration": _SWITCH,
    "chat": _SWITCH,
    "bot_talk": _SWITCH,
    "language": tuple(code for code, _name in settings.LANGUAGES),
}


def save_preferences(user_id: int, chosen: Mapping[str, str]) -> None:
    """Settings that are not named stay as they are, whichever browser chose them."""
    with transaction.atomic():
        for user in lock_users(pk=user_id):
            # Saving the model would tell every table of the user, and this is no news to them.
            User.objects.filter(pk=user_id).update(preferences={**user.preferences, **chosen})
