"""What a long season costs a circle's pages: `pytest -s benchmarks/circle_page.py`.

It is run by pytest, whose fixtures give it a throw-away database. A circle of twelve is measured
with 500 matches and with 5,000, in a database that holds both, and the two take turns.
"""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import pytest
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from circles.models import Circle
from circles.services import chat, evenings, matches
from games.services import resigning, seating, tables
from tests.circles.family import arrive, member, setup_of, start_circle
from tests.circles.seasons import add_history
from tests.history.pages import browsing
from tests.support.tables import new_user

pytest_plugins = ["tests.conftest"]

FEW, MANY = 500, 5000
MEMBERS = 12
ROUNDS = 30
MOST_RATIO = 1.25
HELD_TO_THE_RATIO = ("the circle's page, just after a match", "the circle's page")


def evening(count: int) -> tuple[Circle, list[User]]:
    """Eight play at two tables, and four are on the bench."""
    people = [new_user(f"Relative {number}") for number in range(MEMBERS)]
    circle = start_circle(people)
    add_history(circle, count)
    for number, person in enumerate(people):
        chat.say(member(circle, person), "Who is in tonight?")
        if number >= 4:
            arrive(circle, person)
    evenings.seat_everybody(member(circle, people[0]))
    for person in people[:4]:
        arrive(circle, person)
    return circle, people


def steps(circle: Circle, people: list[User]) -> dict[str, Callable[[], object]]:
    """One round. Its match lacks only the last agreement to give up."""
    keeper, client = member(circle, people[0]), browsing(people[0])
    table = evenings.host_table(keeper, setup_of())
    for number in (1, 2, 3):
        seating.sit(table.code, people[number].pk, number)
    tables.start(table.code, people[0].pk)
    resigning.agree(table.code, people[0].pk)

    def get(path: str) -> None:
        assert client.get(circle.get_absolute_url() + path).status_code == 200

    return {
        "ending a match": partial(resigning.agree, table.code, people[2].pk),
        **dict.fromkeys(HELD_TO_THE_RATIO, partial(get, "")),
        "the standings": partial(get, "standings/"),
        "standings.json": partial(get, "standings.json"),
        "the list of matches": partial(get, "matches/"),
        "head to head": partial(get, f"standings/{keeper.pk}/"),
    }


def measure(step: Callable[[], object]) -> tuple[int, float]:
    reset_queries()
    with CaptureQueriesContext(connection) as queries:
        began = time.perf_counter()
        step()
        took = time.perf_counter() - began
    return len(queries), took * 1000


@pytest.mark.django_db(transaction=True)
def test_the_circles_page_does_not_grow_with_its_matches(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("common.ratelimits.Rate.spend", lambda *args: True)
    circles = {count: evening(count) for count in (FEW, MANY)}
    runs: defaultdict[str, defaultdict[int, list]] = defaultdict(lambda: defaultdict(list))
    for _ in range(ROUNDS):
        for count, (circle, people) in circles.items():
            for name, step in steps(circle, people).items():
                runs[name][count].append(measure(step))
    for count, (circle, people) in circles.items():
        strike = partial(matches.strike, member(circle, people[0]), circle.matches.first().pk, True)
        runs["striking a match"][count].append(measure(strike))

    print(f"\nMedians with {FEW} matches, and with {MANY}")
    held = []
    for name, by_count in runs.items():
        (queries, ms), (more_queries, more_ms) = (
            map(statistics.median_low, zip(*by_count[count], strict=True)) for count in circles
        )
        print(
            f"{name}: {queries} and {more_queries} queries,"
            f" {ms:.1f} and {more_ms:.1f} ms ({more_ms / ms:.2f} times)"
        )
        if name in HELD_TO_THE_RATIO:
            held.append(queries == more_queries and more_ms <= ms * MOST_RATIO)
    assert all(held)
