"""The pages for practice fit every screen, in both languages."""

import pytest
from django.utils import timezone

from games import runner
from games.bots.coach import puzzles
from games.models import Table
from tests.browser.test_every_page import (  # noqa: F401
    _walk,
    people,
    site_environment,
    tap,
    walk,
)
from tests.practice.days import at_random, play, quick_day
from tests.support.playing import advance, still_bots  # noqa: F401
from tests.support.tables import start_table


def ask_for_a_hint(page):
    tap("#hint")(page)
    page.wait_for_selector("#play-advice")


def test_the_ways_in(walk, people):  # noqa: F811
    walk("practice", people[0], "/practice/")
    walk("a day, as a visitor", None, "/daily/shelem/")
    walk("a lesson", people[0], "/lessons/pasur/")
    walk("puzzles", people[0], "/puzzles/hokm/")
    walk("mistakes", people[0], "/puzzles/mine/")
    assert walk.faults == {}


def test_a_days_results(walk, people):  # noqa: F811
    day = quick_day()

    def take_a_step():
        # The server's runner may take one too, and its bots then pause for days.
        waiting = Table.objects.filter(shared_deals=day.deals, due_at__isnull=False)
        waiting.update(due_at=timezone.now())
        runner.run_due()

    for seed, user in enumerate(people[:2]):
        play(day, user, at_random(seed), run=take_a_step)
    walk("results", people[0], day.get_absolute_url(), shows="#everybody .bars")
    assert walk.faults == {}


@pytest.mark.parametrize("game", ["hokm", "pasur", "shelem"])
def test_a_puzzle_and_a_hint(walk, people, game):  # noqa: F811
    walk("a puzzle", people[0], f"/puzzles/{game}/{min(puzzles.shipped(game))}/", shows="#hand")
    table = start_table(people, game, 4, first=0, hints=True)
    advance(table, lambda now: now.move_count > 14 and now.to_act == 0)
    walk("a hint", people[0], table.get_absolute_url(), ask_for_a_hint, shows="#hint")
    assert walk.faults == {}
