"""Browsers that are too old, that may store nothing, or that cannot reach the site."""

import itertools

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.support.browsers import PHONE, scrolls_sideways
from tests.support.playing import play_to_the_end
from tests.support.stand_in import standing_in, stopped
from tests.support.tables import new_user, open_table, start_table

TOO_OLD = (
    "This browser is too old for the game. Update it, or open this link in a newer one. "
    "An iPhone or iPad needs iOS 16.2 or later."
)
OLD_BROWSERS = {
    "Safari 15": "delete AbortSignal.timeout",
    "Safari 16.1": "CSS.supports = (...asked) => !asked.join().includes('color-mix')",
    "ancient": "delete window.AbortSignal; delete window.CSS",
}
OURS = {"Hokm-Site": "1"}
BAD_STORAGE = {
    "blocked": """for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get() { throw new DOMException("Blocked"); } });
    }""",
    "absent": """for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { value: null });
    }""",
    "full": "Storage.prototype.setItem = () => { throw new DOMException('Full'); }",
}


@pytest.mark.parametrize(
    ("age", "language"), [("Safari 15", "fa"), ("Safari 16.1", "en"), ("ancient", "en")]
)
def test_an_old_browser_is_told_so_in_place_of_the_table(visit, site, age, language):
    user, sockets = new_user(), []
    page = visit(user, device=PHONE, language=language)
    expect(page.get_by_role("alert")).to_have_count(0)
    page.add_init_script(OLD_BROWSERS[age])
    page.on("websocket", lambda socket: sockets.append(socket))
    with translation.override(language):
        message = translation.gettext(TOO_OLD)

    path = open_table([user]).get_absolute_url()
    page.goto(path, wait_until="commit")
    expect(page.locator("body")).to_have_text(message)
    assert (page.url, scrolls_sideways(page)) == (site.url + path, False)

    page.goto("/rules/")
    expect(page.get_by_role("alert")).to_have_text(message)
    expect(page.locator("h1")).to_be_visible()
    assert sockets == []


@pytest.mark.parametrize("storage", BAD_STORAGE)
def test_without_storage_a_match_is_played_and_its_deal_is_checked(visit, storage):
    user = new_user()
    page = visit(user, reduced_motion="reduce")
    page.add_init_script(BAD_STORAGE[storage])
    page.reload()
    page.get_by_label("Dark theme").check()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    table = start_table([user], options={"match_target_points": 1, "hand_target_tricks": 2})
    page.goto(table.get_absolute_url())
    play_to_the_end(page)
    page.goto(f"/t/{table.code}/hands/1/")
    page.click("[data-deal]")
    expect(page.locator("[data-verdict=partly]")).to_be_visible()


def test_the_offline_page_takes_the_place_of_a_gateways_error_but_not_of_the_sites(visit, site):
    page = visit(path="/rules/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    with stopped(site):
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        for status, headers in [(403, {}), (404, OURS), (500, OURS), (503, OURS)]:
            with standing_in(site, status, headers):
                page.reload()
                expect(page.locator("h1")).to_have_text(str(status))
        for status in (404, 502, 503, 504, 530):
            with standing_in(site, status):
                page.reload()
                expect(page.locator("h1")).to_have_text("The site is out of reach")
                expect(page.locator("h1")).to_have_css("text-align", "center")
    expect(page.locator("#retry")).to_have_count(0)
    expect(page).to_have_url(f"{site.url}/rules/")


def test_the_offline_page_asks_ever_less_often_and_not_in_step_with_others(visit):
    page = visit(service_workers="block")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    # Neither a gateway's page of welcome nor a site that is too busy is a reason to go back.
    page.add_init_script(
        """asked = [];
        const answers = [{ status: 200 }, { status: 503, headers: { "Hokm-Site": "1" } }];
        fetch = async () => new Response("", answers[asked.push(Date.now()) % 2]);"""
    )
    page.goto("/offline/")
    page.clock.run_for(180_000)
    waits = [after - before for before, after in itertools.pairwise(page.evaluate("asked"))]
    assert waits[0] < 2500
    assert all(7000 < wait < 15_100 for wait in waits[6:])
    assert len(set(waits[6:])) > 5


def test_the_offline_page_does_not_reload_while_a_gateway_fails_for_its_address_alone(visit, site):
    page = visit(service_workers="block")
    offline_page = site.client().get("/offline/").text
    page.route("**/rules/", lambda route: route.fulfill(status=504, body=offline_page))
    page.goto("/rules/")
    for _ in range(2):
        with page.expect_request("**/rules/") as asked:
            pass
        assert not asked.value.is_navigation_request()
    page.unroute("**/rules/")
    expect(page.locator("#retry")).to_have_count(0)
