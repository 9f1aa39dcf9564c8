from playwright.sync_api import expect

from tests.support.playing import EDGE, play_to_the_end, sit_at
from tests.support.tables import new_user, start_table


def make_a_move(page):
    version = page.get_attribute("#table", "data-version")
    page.locator("[data-move]").first.click(position=EDGE)
    expect(page.locator("#table")).not_to_have_attribute("data-version", version)


def test_a_match_is_played_and_its_deal_checked(visit):
    person = new_user()
    table = start_table([person], "wager", 2, {"match_target_points": 1, "short_pack": True})
    page = sit_at(visit, person, table)
    play_to_the_end(page, make_a_move)
    page = visit(person, f"/t/{table.code}/hands/1/#check")
    page.click("[data-deal]")
    expect(page.locator("[data-finding=deck-fits]")).to_be_visible()
