"""All that the site keeps about one user, as JSON, a piece at a time."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.core.paginator import Paginator
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from accounts.models import User
from games import venues
from games.models import QuickPlay, Table
from games.presenters.history.matches import match_lines
from games.services.history import table_json, tables_of

_ACCOUNT = ("username", "display_name", "avatar", "email", "is_guest", "date_joined", "last_login")
_CHAT_LINES_AT_ONCE = 1000
# What an app above this one keeps about an account, by its key in the file.
ACCOUNT_EXTRAS: dict[str, Callable[[User], object]] = {}


def user_data(user: User) -> Iterator[str]:
    """One match is in memory at a time, and no cursor stays open while a slow line reads."""
    account = {name: getattr(user, name) for name in _ACCOUNT}
    account |= {key: read(user) for key, read in ACCOUNT_EXTRAS.items()}
    account["preferences"] = user.preferences
    account["login_links"] = list(user.login_links.values("made_at", "is_used"))
    asked = user.join_requests.values_list("table__code", "kind", "status", "changed_at")
    account["requests"] = [
        dict(zip(("table", "kind", "status", "changed_at"), row, strict=True)) for row in asked
    ]
    yield f'{{"format": 1, "made_at": {_json(timezone.now())},\n"account": {_json(account)},\n'
    quick_play = QuickPlay.objects.filter(user=user).values("bot_level", "pace", "targets").first()
    yield f'"quick_play": {_json(quick_play)},\n'
    for kind in venues.kinds():
        for key, value in kind.user_data(user.pk).items():
            yield f"{_json(key)}: {_json(value)},\n"
    yield '"matches": '
    table_ids = list(tables_of(user.pk).order_by("pk").values_list("pk", flat=True))
    tables = (table for pk in table_ids for table in Table.objects.filter(pk=pk))
    yield from _json_list([_match(table, user)] for table in tables)
    yield ',\n"chat": '
    lines = user.chat_lines.order_by("pk").values_list("table__code", "said_at", "text", "phrase")
    yield from _json_list(
        [dict(zip(("table", "said_at", "text", "phrase"), line, strict=True)) for line in page]
        for page in Paginator(lines, _CHAT_LINES_AT_ONCE)
    )
    yield "}\n"


def _match(table: Table, user: User) -> dict[str, Any]:
    match = {
        "table": table.code,
        "status": table.status,
        "hosted": table.host_id == user.pk,
        "started_at": table.started_at,
        "ended_at": table.ended_at,
        "score": table.score,
        "winner": table.winner,
        "resigned": table.resigned,
    }
    if table.call_link and table.host_id == user.pk:
        match["call_link"] = table.call_link
    if table.started_at:
        (line,) = match_lines([table], user.pk)
        match["seat"] = line.seat
        if line.is_secret:
            match |= {"score": [], "winner": None, "resigned": []}
        match["players"] = [
            " / ".join(line.roster.names(seat)) for seat in range(line.roster.players)
        ]
    return match | {"record": table_json(table)}


def _json_list(batches: Iterable[list[dict[str, Any]]]) -> Iterator[str]:
    yield "["
    separator = "\n"
    for batch in filter(None, batches):
        yield separator + ",\n".join(map(_json, batch))
        separator = ",\n"
    yield "\n]"


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
