"""Whatever becomes of a request or its answer, it is done once and the page says what is so."""

import pytest
from playwright.sync_api import expect

from games.models import ChatLine, Table
from tests.support.browsers import PHONE
from tests.support.playing import (
    EDGE,
    STILL,
    advance,
    click_a_move,
    family,
    sit_at,
    still_bots,  # noqa: F401
    until_connected,
)
from tests.support.tables import now_at, open_table, start_table

RECORD_TOASTS = """() => {
    const toast = document.querySelector("#toast");
    window.toasts = [];
    new MutationObserver(() => toasts.push(toast.textContent)).observe(toast, { childList: true });
}"""


@pytest.fixture(scope="module")
def site_environment():
    return STILL


@pytest.fixture
def people(site):
    return family()[:2]


def sit_with_a_clock(visit, user, table):
    page = visit(user)
    page.clock.install()
    page.goto(table.get_absolute_url())
    until_connected(page, user, table)
    page.evaluate(RECORD_TOASTS)
    return page


def until(page, check):
    while not check():
        page.wait_for_timeout(20)


def withhold_answer(page, action, act):
    """The site carries out the first request, and the page never hears of it but by its socket."""
    statuses = []
    page.route(f"**/{action}/", lambda route: statuses.append(route.fetch().status), times=1)
    act()
    until(page, lambda: statuses)
    with page.expect_response(f"**/{action}/"):
        page.clock.run_for(9000)
    expect(page.locator("#toast")).to_be_empty()
    assert all(toast.startswith("No answer yet") for toast in page.evaluate("toasts") if toast)


def discarding(people):
    table = start_table(people, players=2, first=0)
    advance(table, lambda now: now.stage == "discard")
    return table


def test_a_move_whose_answer_never_comes_is_made_once_and_not_denied(visit, people):
    page = sit_with_a_clock(visit, people[0], table := discarding(people))
    withhold_answer(page, "move", lambda: page.locator("[data-move]").first.click(position=EDGE))
    assert len(now_at(table).state.discards) == 1
    click_a_move(page)


def test_a_chat_line_whose_answer_never_comes_is_said_once(visit, people):
    page = sit_with_a_clock(visit, people[0], table := open_table(people))
    page.fill("#say [name=text]", "salam")
    withhold_answer(page, "chat", lambda: page.press("#say [name=text]", "Enter"))
    assert ChatLine.objects.filter(table=table).count() == 1
    expect(page.locator("#say [name=text]")).to_have_value("")


def test_a_start_whose_answer_never_comes_is_not_denied(visit, people):
    page = sit_with_a_clock(visit, people[0], open_table(people))
    withhold_answer(page, "start", lambda: page.click("text=Start the match"))
    expect(page.locator("#table")).to_have_attribute("data-stage", "trump")


@pytest.mark.parametrize("status", [404, 502, 530])
def test_a_gateways_error_neither_drops_a_move_nor_replaces_the_table(visit, people, status):
    page = sit_at(visit, people[0], table := discarding(people))
    page.evaluate("window.isSamePage = true")
    for part in ("move", "frame"):
        page.route(f"**/{part}/", lambda route: route.fulfill(status=status, body="Gone"), times=2)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    click_a_move(page)
    click_a_move(page)
    assert (len(now_at(table).state.discards), page.evaluate("window.isSamePage")) == (2, True)


@pytest.mark.parametrize(("user", "label"), [(1, "Sit here"), (0, "Add a bot")])
def test_a_double_tap_does_not_hit_the_button_that_follows(visit, people, user, label):
    table = open_table(people[:1])
    page = sit_at(visit, people[user], table, device=PHONE)
    # The test, and not this machine's speed, says how far apart the taps are.
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => window.now })")
    page.evaluate("window.now = 0")
    page.locator("#chair-2").get_by_text(label).tap()
    follower = page.locator('#chair-2 :is([hx-post="leave/"], [hx-post="remove/"])')
    follower.wait_for()
    page.evaluate("window.now = 250")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    follower.tap()
    assert requests == [] and 2 in now_at(table).seats
    page.evaluate("window.now = 1000")
    follower.tap()
    expect(page.locator("#chair-2")).to_contain_text("Empty seat")


def test_a_double_tap_on_the_home_page_starts_one_match(visit, people):
    page = visit(people[0])
    held = []
    page.route("**/tables/quick/", lambda route: held.append((route, route.fetch(max_redirects=0))))
    page.evaluate("""() => {
        const button = document.querySelector("[name=game][value=hokm]");
        button.click();
        setTimeout(() => button.click(), 50);
    }""")
    until(page, lambda: held)
    route, response = held[-1]
    route.fulfill(response=response)
    page.wait_for_selector("#table")
    assert Table.objects.filter(host=people[0]).count() == 1


def test_a_rematch_loads_its_page_once(visit, people):
    table = start_table(people[:1], players=2, options={"match_target_points": 1})
    advance(table, lambda now: now.stage == "match_over")
    page, loads = sit_at(visit, people[0], table), []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    page.click("text=Rematch")
    expect(page.locator("#table")).to_have_attribute("data-stage", "trump")
    assert len(loads) == 1


def test_the_tab_and_the_heading_follow_a_change_of_game(site, visit, people):
    page = sit_at(visit, people[1], table := open_table(people))
    site.client(people[0]).post(f"/t/{table.code}/setup/", data={"game": "pasur", "players": 2})
    expect(page).to_have_title("Pasur for 2 · Hokm")
    expect(page.locator("h1")).to_have_text("Pasur for 2")


def test_a_tap_before_the_scripts_have_come_is_carried_out_when_they_do(visit, people):
    table, held = open_table(people[:1]), []
    page = visit(people[1], service_workers="block")
    page.route("**/table/main.js", lambda route: held.append(route))
    page.goto(table.get_absolute_url(), wait_until="commit")
    page.click('#chair-2 [hx-post="sit/"]')
    until(page, lambda: held)
    held[0].continue_()
    expect(page.locator("#table")).to_have_attribute("data-seat", "2")


def test_the_menu_asks_again_for_a_sheet_that_was_lost(visit, people):
    page = sit_at(visit, people[0], start_table(people, first=0), device=PHONE)
    page.route("**/sheet/", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.click("[data-opens=menu]")
    expect(page.locator("#sheet-seats")).to_be_visible()
