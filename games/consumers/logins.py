"""Who is behind a socket, asked of the database afresh each time."""

from collections.abc import Collection

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User


def user_ids(session_keys: Collection[str]) -> dict[str, int]:
    """The user of each session that is still logged in to an active account."""
    live = Session.objects.filter(expire_date__gt=timezone.now()).in_bulk(list(session_keys))
    logins = {key: data for key, it in live.items() if SESSION_KEY in (data := it.get_decoded())}
    users = User.objects.filter(is_active=True).in_bulk(
        {int(data[SESSION_KEY]) for data in logins.values()}
    )
    return {
        key: user.pk
        for key, data in logins.items()
        if (user := users.get(int(data[SESSION_KEY])))
        and constant_time_compare(data.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    }
