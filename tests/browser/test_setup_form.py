"""The host's form shows the fields of the game that is chosen, and says in sight what is wrong."""

import pytest
from playwright.sync_api import expect

from games.models import Table
from games.services import seating
from tests.support.browsers import PHONE
from tests.support.playing import family
from tests.support.tables import now_at, open_table

SMALL = PHONE | {"viewport": {"width": 320, "height": 568}}
LOW = PHONE | {"viewport": {"width": 780, "height": 280}}


@pytest.fixture
def people(site):
    return family()


def choose(page, name, value):
    page.click(f"[name={name}][value='{value}']")


def submit(page):
    with page.expect_navigation():
        page.click("main button.primary")


def games_shown(page):
    """The game that is chosen, and the game whose fields are there."""
    fields = "pasur" if page.locator("[name=sur_points]").count() else "hokm"
    return page.input_value("[name=game]:checked"), fields


def test_changing_the_game_keeps_the_players_the_partners_and_the_bots(visit, people):
    table = open_table(people[:1])
    seating.sit(table.code, people[1].pk, 2)
    seating.put_bot(table.code, people[0].pk, 1)
    page = visit(people[0], f"/t/{table.code}/setup/", device=PHONE)
    choose(page, "game", "pasur")
    submit(page)
    expect(page.locator(".heading")).to_have_text("Pasur for 4")
    now = now_at(table)
    assert (now.people, now.empty_seats) == ({0: people[0].pk, 2: people[1].pk}, [3])


def test_the_fields_follow_the_game_with_no_network_and_keep_what_was_entered(visit, people):
    page = visit(people[0], "/tables/new/", device=PHONE)
    page.context.set_offline(True)
    page.fill("[name=match_target_points]", "11")
    page.click("summary")
    page.check("[name=baam][type=checkbox]")
    choose(page, "players", 3)
    expect(page.locator("[name=baam]")).to_have_count(0)
    expect(page.locator("#players-3")).to_be_focused()
    choose(page, "game", "pasur")
    assert games_shown(page) == ("pasur", "pasur")
    expect(page.locator("#players-3")).to_be_checked()
    expect(page.locator("[name=surs_cancel]")).to_have_count(0)
    expect(page.locator("[name=match_target_points]")).to_have_value("62")
    choose(page, "players", 4)
    choose(page, "game", "hokm")
    expect(page.locator("[name=match_target_points]")).to_have_value("11")
    expect(page.locator("[name=baam][type=checkbox]")).to_be_checked()


def test_back_never_shows_one_game_over_the_others_fields(visit, people):
    page = visit(people[0], "/tables/new/", device=PHONE)
    choose(page, "game", "pasur")
    page.goto("/rules/")
    page.go_back()
    chosen, fields = games_shown(page)
    assert chosen == fields
    submit(page)
    assert Table.objects.get(host=people[0]).game == chosen


def test_with_kot_off_its_rules_are_put_away(visit, people):
    page = visit(people[0], "/tables/new/?baam=on", device=PHONE)
    page.fill("[name=normal_points]", "3")
    page.uncheck("[name=kot_enabled][type=checkbox]")
    expect(page.locator("[name=kot_points]")).to_be_hidden()
    submit(page)
    options = Table.objects.get(host=people[0]).options
    assert (options["normal_points"], options["kot_enabled"], options["baam"]) == (3, False, False)


@pytest.mark.parametrize("device", [SMALL, LOW], ids=["small", "low"])
def test_a_refused_form_opens_at_its_error(visit, people, device):
    page = visit(people[0], "/tables/new/?baam=on", device=device)
    page.fill("[name=kot_points]", "4")
    submit(page)
    expect(page.locator(".errors")).to_be_in_viewport(ratio=0.95)
    expect(page.locator("[name=hakem_kot_points]")).to_be_focused()

    page = visit(None, "/accounts/signup/", device=device)
    for field in page.locator("main input[required]:visible").all():
        field.fill("1" if field.get_attribute("type") == "password" else "nargess")
    submit(page)
    expect(page.locator(".errors").first).to_be_in_viewport(ratio=0.95)
