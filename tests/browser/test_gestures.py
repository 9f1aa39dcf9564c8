"""What a tap does, and what a push leaves alone."""

import re

import pytest
from playwright.sync_api import expect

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

PICKED = re.compile(r"\bpicked\b")


@pytest.fixture(scope="module")
def site_environment():
    return STILL


@pytest.fixture
def people(site):
    return family()


def my_lead(people, **settings):
    table = start_table(people, first=0, **settings)
    advance(table, lambda now: now.stage == "play")
    return table


def test_a_thumb_raises_a_card_and_only_a_second_tap_plays_it(visit, people):
    table = my_lead(people)
    page = sit_at(visit, people[0], table, device=PHONE)
    slip, meant = page.locator("#hand .card").nth(0), page.locator("#hand .card").nth(3)
    card = meant.get_attribute("data-card")
    slip.tap(position=EDGE)
    meant.tap(position=EDGE)
    expect(page.locator(".picked")).to_have_attribute("data-card", card)
    assert now_at(table).state.trick == ()
    meant.tap(position=EDGE)
    expect(page.locator("#centre .card")).to_have_attribute("data-card", card)


def test_a_double_click_plays_one_card_even_when_the_same_player_leads_next(visit, people):
    for secret in range(99):
        table = start_table(people, first=1, secret=secret)
        state = advance(table, lambda now: len(now.state.trick) == 3).state
        winners = [move for move in state.legal_moves() if state.apply(0, move).to_act == 0]
        if winners:
            break
        seating.leave_everything(people[0].pk)
    page = sit_at(visit, people[0], table, reduced_motion="reduce")
    box = page.locator(f'[data-move="{winners[0]}"]').bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down(), page.mouse.up()
    expect(page.locator("#hand [data-move]")).to_have_count(12)
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    assert page.locator(".sending").count() == 0
    assert len(now_at(table).state.hands[0]) == 12


def test_a_card_answers_before_the_server_and_comes_back_with_the_reason(visit, people):
    page = sit_at(visit, people[0], my_lead(people))
    held = []
    page.route("**/move/", lambda route: held.append(route))
    card = page.locator("#hand .card").first
    home = card.bounding_box()
    card.click(position=EDGE)
    expect(card).to_have_class(re.compile("sending"))
    page.wait_for_function(
        "y => document.querySelector('.sending').getBoundingClientRect().y < y - 50", arg=home["y"]
    )
    held[0].continue_(
        post_data="move=play+XX&version=" + page.get_attribute("#table", "data-version")
    )
    expect(page.locator("#toast")).to_have_text("That is not a move at this table.")
    expect(card).not_to_have_class(re.compile("sending"))
    assert card.evaluate("card => card.style.translate") == ""


def test_a_card_that_may_not_be_played_says_why(visit, people):
    table = start_table(people, first=3)
    advance(table, lambda now: now.to_act == 0)
    page = sit_at(visit, people[0], table)
    page.locator('#hand [aria-disabled="true"]').first.click(position=EDGE, force=True)
    expect(page.locator("#toast")).to_have_text("You must follow suit.")


def test_focus_selection_and_half_typed_chat_outlast_pushes(site, visit, people):
    table = start_table(people, first=1)
    advance(table, lambda now: now.stage == "play")
    phone = sit_at(visit, people[0], table, device=PHONE)
    desktop = sit_at(visit, people[0], table)
    card = phone.locator("#hand .card").nth(4)
    card.tap(position=EDGE)
    card.focus()
    desktop.fill("#say input", "سلام م")
    for _ in range(2):
        post_move(site, table, people)
    for page in (phone, desktop):
        until_current(page, table)
    expect(card).to_be_focused()
    expect(card).to_have_class(PICKED)
    expect(desktop.locator("#say input")).to_be_focused()
    expect(desktop.locator("#say input")).to_have_value("سلام م")
    phone.close()
    post_move(site, table, people)
    expect(desktop).to_have_title(re.compile("^● Your turn"))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_full_trick_rests_with_its_winner_marked_through_a_burst(site, visit, people, motion):
    table = my_lead(people, spectators=True)
    page = sit_at(visit, family()[0], table, reduced_motion=motion)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    for _ in range(6):
        post_move(site, table, people)
    until_current(page, table)
    [trick] = now_at(table).state.past_tricks
    resting = page.locator("#stage [data-card]")
    assert resting.evaluate_all("all => all.map(card => card.dataset.card)") == list(trick.cards)
    expect(page.locator("#stage .best")).to_have_attribute("data-card", trick.cards[trick.winner])
    expect(page.locator("#centre .card").first).to_be_hidden()
    if motion == "reduce":
        assert page.evaluate("document.getAnimations().length") == 0
    page.clock.resume()
    expect(page.locator("#centre .card:visible")).to_have_count(2)
    page.click("#show-last")
    expect(page.locator("#last .card:visible")).to_have_count(4)


def test_everybody_watches_the_draw_for_the_first_hakem(visit, people):
    table = start_table(people, first=1)
    hand = now_at(table).hand
    page = visit(people[0], table.get_absolute_url())
    expect(page.locator(".first-draw .best")).to_have_attribute(
        "data-card", hand.proof.first_draw(hand.rules).cards[-1]
    )
    expect(page.locator(".first-draw .caption:visible")).to_have_text("Hakem: بابک")


def pasur_with_a_choice(people):
    def choice(now):
        cards = [move.card for move in now.state.legal_moves()] if now.to_act == 0 else []
        return next((card for card in cards if cards.count(card) > 1), None)

    for secret in range(15):
        table = start_table(people[:2], "pasur", 2, secret=secret)
        now = advance(table, lambda now: now.state.result or choice(now))
        if card := choice(now):
            return table, [move for move in now.state.legal_moves() if move.card == card]
    raise AssertionError("No deal offered a choice.")


def test_in_pasur_a_card_marks_what_it_can_take_and_the_player_chooses_or_backs_out(visit, people):
    table, choices = pasur_with_a_choice(people)
    page = sit_at(visit, people[0], table, device=PHONE)
    watching = sit_at(visit, people[1], table, reduced_motion="reduce")
    card = page.locator(f'#hand [data-card="{choices[0].card}"]')
    card.tap()
    marked = page.locator(".takeable").evaluate_all("all => all.map(card => card.dataset.card)")
    assert set(marked) == {card for choice in choices for card in choice.taken}
    expect(page.locator("#choices [data-for]:visible")).to_have_count(len(choices))
    page.get_by_role("button", name="Cancel").tap()
    expect(page.locator(".takeable, .picked, #choices button:visible")).to_have_count(0)

    card.tap()
    page.tap(f'[data-move="{choices[-1]}"]')
    tray = watching.locator("#stage .tray .card")
    expect(tray).to_have_count(1 + len(choices[-1].taken))
    expect(watching.locator("#news")).to_contain_text("Ava took")
    assert now_at(table).state.turns[-1].taken == choices[-1].taken


def test_a_hint_raises_its_card_and_the_others_see_that_one_was_taken(visit, people):
    table = my_lead(people, hints=True)
    mine, theirs = (sit_at(visit, user, table) for user in people[:2])
    mine.click("#hint")
    expect(mine.locator("#hand .picked")).to_have_count(1)
    expect(theirs.locator("#left .hints")).to_contain_text("Hints taken by Ava: 1")


def test_chat_reaches_the_others_unless_they_have_muted_it(visit, people):
    table = my_lead(people)
    ava, babak = sit_at(visit, people[0], table), sit_at(visit, people[1], table, device=PHONE)
    ava.fill("#say input", "<b>salaam</b>")
    ava.press("#say input", "Enter")
    expect(babak.locator("#bubble")).to_contain_text("<b>salaam</b>")
    expect(ava.locator("#say input")).to_have_value("")
    babak.tap("[data-opens=chat]")
    babak.get_by_label("Mute").check()
    ava.click("text=Well played!")
    expect(babak.locator(".said")).to_have_count(2)
    expect(babak.locator(".said:visible")).to_have_count(0)
    ava.click("#sheet-rules > summary")
    ava.get_by_label("Allow chat").click()
    expect(babak.locator("#chat-off")).to_be_visible()


def test_a_button_that_replaces_another_does_only_its_own_job(site, visit, people):
    table = start_table(people[:2], players=2, first=0)
    advance(table, lambda now: now.stage == "draw")
    page = sit_at(visit, people[0], table)
    site.client(people[0]).post(f"/t/{table.code}/bot/", data={"seat": 0})
    page.click("text=Take my seat back")
    keep, posted = page.wait_for_selector("text=Keep it"), []
    page.on(
        "request", lambda sent: sent.method == "POST" and posted.append(sent.url.split("/")[-2])
    )
    keep.click()
    expect(page.locator("#hand .card")).to_have_count(3)
    assert posted == ["move"]
