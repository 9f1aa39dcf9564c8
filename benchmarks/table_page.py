"""What the table costs a poor network: `pytest -s benchmarks/table_page.py`.

It is run by pytest, whose fixtures give it a throw-away server and a browser.
"""

import random
import statistics
import time
from typing import Any

import pytest
from django.utils import translation

from games.presenters.frames import render_frame
from games.snapshots import Snapshot
from tests.setups import SETUPS
from tests.support.cable import Cable
from tests.support.playing import STILL, advance, family, sit_at, still_bots  # noqa: F401
from tests.support.tables import start_table

pytest_plugins = ["tests.conftest"]

OUTAGES = (0.3, 1, 2, 4, 8, 20)


@pytest.fixture(scope="module")
def site_environment() -> dict[str, str]:
    return STILL


def test_the_size_of_a_push(site: Any) -> None:
    sizes: list[int] = []

    def weigh(now: Snapshot) -> object:
        with translation.override("fa"):
            sizes.extend(len(render_frame(now, user).encode()) for user in now.people.values())
        return now.state and now.state.result

    for setup in SETUPS:
        name, players, options = setup.values
        for secret in range(5):
            advance(start_table(family()[:players], name, players, options, secret=secret), weigh)
    print(f"\n{len(sizes)} pushes: median {statistics.median(sizes)} B, largest {max(sizes)} B")


def test_the_first_load_and_the_way_back(site: Any, visit: Any) -> None:
    people, cable, rng = family(), Cable(site), random.Random(0)
    table = start_table(people)
    advance(table, lambda now: now.stage == "play")
    page = sit_at(visit, people[0], table, url=cable.url, language="fa")
    page.wait_for_load_state("networkidle")
    print(f"\nFirst load: {cable.bytes_down} B")
    for outage in OUTAGES:
        cable.cut()
        page.wait_for_selector("#offline")
        time.sleep(outage + rng.random())
        cable.mend()
        mended = time.monotonic()
        page.wait_for_function("() => offline.hidden")
        print(f"Cut for {outage} s or so: connected {time.monotonic() - mended:.2f} s after")
    cable.close()
