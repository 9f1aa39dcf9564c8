"""The pages that the admin benchmark asks for, and what each costs."""

import time
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.admin import KINDS
from accounts.models import User
from games.admin.alerts import ALERTS
from games.admin.filters import NAMERS, UNFINISHED, HandFilter, TableFilter
from games.models import Hand, Table
from games.presenters.faces import CALLS, OUTCOMES
from games.rules.registry import GAMES

HANDS, TABLES, USERS = "/admin/games/hand/", "/admin/games/table/", "/admin/accounts/user/"


class Cost(NamedTuple):
    queries: int
    seconds: float


def measure(repeats: int) -> dict[str, Cost]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # What its own background process does within a minute of such a load.
            cursor.execute("VACUUM ANALYZE")
            # All its work then happens in the one process that `_cpu_time` reads.
            cursor.execute("SET max_parallel_workers_per_gather = 0")
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("benchmark"))
    asked = pages()
    # Round after round, so that a busy moment on the machine spoils no page's every try.
    rounds = [
        {name: _seconds(client, *page) for name, page in asked.items()} for _ in range(repeats)
    ]
    return {
        name: Cost(_queries(client, *page), min(times[name] for times in rounds))
        for name, page in asked.items()
    }


def _seconds(client: Client, path: str, query: dict[str, Any]) -> float:
    began = _cpu_time()
    response = client.get(path, query)
    if response.status_code != 200:
        raise RuntimeError(f"{path} {query} answered {response.status_code}.")
    return _cpu_time() - began


def _cpu_time() -> float:
    if connection.vendor == "sqlite":
        return time.process_time()
    server = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return time.process_time() + int(server.read_text().split()[0]) / 1e9


def _queries(client: Client, path: str, query: dict[str, Any]) -> int:
    with CaptureQueriesContext(connection) as queries:
        client.get(path, query)
    return len(queries)


def pages() -> dict[str, tuple[str, dict[str, Any]]]:
    today = timezone.localdate()
    hand = Hand.objects.filter(number=2).earliest("started_at")
    middle = Hand.objects.order_by("started_at")[Hand.objects.count() // 2]
    past = {"since": today - timedelta(300), "until": today - timedelta(120)}
    family, visitor = {"q": "علي رضا"}, {"q": "sara ۱"}
    regular, once = (User.objects.get(username=name).pk for name in ("past0", "past23"))
    shared = {
        "a regular, by id": {"player": regular},
        "a visitor, by id": {"player": once},
        "a former name": {"q": "once 20"},
        "seat_taken=yes": {"seat_taken": "yes"},
        "": {},
        **_each("game", GAMES),
        "last 60 days": {"since": today - timedelta(60)},
        "half a year, long ago": past,
        "code": {"q": hand.table.code},
        "start of a code": {"q": hand.table.code[:4]},
        "a regular": family,
        "a few visitors": visitor,
        "one visitor": {"q": "past23"},
        "one letter": {"q": "a"},
        "nobody": {"q": "nobody"},
        "a regular, long ago": family | past,
        "a regular, one game": family | {"game": "pasur"},
    }
    hands = shared | {
        "a page halfway down": {"before": middle.pk},
        **_each("outcome", [*OUTCOMES, UNFINISHED]),
        **_each("trump", CALLS),
        **_each("named_by", NAMERS),
        **_each("sort", ["oldest", *HandFilter.sorts]),
        "sorted, halfway down": {"sort": "outcome", "before": middle.pk},
        "a mix that never occurs": {"game": "pasur", "trump": "H"},
        "a rare mix": {"outcome": "kot", "trump": "naras", "named_by": "bot"},
        "every filter": {"game": "hokm", "outcome": "normal", "trump": "S", "named_by": "person"}
        | past
        | family,
        "a regular's Kots": family | {"outcome": "kot"},
    }
    tables = shared | {
        "a page halfway down": {"before": middle.table_id},
        **_each("status", Table.Status.values),
        **_each("trouble", ALERTS),
        **_each("sort", ["oldest", *TableFilter.sorts]),
    }
    users = {"": {}, "a name": family, "nobody": {"q": "nobody"}, **_each("kind", KINDS)}
    return {
        **{f"dashboard {span}": ("/admin/", {"period": span}) for span in ("week", "month", "all")},
        **{f"hands {name}": (HANDS, query) for name, query in hands.items()},
        **{f"tables {name}": (TABLES, query) for name, query in tables.items()},
        **{f"users {name}": (USERS, query) for name, query in users.items()},
        "a hand's page": (f"{HANDS}{hand.pk}/change/", {}),
        "a table's page": (f"{TABLES}{hand.table_id}/change/", {}),
        "/stats/": ("/stats/", {}),
        "/stats.json": ("/stats.json", {}),
    }


def _each(name: str, values: Any) -> dict[str, dict[str, Any]]:
    return {f"{name}={value}": {name: value} for value in values}
