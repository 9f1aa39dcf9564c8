"""One tap, two or a drag, and cards that are played with none."""

import re

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from accounts.preferences import save_preferences
from games.services import seating
from tests.support.browsers import PHONE
from tests.support.playing import (
    EDGE,
    STILL,
    advance,
    family,
    post_move,
    sit_at,
    still_bots,  # noqa: F401
    until_current,
)
from tests.support.tables import now_at, start_table

pytestmark = pytest.mark.usefixtures("site")
CALM = {"reduced_motion": "reduce"}
SHOW_AGAIN = """async (address) => {
    const frame = document.querySelector("#table").cloneNode(true);
    frame.dataset.version++;
    for (const card of frame.querySelectorAll("[style]")) card.removeAttribute("style");
    (await import(address)).showFrame(frame.outerHTML);
}"""


@pytest.fixture(scope="module")
def site_environment():
    return STILL


def seated(**preferences):
    people = family()
    save_preferences(people[0].pk, preferences)
    return people


def table_where(people, reached, *args, first=3, **settings):
    """The first deal in which that comes about."""
    for secret in range(40):
        table = start_table(people, *args, first=first, secret=secret, **settings)
        now = advance(table, lambda now: now.state.result or reached(now))
        if not now.state.result:
            return table, now.state
        seating.leave_everything(people[0].pk)
    raise AssertionError("No deal came to that.")


def my_turn(now):
    return now.stage == "play" and now.to_act == 0


def my_next(now):
    """The moves that seat 0 will have, if the seat before it now makes its first legal move."""
    state = now.state
    if now.stage != "play" or now.to_act == 0:
        return ()
    after = state.apply(now.to_act, state.legal_moves()[0])
    return after.legal_moves() if after.to_act == 0 else ()


def held(page, card):
    return page.locator(f'#hand [data-card="{card}"]')


def stop_clock(page):
    """Time then passes only when the test says so, and `sent` lists the page's moves."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.evaluate(
        """() => {
            const send = fetch;
            window.sent = [];
            window.fetch = (path, request) => {
                if (path === "move/") sent.push(request.body.get("move"));
                return send(path, request);
            };
        }"""
    )
    return page


def sent_within(page, milliseconds):
    page.clock.run_for(milliseconds)
    return page.evaluate("sent")


def drag(page, card, lift, *, by_touch):
    box = card.bounding_box()
    x, y = box["x"] + EDGE["x"], box["y"] + EDGE["y"]
    if not by_touch:
        page.mouse.move(x, y), page.mouse.down()
        page.mouse.move(x + 20, y - lift, steps=3), page.mouse.up()
        return
    finger = page.context.new_cdp_session(page)
    for kind, points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x + 20, "y": y - lift / 2}]),
        ("touchMove", [{"x": x + 20, "y": y - lift}]),
        ("touchEnd", []),
    ]:
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_one_tap_plays_and_the_second_half_of_a_double_tap_does_nothing(visit):
    people = seated(gesture="one")
    table, _ = table_where(people, my_turn, first=0)
    page = stop_clock(sit_at(visit, people[0], table, device=PHONE, **CALM))
    page.locator("#hand .card").nth(2).tap(position=EDGE)
    expect(page.locator("[data-waiting] #hand .card")).to_have_count(12)
    page.locator("#hand .card").nth(2).tap(position=EDGE)
    assert page.locator(".picked").count() == 0
    assert len(sent_within(page, 1000)) == 1
    assert page.evaluate("visualViewport.scale") == 1


def test_a_mouse_can_be_made_to_click_twice_and_a_key_still_plays_at_once(visit):
    people = seated(gesture="two")
    table, state = table_where(people, my_turn, first=0)
    page = stop_clock(sit_at(visit, people[0], table, **CALM))
    first, second = state.legal_moves()[:2]
    held(page, first.card).click(position=EDGE)
    expect(held(page, first.card)).to_have_attribute("aria-pressed", "true")
    held(page, second.card).press("Enter")
    assert sent_within(page, 0) == [str(second)]


@pytest.mark.parametrize("by_touch", [True, False])
def test_a_drag_to_the_table_plays_and_neither_taps_nor_a_short_drag_do(visit, by_touch):
    people = seated(gesture="drag")
    table, state = table_where(people, my_turn, first=0)
    device = {"device": PHONE} if by_touch else {}
    page = stop_clock(sit_at(visit, people[0], table, **device, **CALM))
    move = state.legal_moves()[0]
    card = held(page, move.card)
    for _ in range(2):
        (card.tap if by_touch else card.click)(position=EDGE)
    expect(page.locator("#toast")).to_have_text("Drag the card to the table to play it.")
    drag(page, card, 20, by_touch=by_touch)
    assert (sent_within(page, 0), card.evaluate("card => card.style.translate")) == ([], "")
    drag(page, card, 180, by_touch=by_touch)
    expect(page.locator("#centre .card")).to_have_attribute("data-card", move.card)
    assert (sent_within(page, 1000), page.locator(".picked").count()) == ([str(move)], 0)


def test_a_card_chosen_while_waiting_can_be_unchosen_and_is_played_in_its_turn(site, visit):
    people = seated()
    table, _ = table_where(people, lambda now: len(my_next(now)) > 1)
    slip, meant = my_next(now_at(table))[:2]
    page = stop_clock(sit_at(visit, people[0], table, device=PHONE, **CALM))
    for chosen, status in [(1, "Your next card"), (0, "Waiting for")]:
        held(page, slip.card).tap(position=EDGE)
        expect(page.locator(".chosen")).to_have_count(chosen)
        expect(page.locator("#status p:visible")).to_contain_text(status)
        page.clock.run_for(500)
    held(page, meant.card).press("Enter")
    expect(page.locator("#announcer")).to_contain_text("is chosen for your turn.")
    assert sent_within(page, 2000) == []
    post_move(site, table, people)
    until_current(page, table)
    assert sent_within(page, 1000) == [str(meant)]
    expect(page.locator("#centre .bottom")).to_have_attribute("data-card", meant.card)


def test_a_chosen_card_that_is_not_legal_goes_back(site, visit):
    people = seated()
    table, state = table_where(people, lambda now: 1 < len(my_next(now)) < 6)
    barred = min(set(state.hands[0]) - {move.card for move in my_next(now_at(table))})
    page = stop_clock(sit_at(visit, people[0], table, **CALM))
    held(page, barred).click(position=EDGE)
    post_move(site, table, people)
    expect(page.locator("#toast")).to_have_text("The card that you chose cannot be played now.")
    assert (sent_within(page, 4000), page.locator(".picked").count()) == ([], 0)


def test_of_two_tabs_with_a_card_chosen_only_one_plays(site, visit):
    people = seated()
    table, _ = table_where(people, lambda now: len(my_next(now)) > 1)
    moves = my_next(now_at(table))[:2]
    tabs = [stop_clock(sit_at(visit, people[0], table, **CALM)) for _ in moves]
    for tab, move in zip(tabs, moves, strict=True):
        held(tab, move.card).click(position=EDGE)
    post_move(site, table, people)
    until_current(tabs[0], table)
    assert sent_within(tabs[0], 1000) == [str(moves[0])]
    expect(held(tabs[1], moves[0].card)).to_have_count(0)
    assert (sent_within(tabs[1], 4000), tabs[1].locator(".picked").count()) == ([], 0)


def test_a_card_raised_before_trump_is_named_is_not_played_after(site, visit):
    people = seated(only_card="on")
    table = start_table(people, first=0)
    page = stop_clock(sit_at(visit, people[0], table, device=PHONE, **CALM))
    page.locator("#hand .card").first.tap(position=EDGE)
    assert (sent_within(page, 4000), page.locator(".picked").count()) == ([], 1)
    post_move(site, table, people)
    until_current(page, table)
    assert (sent_within(page, 4000), page.locator(".picked").count()) == ([], 0)


def test_the_only_card_is_played_after_a_pause_that_varies_and_only_if_asked_for(site, visit):
    pauses = {}
    for setting, chance in [("on", 0.01), ("on", 0.99), ("off", 0.01)]:
        people = seated(only_card=setting)
        table, _ = table_where(people, lambda now: len(my_next(now)) == 1)
        page = stop_clock(sit_at(visit, people[0], table, **CALM))
        page.evaluate("chance => { Math.random = () => chance; }", chance)
        post_move(site, table, people)
        until_current(page, table)
        times = range(500, 5000, 500)
        pauses[setting, chance] = next((time for time in times if sent_within(page, 500)), None)
    assert 500 < pauses["on", 0.01] < pauses["on", 0.99] - 1500
    assert pauses["off", 0.01] is None


def test_cards_are_not_played_for_ever_for_somebody_who_has_gone(site, visit):
    people = seated(only_card="on")
    table, _ = table_where(people, lambda now: len(my_next(now)) == 1)
    page = stop_clock(sit_at(visit, people[0], table, service_workers="block", **CALM))
    # A long run of forced cards is rare in a deal, so one such turn is shown again and again.
    page.route("**/move/", lambda route: route.fulfill(status=204, headers={"Hokm-Site": "1"}))
    post_move(site, table, people)
    until_current(page, table)
    for _ in range(6):
        page.clock.run_for(4000)
        page.evaluate(SHOW_AGAIN, static("js/table/frames.js"))
    assert len(sent_within(page, 4000)) == 4
    page.keyboard.press("Shift")
    page.evaluate(SHOW_AGAIN, static("js/table/frames.js"))
    assert len(sent_within(page, 4000)) == 5


def capture_narrowed_by(now):
    """A capture, and a card in it that another capture with the same held card also takes."""
    moves = now.state.legal_moves() if now.to_act == 0 else ()
    for move in moves:
        rivals = [other for other in moves if other.card == move.card and other != move]
        if len(rivals) == 1 and (shared := set(move.taken) & set(rivals[0].taken)):
            return move, min(shared), min(set(move.taken) - shared)
    return None


def test_in_pasur_tapping_marked_cards_narrows_the_captures_to_one_and_makes_it(visit):
    people = seated(gesture="one")[:2]
    table, _ = table_where(people, capture_narrowed_by, "pasur", 2, first=None)
    move, shared, telling = capture_narrowed_by(now_at(table))
    page = stop_clock(sit_at(visit, people[0], table, device=PHONE, **CALM))
    held(page, move.card).tap()
    page.tap(f'#centre [data-card="{shared}"]')
    expect(page.locator(f'#centre [data-card="{shared}"]')).to_have_class(re.compile("chosen"))
    assert sent_within(page, 500) == []
    page.tap(f'#centre [data-card="{telling}"]')
    expect(held(page, move.card)).to_have_count(0)
    assert now_at(table).state.turns[-1].taken == move.taken
