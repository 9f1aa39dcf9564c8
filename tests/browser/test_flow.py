"""Claiming, the tap for the next hand, resigning, the call's link and quick play, in a browser."""

from playwright.sync_api import expect

from games import snapshots
from games.models import Hand, Table
from games.services import dealing, moves, resigning, tables
from tests.browser.test_every_page import (  # noqa: F401
    _walk,
    arrive,
    at,
    people,
    site_environment,
    walk,
)
from tests.hokm.test_claims import strong_deal
from tests.support.browsers import PHONE
from tests.support.playing import advance, family, post_move, sit_at, still_bots  # noqa: F401
from tests.support.tables import now_at, open_table, start_table

LINK = "https://a-rather-long-name.calls.example/room?key=1"
TIME_ON_THE_TABLE = """() => new Promise(resolve => {
    let since = null;
    new MutationObserver(() => {
        if (document.querySelectorAll("#stage .card").length === 4) since ??= performance.now();
        else if (since) resolve(performance.now() - since);
    }).observe(document.querySelector("#stage"), { childList: true, subtree: true });
})"""


def about_to_claim(seated, **options):
    table = start_table(seated, options={"claims": True, **options}, first=0, hints=True)
    Hand.objects.filter(table=table).update(deck=list(strong_deal()[1]))
    snapshots.forget_all()
    advance(table, lambda now: now.move_count == 5)
    return table


def accept_questions(page):
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def test_a_claim_shows_its_cards_to_all_and_taps_bring_the_next_hand(site, visit):
    seated = family()[:2]
    table = about_to_claim(seated)
    ava, babak = (sit_at(visit, user, table, device=PHONE) for user in seated)
    expect(babak.locator("#claim")).to_have_count(0)
    ava.tap("#hint")
    expect(ava.locator("#claim.hinted")).to_be_visible()
    ava.tap("#claim")
    expect(babak.locator(".claimed .card:visible")).to_have_count(12)
    ava.dblclick('[hx-post="ready/"]')
    expect(ava.locator("#unready")).to_contain_text("بابک")
    babak.tap('[hx-post="ready/"]')
    expect(ava.locator("#table")).to_have_attribute("data-hand", "2")
    assert all(now_at(table).hand.seeds[:2])


def test_a_full_trick_is_seen_at_the_quick_pace_and_longer_once_the_host_calms_it(site, visit):
    seated = family()
    table = start_table(seated, pace="quick")
    advance(table, lambda now: now.move_count == 4)
    page, seen = sit_at(visit, seated[0], table), []
    for cards_to_go in (1, 4):
        page.evaluate(f"() => {{ window.seen = ({TIME_ON_THE_TABLE})() }}")
        for _ in range(cards_to_go):
            post_move(site, table, seated)
        seen.append(page.evaluate("window.seen"))
        page.evaluate("document.querySelector('#sheet-rules').open = true")
        page.select_option("[name=pace]", "calm")
        expect(page.locator("#table")).to_have_attribute("data-pace", "calm")
    assert seen[0] > 800 and seen[1] > 1800


def test_partners_turn_a_resignation_down_then_agree_and_everybody_plays_again(site, visit):
    seated = family()
    table = start_table(seated)
    advance(table, lambda now: now.move_count == 6)
    ava, cyrus = (accept_questions(sit_at(visit, seated[at], table, device=PHONE)) for at in (0, 2))
    for answer in ("#play-on", "#agree"):
        ava.tap("[data-opens=menu]")
        ava.wait_for_selector("#resign", state="attached")
        ava.evaluate("document.querySelector('#sheet-seats').open = true")
        ava.tap("#resign")
        expect(ava.locator("#resignation")).to_contain_text("Cyrus")
        expect(ava.locator("#menu")).to_be_hidden()
        cyrus.tap(answer)
        expect(ava.locator("#resignation")).to_have_count(0)
    expect(ava.locator("#banner")).to_contain_text("You resigned.")
    ava.tap('[hx-post="rematch/"]:not([name])')
    expect(cyrus.locator("#table")).to_have_attribute("data-stage", "lobby")


def test_a_link_that_is_being_pasted_outlasts_a_push_and_then_reaches_everybody(site, visit):
    seated = family()[:2]
    table = open_table(seated)
    host = sit_at(visit, seated[0], table, device=PHONE)
    host.tap("#terms .call-form summary")
    host.fill("#terms [name=link]", f"Join us: {LINK}")
    guest = sit_at(visit, seated[1], table, device=PHONE)
    host.tap("#terms .call-form form button")
    expect(guest.locator("#starting .call-link")).to_have_attribute("href", LINK)
    host.tap("#terms .call-form:not([open]) summary")
    host.tap("#terms .call-form > button")
    expect(guest.locator("#starting .call-link")).to_have_count(0)


def test_quick_play_shows_what_was_chosen_and_is_one_tap_the_next_time(site, visit):
    ava = family()[0]
    page = visit(ava, "/", device=PHONE)
    page.tap("#quick-play summary")
    page.tap("[name=bot_level][value=casual]")
    page.select_option("[name=hokm-match_target_points]", "3")
    for _ in range(2):
        expect(page.locator("#quick-play summary")).to_contain_text("Casual")
        expect(page.locator("[name=game][value=hokm]")).to_contain_text("to 3")
        page.tap("[name=game][value=hokm]")
        page.wait_for_selector("#table")
        page = visit(ava, "/", device=PHONE)
    chosen = Table.objects.filter(host=ava).values_list("bot_level", "options__match_target_points")
    assert list(chosen) == [("casual", 3)] * 2


def test_these_controls_fit_every_screen(walk, people):  # noqa: F811
    lobby = open_table(people[:2], partners_by_ace=True)
    tables.set_call_link(lobby.code, people[0].pk, LINK)
    walk("call", people[0], at(lobby), shows=".call-link")
    table = about_to_claim(people)
    arrive(table, *people)
    resigning.agree(table.code, people[0].pk)
    walk("claim", people[0], at(table), shows="#claim")
    walk("asked", people[2], at(table), shows="#agree")
    moves.move_as_person(table.code, people[0].pk, now_at(table).table.version, "claim")
    dealing.ask_for_next_hand(table.code, people[1].pk)
    walk("claimed", people[1], at(table), shows="#unready")
    resigning.agree(table.code, people[2].pk)
    walk("resigned", people[0], at(table), shows="[data-resigned]")
    assert walk.faults == {}
