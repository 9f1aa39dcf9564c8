"""What the table costs a poor network and a slow phone: `pytest -s benchmarks/table_page.py`.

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
from tests.support.browsers import PHONE
from tests.support.cable import Cable
from tests.support.playing import EDGE, STILL, advance, family, post_move, sit_at, still_bots  # noqa: F401
from tests.support.tables import now_at, start_table

pytest_plugins = ["tests.conftest"]

OUTAGES = (0.3, 1, 2, 4, 8, 20)
SLOWDOWN = 4
TRICKS = 4
# The browser calls a frame long when it takes over 50 ms.
NOTE_LONG_FRAMES = """() => {
    window.longFrames = [];
    const note = list => longFrames.push(...list.getEntries().map(frame => frame.duration));
    new PerformanceObserver(note).observe({ type: "long-animation-frame" });
    return PerformanceObserver.supportedEntryTypes.includes("long-animation-frame");
}"""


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


def test_the_first_load(site: Any, visit: Any) -> None:
    """In Persian, so with the font, and against bots, so with their faces."""
    me, cable = family()[0], Cable(site)
    table = start_table([me])
    advance(table, lambda now: now.stage == "play")
    page = sit_at(visit, me, table, url=cable.url, language="fa", device=PHONE)
    page.wait_for_load_state("networkidle")
    print(f"\nFirst load: {cable.bytes_down} B")
    cable.close()


def test_long_frames_while_tricks_are_played(site: Any, visit: Any) -> None:
    people = family()
    table = start_table(people, first=0)
    advance(table, lambda now: now.stage == "play")
    page = sit_at(visit, people[0], table, language="fa", device=PHONE)
    page.wait_for_load_state("networkidle")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    assert page.evaluate(NOTE_LONG_FRAMES)
    for _ in range(TRICKS * len(people)):
        if now_at(table).to_act == 0:
            # A locator's own checks would run in the slowed page, and be counted.
            box = page.evaluate(
                "hand.querySelector('[data-move]').getBoundingClientRect().toJSON()"
            )
            for _tap in range(2):
                page.touchscreen.tap(box["x"] + EDGE["x"], box["y"] + box["height"] / 4)
                time.sleep(0.5)
        else:
            post_move(site, table, people)
        time.sleep(0.8 if now_at(table).state.trick else 2)
    assert len(now_at(table).state.past_tricks) == TRICKS
    long_frames = [round(duration) for duration in page.evaluate("longFrames")]
    print(f"\nLong frames in {TRICKS} tricks, {SLOWDOWN} times slower: {long_frames} ms")


def test_the_way_back(site: Any, visit: Any) -> None:
    people, cable, rng = family(), Cable(site), random.Random(0)
    table = start_table(people)
    advance(table, lambda now: now.stage == "play")
    page = sit_at(visit, people[0], table, url=cable.url, language="fa")
    page.wait_for_load_state("networkidle")
    for outage in OUTAGES:
        cable.cut()
        page.wait_for_selector("#offline")
        time.sleep(outage + rng.random())
        cable.mend()
        mended = time.monotonic()
        page.wait_for_function("() => offline.hidden")
        print(f"Cut for {outage} s or so: connected {time.monotonic() - mended:.2f} s after")
    cable.close()
