"""The season's pages on every screen, and what a keeper does there with a phone."""

import pytest
from playwright.sync_api import expect

from circles.services import matches, seasons
from tests.circles.family import member, start_circle
from tests.circles.seasons import add_history, enter
from tests.support.browsers import PHONE, serious_violations
from tests.support.layout import Walk
from tests.support.tables import new_user

NAMES = ("Wolfeschlegelsteinhausenberger", "سیده فاطمه‌زهرا میرمحمدصادقیان", "Ava", "Ava")


@pytest.fixture
def family(site):
    people = [new_user(name) for name in NAMES]
    return start_circle(people), people


def test_the_pages_fit_every_screen(family, visit):
    circle, people = family
    keeper, walk = member(circle, people[0]), Walk(visit)
    enter(circle, people[:2], people[2:], game="pasur")
    seasons.end(keeper, None, "The long winter at Grandmother’s")
    add_history(circle, 3)
    enter(circle, people[:2], [people[2], None], points=[7, 0], feats=[2, 0])
    matches.strike(keeper, circle.matches.filter(season=2).first().pk, True)
    for path, shows in {
        "": "#lately",
        "standings/": "#pairs",
        f"standings/{keeper.pk}/": "#opponents",
        "standings/picture/": "#picture[src]",
        "matches/": ".struck",
        "matches/new/": "#entry",
        "seasons/": ".honours",
    }.items():
        walk(path, people[0], circle.get_absolute_url() + path, shows=shows)
    assert walk.faults == {}


def test_a_keeper_enters_a_match_with_a_double_tap_and_saves_the_picture(family, visit):
    circle, people = family
    page = visit(people[0], f"{circle.get_absolute_url()}standings/", device=PHONE, language="en")
    page.click("text=Enter a match")
    for seat, person in enumerate(people):
        page.select_option(f"[name=player_{seat}]", str(member(circle, person).pk))
    page.fill("[name=points_0]", "۷")
    page.fill("[name=points_1]", "۴")
    assert serious_violations(page) == []
    page.dblclick("text=Enter the match")
    expect(page.locator(".played li:target .won b")).to_have_text("7")
    assert circle.matches.count() == 1

    page.click("text=Ranking")
    page.wait_for_selector(".chart")
    assert serious_violations(page) == []
    page.click("text=A picture for the group")
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.suggested_filename == "hokm-season-1.jpg"
    assert saving.value.path().read_bytes().startswith(b"\xff\xd8")
