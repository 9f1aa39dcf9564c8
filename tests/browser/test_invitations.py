"""Coming late, changing browsers, and sending the result, as people do them."""

import base64

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.door import Kind
from games.services import joining
from tests.support.browsers import PHONE, serious_violations
from tests.support.layout import Walk
from tests.support.playing import STILL, advance, post_move, sit_at, still_bots  # noqa: F401
from tests.support.tables import new_user, now_at, open_table, start_table

LONG_NAMES = ("Mohammad-Hossein Khorramshahri", "سیده فاطمه‌زهرا میرمحمدصادقیان")
SHORT = {"match_target_points": 1, "hand_target_tricks": 2}
CAN_SHARE = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => { window.shared = [file.type, file.size]; }"""


@pytest.fixture(scope="module")
def site_environment():
    return STILL


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def arrive_as(visit, name, table):
    page = visit(None, table.get_absolute_url() + ")", device=PHONE)
    page.fill("[name=display_name]", name)
    press(page, "Join the table")
    page.wait_for_selector("#table", state="attached")
    page.evaluate("window.neverReloaded = true")
    return page


def test_a_latecomer_follows_the_score_and_is_let_in_without_a_reload(site, visit):
    people = [new_user("Ava"), new_user("Babak")]
    table = start_table(people, players=2, options={"hand_target_tricks": 2})
    advance(table, lambda now: now.stage == "play")
    host = sit_at(visit, people[0], table, device=PHONE)
    with site.client(people[1]) as babak:
        babak.post(f"/t/{table.code}/chat/", data={"text": "Salam"})
        late = arrive_as(visit, "Omid", table)
        while not now_at(table).state.result:
            post_move(site, table, people)
        expect(late.locator("#waiting dd")).to_have_text(list(map(str, now_at(table).table.score)))
        assert serious_violations(late) == []
        babak.post(f"/t/{table.code}/quit/")
    press(late, "Ask for a seat")
    expect(host.locator("#toast")).to_contain_text("asks for a seat")
    expect(host.locator("#menu")).to_be_hidden()
    host.click(".tools [data-opens=menu]")
    press(host, "In place of")
    expect(late.locator("#table")).to_have_attribute("data-seat", "1")
    expect(late.locator("#lines")).to_contain_text("Salam")
    expect(host.locator("#menu")).to_be_hidden()
    assert late.evaluate("window.neverReloaded")


def test_a_seat_moves_between_two_open_browsers_and_back(visit):
    mahsa = User.objects.create_guest("Mahsa")
    table = start_table([new_user("Ava"), mahsa])
    advance(table, lambda now: now.stage == "play")
    first, second = sit_at(visit, mahsa, table, device=PHONE), arrive_as(visit, "Mahsa", table)
    second.click("#places summary")
    press(second, "That is me")
    press(first, "Yes, move my place")
    expect(second.locator("#hand .card")).to_have_count(13)
    expect(first.locator("[data-card]")).to_have_count(0)
    press(first, "Take my place back")
    expect(first.locator("#hand .card")).to_have_count(13)
    expect(second.locator("[data-card]")).to_have_count(0)


def test_a_login_is_carried_from_the_table_to_another_browser(visit):
    mahsa = User.objects.create_guest("Mahsa")
    first = sit_at(visit, mahsa, start_table([mahsa]))
    first.get_by_text("Carry on in another browser").click()
    press(first, "Make my login link")
    second = visit(None, first.input_value("[readonly]") + "،", device=PHONE)
    with second.expect_request(lambda request: request.method == "POST") as sent:
        press(second, "Yes, log me in")
    expect(second.locator("#table")).to_have_attribute("data-seat", "0")
    assert "/in/" not in sent.value.all_headers()["referer"]


def test_the_result_is_a_picture_to_share_or_save(visit):
    ava = new_user("آوا")
    table = start_table([ava], options=SHORT)
    advance(table, lambda now: now.table.winner is not None)
    page = sit_at(visit, ava, table, device=PHONE)
    page.get_by_role("link", name="Share the result").click()
    with page.expect_download() as download:
        page.click("#save")
    picture = download.value.path().read_bytes()
    assert picture == base64.b64decode(page.get_attribute("#picture", "src").split(",")[1])
    assert picture.startswith(b"\xff\xd8") and len(picture) > 50_000
    expect(page.locator("#share")).to_be_hidden()
    page.add_init_script(CAN_SHARE)
    page.reload()
    press(page, "Send to the group")
    assert page.evaluate("window.shared") == ["image/jpeg", len(picture)]


def test_every_new_page_fits_every_screen(visit):
    host, lost, found, late = (User.objects.create_guest(name) for name in LONG_NAMES * 2)
    walk, match, lobby = Walk(visit), start_table([host, lost]), open_table([host, lost], players=2)
    for table, dialog in ((match, "menu"), (lobby, None)):
        path = table.get_absolute_url()
        walk("outside", late, path, lambda page: page.click("#places summary"), shows=".asks")
        joining.ask(table.code, late.pk, Kind.SEAT)
        joining.ask(table.code, found.pk, Kind.RECOVER, 1)
        walk("requests", host, path, shows=".knock", dialog=dialog)
    walk("login link", host, "/accounts/link/", lambda page: page.click("main .primary"))
    link = walk.pages["en"].input_value("[readonly]")
    walk("logging in by link", late, link, shows="[name=bring_guest]")
    finished = start_table([host, lost], options=SHORT)
    advance(finished, lambda now: now.table.winner is not None)
    walk("result", host, f"{finished.get_absolute_url()}result/", shows="#picture[src]")
    assert walk.faults == {}
