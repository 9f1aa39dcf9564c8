"""Settings follow a person from browser to browser."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, serious_violations
from tests.support.site import session_key
from tests.support.tables import new_user, open_table

SAVE = "**/accounts/preferences/"


def until_saved(page):
    page.wait_for_function("() => !localStorage.getItem('hokm.unsent')")


def log_in(page, site, user):
    page.context.add_cookies([{"name": "sessionid", "value": session_key(user), "url": site.url}])
    page.goto("/accounts/")
    until_saved(page)
    user.refresh_from_db()


def test_what_is_chosen_at_a_table_is_so_in_another_browser(visit):
    user = new_user()
    phone = visit(user, open_table([user]).get_absolute_url(), device=PHONE)
    phone.tap("[data-opens=menu]")
    phone.tap("text=My settings")
    phone.get_by_label("Dragging only").check()
    phone.get_by_label("Bots’ remarks").uncheck()
    until_saved(phone)

    laptop = visit(user, "/accounts/")
    expect(laptop.get_by_label("Dragging only")).to_be_checked()
    expect(laptop.locator("html")).to_have_attribute("data-bot-talk", "off")
    assert serious_violations(laptop) == []
    laptop.get_by_label("Large cards and text").check()
    laptop.get_by_label("Bots’ remarks").check()
    until_saved(laptop)
    phone.reload()
    expect(phone.locator("html[data-size=large][data-bot-talk=on]")).to_be_attached()


def test_a_browsers_old_settings_go_to_its_first_account_and_not_to_the_next(site, visit):
    first, second = new_user(preferences={"deck": "two"}), new_user()
    page = visit()
    page.evaluate("Object.assign(localStorage, {'hokm.sound': 'off', 'hokm.deck': 'four'})")
    page.click("[name=language][value=fa]")
    expect(page.locator("html[lang=fa][data-deck=four]")).to_be_attached()
    log_in(page, site, first)
    assert first.preferences == {"deck": "two", "sound": "off", "language": "fa"}
    expect(page.locator("html[data-deck=two][data-sound=off]")).to_be_attached()
    log_in(page, site, second)
    assert "sound" not in second.preferences
    expect(page.locator("html")).to_have_attribute("data-sound", "on")


def test_a_change_that_the_network_lost_stands_and_is_sent_from_the_next_page(visit):
    user = new_user(preferences={"theme": "light"})
    page = visit(user, "/rules/", service_workers="block")
    page.route(SAVE, lambda route: route.abort())
    with page.expect_event("requestfailed"):
        page.get_by_label("Dark theme").check()
    page.unroute(SAVE)
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    until_saved(page)
    user.refresh_from_db()
    assert user.preferences == {"theme": "dark"}

    page.get_by_label("Dark theme").uncheck()
    until_saved(page)
    page.go_back()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
