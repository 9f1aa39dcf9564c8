"""Playing a table in the browser, as a person does."""

import pytest
from playwright.sync_api import expect

from games.services import dealing, moves
from tests.support.tables import new_user, now_at

FAMILY = ("Ava", "بابک", "Cyrus", "دریا")
# With this pace a bot never gets its turn, so the test decides when each move is made.
STILL = {"HOKM_PACE": "100000"}
EDGE = {"x": 10, "y": 12}


def family():
    return [new_user(name) for name in FAMILY]


@pytest.fixture(autouse=True)
def still_bots(settings):
    settings.HOKM_PACE = float(STILL["HOKM_PACE"])


def sit_at(visit, user, table, **options):
    """Open the table, and wait until its socket is connected."""
    page = visit(user, table.get_absolute_url(), **options)
    until_connected(page, user, table)
    return page


def until_connected(page, user, table):
    while user.pk not in (now := now_at(table)).present:
        page.wait_for_timeout(20)
    until_current(page, table, now)


def until_current(page, table, now=None):
    revision = (now or now_at(table)).table.revision
    page.wait_for_function(
        """revision => {
            const { version, edits } = document.querySelector("#table").dataset;
            return Number(version) + Number(edits) >= revision;
        }""",
        arg=revision,
    )


def advance(table, reached):
    """Make first legal moves for everybody, behind the server's back, before a page is opened."""
    while not reached(now := now_at(table)):
        if now.to_act is None:
            dealing.deal_next_hand(table.code, now.table.version)
        else:
            move = str(now.state.legal_moves()[0])
            moves.move_as_bot(table.code, now.to_act, now.table.version, move)
    return now


def post_move(site, table, people, move=None):
    """The person to act moves through the server, so that every page is pushed."""
    now = now_at(table)
    move = move or str(now.state.legal_moves()[0])
    with site.client(people[now.to_act]) as client:
        data = {"move": move, "version": now.table.version}
        assert client.post(f"/t/{table.code}/move/", data=data).status_code == 204
    return move


def click_a_move(page):
    """Make some move with the mouse, and wait until the table has taken it."""
    version = page.get_attribute("#table", "data-version")
    if page.locator("#choices").count():
        page.locator("#hand .card").first.click(position=EDGE)
        page.locator("#choices [data-for]:visible").last.click()
    else:
        page.locator("[data-move]").first.click(position=EDGE)
    expect(page.locator("#table")).not_to_have_attribute("data-version", version)


def play_to_the_end(page, make_a_move=click_a_move):
    while True:
        page.wait_for_selector("#table:is([data-my-turn], [data-stage=match_over])")
        if page.get_attribute("#table", "data-stage") == "match_over":
            return
        make_a_move(page)
