"""Draws the README's pictures from the running site: `make screenshots`.

It is run by pytest, whose fixtures give it a throw-away server and a browser.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from games import bots
from games.models import Table
from games.services import dealing, moves
from games.snapshots import Snapshot
from tests.support.browsers import DESKTOP, PHONE
from tests.support.playing import EDGE, STILL, sit_at, still_bots  # noqa: F401
from tests.support.tables import new_user, now_at, start_table

pytest_plugins = ["tests.conftest"]

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "screenshots"
SHARP = {"device_scale_factor": 1.5, "reduced_motion": "reduce"}


@pytest.fixture(scope="module")
def site_environment() -> dict[str, str]:
    return STILL


def play_until(table: Table, reached: Callable[[Any], object]) -> Snapshot:
    while not reached(now := now_at(table)):
        if now.to_act is None:
            dealing.deal_next_hand(table.code, now.table.version)
        else:
            move = bots.choose("casual", now.state.view(now.to_act))
            moves.move_as_bot(table.code, now.to_act, now.table.version, str(move))
    return now


def is_my_turn_in_a_full_trick(now: Any) -> bool:
    is_under_way = now.hand.number >= 4 and len(now.state.past_tricks) >= 3
    return is_under_way and now.to_act == 0 and len(now.state.trick) >= 2


def choices_of_capture(now: Any) -> list[str]:
    cards = [move.card for move in now.state.legal_moves()] if now.to_act == 0 else []
    return [card for card in cards if cards.count(card) > 1 and all(now.state.piles)]


def test_draw_the_pictures(visit: Any) -> None:
    FOLDER.mkdir(exist_ok=True)
    me = [new_user("Sara")]
    hokm = start_table(me, hints=True, secret=3)
    play_until(hokm, is_my_turn_in_a_full_trick)
    sit_at(visit, me[0], hokm, device=PHONE, **SHARP).screenshot(path=FOLDER / "phone.png")
    desktop = sit_at(visit, me[0], hokm, device=DESKTOP, color_scheme="dark")
    desktop.wait_for_selector("#sheet-score")
    desktop.screenshot(path=FOLDER / "desktop.png")

    me = [new_user("سارا")]
    pasur = start_table(me, "pasur", 4, {"match_target_points": 200})
    card = choices_of_capture(play_until(pasur, choices_of_capture))[0]
    persian = sit_at(visit, me[0], pasur, device=PHONE, language="fa", **SHARP)
    persian.tap(f'#hand [data-card="{card}"]', position=EDGE)
    persian.screenshot(path=FOLDER / "pasur.png")
