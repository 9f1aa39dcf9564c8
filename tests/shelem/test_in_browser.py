"""A hand of Shelem as a person plays it, and how its stages fit the screens."""

import pytest
from playwright.sync_api import expect

from games.shelem.rules.vocabulary import TRICKS
from tests.shelem.tables import discard, make, table_with
from tests.support.browsers import PHONE, serious_violations
from tests.support.layout import Walk
from tests.support.playing import EDGE, STILL, advance, family, post_move, sit_at, still_bots  # noqa: F401
from tests.support.tables import new_user, now_at, open_table, start_table

JOKERS = {
    "held": "XR AH KH QH 9H 7H 4H AS TS 5D 3D 6C",
    "widow": "XB TH 8H TD 2C 9C",
    "jokers": True,
}
DISCARDS = "5D 3D TD 2C 9C 6C"
EAGER = "Object.assign(document.documentElement.dataset, { gesture: 'one', onlyCard: 'on' })"


@pytest.fixture(scope="module")
def site_environment():
    return STILL


def tap_cards(page, cards):
    for card in cards.split():
        page.tap(f'#hand [data-card="{card}"]', position=EDGE)


def test_a_hand_from_the_bid_to_the_score_by_a_thumb_that_plays_with_one_tap(site, visit):
    people = family()
    table = table_with(people, **JOKERS)
    page = sit_at(visit, people[0], table, device=PHONE, reduced_motion="reduce")
    page.evaluate(EAGER)

    page.tap("#higher")
    page.locator('[data-move="bid 130"]').dblclick()
    expect(page.locator("#jump")).to_have_text("Bid 130")
    assert serious_violations(page) == []
    assert now_at(table).move_count == 0
    page.tap("#jump")
    expect(page.locator("#bottom .bid")).to_have_text("130")
    for _ in range(3):
        post_move(site, table, people, "pass")

    expect(page.locator("#hand .new")).to_have_count(6)
    tap_cards(page, "XR 5D 3D XR TD 2C 9C 6C AS")
    expect(page.locator("#hand .marked")).to_have_count(6)
    assert now_at(table).state.discards == ()
    # The line goes dead after two of the six, and the player reloads the page.
    page.route("**/move/", lambda route: route.abort())
    page.route("**/move/", lambda route: route.continue_(), times=2)
    page.tap("#discard")
    expect(page.locator(".discards .card")).to_have_count(2)
    page.reload()
    page.unroute("**/move/")
    page.evaluate(EAGER)
    expect(page.locator("#hand .marked")).to_have_count(4)
    page.tap("#discard")
    expect(page.locator("#status")).to_have_text("Lead a card. Its suit becomes trump.")
    assert now_at(table).state.discards == tuple(DISCARDS.split())

    tap_cards(page, "AS")
    expect(page.locator("#choices [data-for]:visible")).to_have_text(["Trump: Spades"])
    tap_cards(page, "XR")
    expect(page.locator("#choices [data-for]:visible")).to_have_count(4)
    assert now_at(table).state.trump is None
    page.tap('[data-move="play XR trump H"]')
    expect(page.locator("#trump")).to_contain_text("Hearts")

    page.goto("/healthz")
    advance(table, lambda now: len(now.state.past_tricks) == TRICKS)
    page.goto(table.get_absolute_url())
    expect(page.locator(".count tr:last-child td")).to_have_text(["400", "0"])


def test_a_page_that_was_opened_for_another_game_bids_by_keyboard(site, visit):
    people = family()
    table = open_table(people)
    page = sit_at(visit, people[0], table)
    with site.client(people[0]) as client:
        client.post(f"/t/{table.code}/setup/", data={"game": "shelem"})
        client.post(f"/t/{table.code}/start/")
    while now_at(table).to_act != 0:
        post_move(site, table, people, "pass")
    expect(page.locator("#amounts .near:visible")).to_have_count(5)
    for key in ("ArrowRight",) * 6 + ("Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#bottom .bid")).to_contain_text("110")


def test_the_browser_checks_a_deal_with_jokers(site, visit):
    table = start_table([me := new_user()], "shelem", 4, {"jokers": True})
    make(table, *["pass"] * 4)
    page = visit(me, f"{table.get_absolute_url()}hands/1/")
    page.click("[data-deal]")
    for finding in ("deck-fits", "first-fits"):
        expect(page.locator(f"[data-finding={finding}]")).to_be_visible()


def test_the_fullest_stages_fit_every_screen(site, visit):
    people = [
        new_user(name) for name in ("Mohammad-Hossein Khorramshahri", "سیده فاطمه‌زهرا صادقیان")
    ]
    settings = {"hints": True, "turn_seconds": 600}
    table = table_with(people, score=[-1040, 1160], settings=settings, **JOKERS)
    walk, path = Walk(visit), table.get_absolute_url()
    make(table, "bid 100", "bid 105", "pass", "bid 110")
    walk("bid", people[0], path, shows="#amounts .near")
    make(table, "bid 120", "pass", "pass")
    walk("discard", people[0], path, shows="#discard")
    make(discard(table, DISCARDS), "play 4H")
    advance(table, lambda now: len(now.state.past_tricks) == 10 and len(now.state.trick) == 3)
    walk("play", people[1], path, shows=".goal")
    assert walk.faults == {}
