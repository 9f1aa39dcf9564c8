"""A hand of Hokm against bots at the quick pace: `pytest -s benchmarks/quick_hand.py`.

The player thinks for a second over each real choice, and has an only legal card played for them.
A hand is timed from its deal to its last move, and again to the next deal, which the player asks
for as soon as the result shows.
"""

import statistics
import time
from itertools import pairwise
from typing import Any

import pytest

from accounts.preferences import save_preferences
from games import bots
from games.models import Table
from tests.support.browsers import PHONE
from tests.support.playing import EDGE
from tests.support.site import SEARCHING_BOTS
from tests.support.tables import new_user

pytest_plugins = ["tests.conftest"]

HANDS = 5
THOUGHT = 1.0
_NEXT_STEP = """since => {
    const { version, myTurn } = document.querySelector("#table").dataset;
    return version !== since && (myTurn !== undefined || document.querySelector("#banner"))
        && { version, moves: [...document.querySelectorAll("[data-move]")].map(
            offer => offer.dataset.move) };
}"""


@pytest.fixture(scope="module")
def site_environment() -> dict[str, str]:
    bots.warm_up()
    return {"HOKM_PACE": "1"} | SEARCHING_BOTS


def test_a_hand_against_bots(site: Any, visit: Any) -> None:
    player = new_user()
    save_preferences(player.pk, {"gesture": "one", "only_card": "on"})
    page = visit(player, "/", device=PHONE)
    page.click("#quick-play summary")
    page.click("[name=pace][value=quick]")
    page.select_option("[name=hokm-match_target_points]", "11")
    page.click("[name=game][value=hokm]")
    page.wait_for_selector("#table")
    table, version = Table.objects.get(host=player), ""
    while table.hands.count() <= HANDS and not Table.objects.get(pk=table.pk).ended_at:
        step = page.wait_for_function(_NEXT_STEP, arg=version, polling=10).json_value()
        version = step["version"]
        if step["moves"]:
            _move(page, step["moves"])
        elif page.locator('[hx-post="ready/"]').count():
            page.tap('[hx-post="ready/"]')
    _report(table)


def _move(page: Any, moves: list[str]) -> None:
    if len(moves) == 1:
        return
    time.sleep(THOUGHT)
    # The strongest card wins its share of tricks, and a claim is taken when it is offered.
    move = "claim" if "claim" in moves else moves[0]
    offer = page.locator(f'[data-move="{move}"]')
    for _ in range(2 if move.startswith("trump") else 1):
        offer.tap(position=EDGE, force=True)


def _report(table: Table) -> None:
    hands = list(table.hands.order_by("number"))
    lengths = []
    for hand, following in pairwise(hands):
        assert hand.ended_at
        lengths.append((hand.ended_at - hand.started_at).total_seconds())
        whole = (following.started_at - hand.started_at).total_seconds()
        print(
            f"\nHand {hand.number}, {hand.move_count} moves: {lengths[-1]:.1f} s, "
            f"and {whole:.1f} s to the next deal",
            end="",
        )
    print(f"\nMedian {statistics.median(lengths):.1f} s, longest {max(lengths):.1f} s")
