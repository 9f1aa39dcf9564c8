"""One person with ten minutes: a hint, a lesson, a puzzle, the daily deal and a replay."""

import re

import pytest
from playwright.sync_api import expect

from games.bots.coach import puzzles
from tests.practice.days import play, quick_day
from tests.support.browsers import PHONE, serious_violations
from tests.support.depth import thorough
from tests.support.playing import EDGE, advance, family, play_to_the_end, sit_at
from tests.support.site import SEARCHING_BOTS, eventually
from tests.support.tables import new_user, now_at, start_table

QUICK = {"reduced_motion": "reduce"}


@pytest.fixture(scope="module")
def site_environment():
    return SEARCHING_BOTS


def my_lead(people):
    table = start_table(people, first=0, hints=True)
    advance(table, lambda now: now.stage == "play")
    return table


def take_the_advice(page):
    version = page.get_attribute("#table", "data-version")
    page.click("#play-advice")
    expect(page.locator("#table")).not_to_have_attribute("data-version", version)


def test_one_key_asks_for_a_hint_and_one_plays_it(visit):
    table = my_lead(people := family())
    page = sit_at(visit, people[0], table)
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    page.keyboard.press("h")
    expect(page.locator("#advice b + p")).to_contain_text(".")
    card = page.get_attribute("#hand .picked", "data-card")
    assert serious_violations(page) == []
    page.keyboard.press("Enter")
    expect(page.locator(f"#centre [data-card='{card}']")).to_be_visible()
    expect(page.locator("#advice b")).to_have_count(0)


def test_a_double_tap_on_hint_plays_nothing_and_another_card_closes_the_advice(visit):
    table = my_lead(people := family())
    page, before = sit_at(visit, people[0], table, device=PHONE), now_at(table).move_count
    asked = []
    page.on("request", lambda request: asked.append(request.url.split("/")[-2]))
    page.click("#hint")
    # The answer comes between the two halves of the tap, so the second may land on any of these.
    for button in ("#play-advice", "#dismiss-advice", "#hint"):
        page.dispatch_event(button, "click", {"detail": 2})
    page.dispatch_event("#hint", "click")
    expect(page.locator("#play-advice")).to_be_visible()
    page.locator("#hand .card:not(.picked)").first.tap(position=EDGE)
    expect(page.locator("#advice")).to_be_empty()
    assert asked.count("hint") == 1
    assert now_at(table).move_count == before


@pytest.mark.parametrize(("game", "language"), [("hokm", "fa"), thorough("shelem", "en")])
def test_a_newcomer_gives_a_name_and_is_taught_a_whole_hand(visit, game, language):
    page = visit(None, f"/lessons/{game}/", device=PHONE, language=language, **QUICK)
    page.fill("main input[name=display_name]", "Nima")
    page.keyboard.press("Enter")
    page.dblclick("form:has([name=request_key]) .primary")
    expect(page.locator("#advice .taught")).not_to_be_empty()
    page.reload()
    play_to_the_end(page, take_the_advice)
    expect(page.locator("#banner")).to_have_attribute("data-mood", "won")


def test_a_puzzle_takes_a_wrong_move_and_then_the_right_one(visit):
    key, line = next(
        found for found in puzzles.shipped("hokm").items() if found[1]["answer"].startswith("play")
    )
    page = visit(new_user("Ava"), f"/puzzles/hokm/{key}/", **QUICK)
    right = f"[data-move='{line['answer']}']"
    page.locator(f"#hand [data-move]:not({right})").first.click(position=EDGE)
    expect(page.locator("#advice")).to_contain_text("There is a better move.")
    page.click(right, position=EDGE)
    expect(page.locator("#advice .right")).to_be_visible()
    assert serious_violations(page) == []
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(rf"/puzzles/hokm/(?!{key})\w+/$"))
    page.go_back()
    expect(page.locator("#hand .card").first).to_be_visible()


def test_the_daily_deal_from_the_home_page_to_the_line_to_send(visit):
    day, user = quick_day(), new_user("Ava")
    page = visit(user, "/", **QUICK)
    page.click(f"a[href='{day.get_absolute_url()}']")
    page.dblclick("form[action='play/'] button")
    expect(page.locator("#table")).to_have_attribute("data-my-turn", "")
    expect(page.locator("#hint")).to_have_count(0)
    page.go_back()
    page.reload()
    # The first two deals are played behind the page's back, to save time.
    play(day, user, until=lambda now: now.hand.number == 3, run=lambda: page.wait_for_timeout(5))
    page.get_by_role("button", name="Continue").click()
    play_to_the_end(page)
    page.wait_for_url(f"**{day.get_absolute_url()}")
    expect(page.locator("#line")).to_have_value(re.compile(day.get_absolute_url()))
    assert serious_violations(page) == [] and day.attempts.count() == 1
    page.locator("#result a[href='expert/1/']").click()
    expect(page.locator("#player")).to_contain_text("The expert bot")


def test_a_tap_on_the_chart_goes_to_that_move_and_one_can_try_again_from_it(visit):
    table = start_table(people := family())
    advance(table, lambda now: now.state.result)
    page = visit(people[0], f"/t/{table.code}/hands/1/", **QUICK)
    page.locator("#chances-chart").scroll_into_view_if_needed()
    page.click("#chart svg", timeout=120_000)
    moves = int(eventually(lambda: page.url.partition("#move-")[2]))
    assert abs(moves - now_at(table).table.hands.get(number=1).move_count / 2) <= 1
    expect(page.locator("#again [name=moves]")).to_have_value(str(moves))
    page.click("#again button")
    expect(page.locator("#corner")).to_contain_text("Practice")
