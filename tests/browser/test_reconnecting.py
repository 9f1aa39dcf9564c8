"""A game that survives life, through connections that are really dropped."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Table
from tests.support.cable import Cable
from tests.support.playing import (
    EDGE,
    STILL,
    advance,
    click_a_move,
    family,
    post_move,
    sit_at,
    still_bots,  # noqa: F401
    until_current,
)
from tests.support.tables import now_at, open_table, start_table

FIRST_LOAD_BYTES = 150_000


@pytest.fixture(scope="module")
def site_environment():
    return STILL


@pytest.fixture
def people(site):
    return family()[:2]


@pytest.fixture
def cable(site):
    yield (cable := Cable(site))
    cable.close()


def at_stage(people, stage, to_act=0):
    table = start_table(people, players=2, first=to_act)
    advance(table, lambda now: now.stage == stage)
    return table


@pytest.mark.parametrize("stage", ["trump", "discard", "draw", "play"])
def test_after_a_reconnection_in_any_stage_the_next_tap_is_saved(visit, cable, people, stage):
    table = at_stage(people, stage)
    page, made = sit_at(visit, people[0], table, url=cable.url), now_at(table).move_count
    cable.cut()
    expect(page.locator("#offline")).to_be_visible()
    cable.mend()
    expect(page.locator("#offline")).to_be_hidden()
    click_a_move(page)
    assert now_at(table).move_count == made + 1


def test_the_table_is_current_on_return_and_the_others_stop_waiting(site, visit, cable, people):
    table = at_stage(people, "play", to_act=1)
    page, other = sit_at(visit, people[0], table, url=cable.url), sit_at(visit, people[1], table)
    cable.cut()
    expect(other.locator("#top")).to_contain_text("Away")
    card = post_move(site, table, people).split()[1]
    cable.mend()
    expect(page.locator("#centre > .card")).to_have_attribute("data-card", card)
    expect(other.locator("#top")).not_to_contain_text("Away")


def test_a_lobby_comes_back_too(site, visit, cable, people):
    table = open_table(people)
    page = sit_at(visit, people[1], table, url=cable.url)
    cable.cut()
    site.client(people[0]).post(f"/t/{table.code}/start/")
    cable.mend()
    expect(page.locator("#table")).to_have_attribute("data-stage", "trump")


def test_a_move_tapped_during_the_gap_is_made_once_when_the_network_returns(visit, cable, people):
    table = at_stage(people, "discard")
    page = sit_at(visit, people[0], table, url=cable.url)
    cable.cut()
    page.locator("[data-move]").first.click(position=EDGE)
    expect(page.locator("#toast")).to_contain_text("will be sent")
    cable.mend()
    expect(page.locator("#hand .card")).to_have_count(4)
    assert len(now_at(table).state.discards) == 1


def test_a_move_whose_answer_was_lost_is_not_made_again(visit, cable, people):
    table = at_stage(people, "discard")
    page = sit_at(visit, people[0], table, url=cable.url)
    cable.drops_answers = True
    page.locator("[data-move]").first.click(position=EDGE)
    while not now_at(table).state.discards:
        page.wait_for_timeout(20)
    cable.cut()
    expect(page.locator("#offline")).to_be_visible()
    cable.mend()
    expect(page.locator("#hand .card")).to_have_count(4)
    expect(page.locator("#offline, .sending").locator("visible=true")).to_have_count(0)
    assert "not made" not in page.inner_text("#toast")
    assert len(now_at(table).state.discards) == 1


def test_a_move_that_was_overtaken_during_the_gap_is_visibly_refused(site, visit, cable, people):
    table = at_stage(people, "discard")
    page = sit_at(visit, people[0], table, url=cable.url)
    cable.cut()
    page.locator("[data-move]").last.click(position=EDGE)
    expect(page.locator("#toast")).to_contain_text("will be sent")
    post_move(site, table, people)
    cable.mend()
    expect(page.locator("#toast")).to_contain_text("that move was not made")
    assert len(now_at(table).state.discards) == 1


def test_the_browser_notices_a_socket_that_died_in_silence(site, visit, cable, people):
    table = at_stage(people, "trump", to_act=1)
    page = visit(people[0], url=cable.url)
    page.clock.install()
    with page.expect_websocket() as opened:
        page.goto(table.get_absolute_url())
    post_move(site, table, people)
    until_current(page, table)
    cable.silence()
    post_move(site, table, people)
    with page.expect_websocket() as reopened:
        page.clock.run_for(15_000)
    assert reopened.value is not opened.value
    until_current(page, table)


def test_a_phone_that_is_unlocked_is_current_without_a_reload(site, visit, cable, people):
    table = at_stage(people, "trump", to_act=1)
    page = sit_at(visit, people[0], table, url=cable.url)
    cable.silence()
    post_move(site, table, people)
    page.evaluate("window.isSamePage = document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#trump")).to_be_visible()
    assert page.evaluate("window.isSamePage")


def test_the_table_comes_back_by_itself_after_the_server_is_killed(site, visit, people):
    table = at_stage(people, "play")
    page = sit_at(visit, people[0], table)
    site.kill()
    expect(page.locator("#offline")).to_be_visible()
    site.start()
    expect(page.locator("#offline")).to_be_hidden()
    click_a_move(page)
    assert len(now_at(table).state.trick) == 1


def test_a_countdown_shows_and_one_tap_takes_the_seat_back_from_the_bot(visit, people):
    table = start_table(people, players=2, first=0, turn_seconds=600)
    page = sit_at(visit, people[0], table, language="fa")
    expect(page.locator("#timer")).to_contain_text("۵۹")
    Table.objects.filter(pk=table.pk).update(due_at=timezone.now(), deadline=timezone.now())
    page.click("text=خودم بازی می‌کنم")
    expect(page.locator("#trump-picker")).to_be_visible()


def test_the_first_load_of_a_table_is_small(visit, cable, people):
    page = sit_at(visit, people[0], at_stage(people, "play"), url=cable.url, language="fa")
    page.wait_for_load_state("networkidle")
    assert 20_000 < cable.bytes_down < FIRST_LOAD_BYTES
