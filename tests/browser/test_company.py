"""Pictures and remarks, as a person meets them."""

import pytest
from playwright.sync_api import expect

from games.presenters.remarks import GREETINGS
from tests.support.browsers import PHONE, serious_violations
from tests.support.layout import Walk
from tests.support.playing import STILL, advance, sit_at, still_bots  # noqa: F401
from tests.support.tables import new_user, open_table, start_table


@pytest.fixture(scope="module")
def site_environment():
    return STILL


def test_a_guest_picks_a_picture_by_keyboard_and_sees_it_at_the_table(visit):
    table = open_table([new_user("Ali")])
    page = visit(None, table.get_absolute_url(), device=PHONE)
    page.fill("[name=display_name]", "ali")
    for key in ("Tab", "Enter", "Tab", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_role("radio", name="A woman in a turquoise shawl")).to_be_checked()
    assert serious_violations(page) == []
    page.click("text=Join the table")
    page.locator("text=Sit here").first.click()
    picture = page.wait_for_selector('[data-name="ali (2)"] .avatar')
    assert "/shawl.svg" in picture.evaluate("e => getComputedStyle(e, '::before').backgroundImage")


def test_a_remark_is_seen_for_a_moment_unless_it_is_muted_and_is_never_announced(
    visit, monkeypatch
):
    # The code decides who says what.
    monkeypatch.setattr("games.models.tables.secrets.randbelow", lambda limit: 14)
    host, muted = new_user("Ava"), new_user("Babak", preferences={"bot_talk": "off"})
    table = open_table([host, muted], "pasur")
    page, quiet = (sit_at(visit, user, table, device=PHONE) for user in (host, muted))
    page.click("text=Start the match")
    greeting = page.text_content("#remark")
    assert greeting in GREETINGS
    expect(quiet.locator("[data-remark]")).to_have_count(1)
    assert not quiet.locator("#remark").count()
    assert greeting not in page.text_content("#announcer") + page.text_content("#lines")
    expect(page.locator("#remark")).to_have_count(0)


def test_the_choice_of_pictures_and_long_namesakes_fit_every_screen(visit):
    walk, twins = Walk(visit), [new_user("Mohammad-Hossein Khorramshahri") for _ in range(2)]
    table = start_table(twins)
    advance(table, lambda now: now.move_count > 2)

    def shows_the_number(page):
        mark = page.locator("#right bdi i")
        expect(mark).to_be_in_viewport(ratio=1)

    walk("pictures", twins[0], "/accounts/", lambda page: page.click(".avatar-choice summary"))
    walk("namesakes", twins[0], table.get_absolute_url(), check=shows_the_number)
    assert walk.faults == {}
