"""Whole matches, from the first page to the banner."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Table
from tests.support.browsers import PHONE
from tests.support.playing import EDGE, click_a_move, family, play_to_the_end, sit_at, until_current
from tests.support.tables import PASSWORD, new_user, now_at, start_table

SHORT = {"match_target_points": 1, "hand_target_tricks": 2}
STILL_PAGES = {"reduced_motion": "reduce"}


def sign_up(page, username):
    page.locator('a[href^="/accounts/signup/"]').first.click()
    page.fill("[name=username]", username)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password2]", "Enter")


def what_is_shown(page):
    return page.evaluate(
        """() => [
            ...["stage", "version", "seat"].map(name => table.dataset[name]),
            ...[...document.querySelectorAll("#hand .card, #centre .card, [data-move]")]
                .map(card => [card.dataset.card, card.dataset.move, card.firstChild.innerHTML]),
        ]"""
    )


def test_four_people_play_from_sign_up_to_the_banner_and_a_reload_changes_nothing(visit):
    host = visit(**STILL_PAGES)
    sign_up(host, "hosting")
    host.click("text=Host a table")
    host.fill("[name=match_target_points]", "1")
    host.click("text=House rules and variants")
    host.fill("[name=hand_target_tricks]", "2")
    host.click("text=Open the table")
    link = host.input_value("#room .link")
    table, pages = Table.objects.get(code=link.split("/")[-2]), [host]
    for seat in (1, 2, 3):
        pages.append(page := visit(None, link, language="fa" if seat == 1 else "en", **STILL_PAGES))
        sign_up(page, f"guest{seat}")
        page.click(f'#chair-{seat} [hx-post="sit/"]')
        expect(host.locator(f"#chair-{seat}")).to_contain_text(f"guest{seat}")

    reloaded = []
    while (now := now_at(table)).stage != "match_over" or "match_over" not in reloaded:
        if now.stage not in reloaded:
            reloaded.append(now.stage)
            for page in pages:
                until_current(page, table)
                shown = what_is_shown(page)
                page.reload()
                assert what_is_shown(page) == shown
        elif now.stage == "lobby":
            host.click("text=Start the match")
            expect(host.locator("#table")).to_have_attribute("data-stage", "trump")
        else:
            until_current(pages[now.to_act], table, now)
            click_a_move(pages[now.to_act])

    assert reloaded == ["lobby", "trump", "play", "match_over"]
    assert all(now.hand.seeds)
    for seat in (0, 2, 3):
        verdict = "You won the match!" if seat % 2 == now.table.winner else "You lost the match"
        expect(pages[seat].locator("#banner")).to_contain_text(verdict)

    pages[3].click("text=Rematch")
    expect(pages[3].locator("#starting")).to_contain_text("Waiting for the host to start.")
    expect(host.locator("#terms")).to_contain_text("Change the game")
    host.click("text=Start the match")
    for seat, page in enumerate(pages):
        expect(page.locator("#table")).to_have_attribute("data-stage", "trump")
        expect(page.locator("#table")).to_have_attribute("data-seat", str(seat))


def test_a_guest_types_a_name_and_is_playing_bots_with_a_deal_of_their_own_making(visit):
    page = visit(device=PHONE, language="fa")
    page.fill("[name=display_name]", "مينا")
    page.press("[name=display_name]", "Enter")
    page.tap("button[name=game][value=pasur]")
    expect(page.locator("#hand .card")).to_have_count(4)
    table = Table.objects.get(code=page.url.split("/")[-2])
    kept = page.evaluate(f"JSON.parse(localStorage['hokm.deal.{table.code}.1'])")
    hand = now_at(table).hand
    assert kept == {"commitment": hand.commitment, "seed": hand.seeds[0]}


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [("hokm", 2, SHORT | {"no_trump_calls": True}), ("hokm", 3, {"match_target_points": 1})],
)
def test_one_person_plays_a_match_of_hokm_against_bots(visit, game, players, options):
    user = new_user()
    page = sit_at(visit, user, start_table([user], game, players, options), **STILL_PAGES)
    play_to_the_end(page)
    expect(page.locator("#banner .verdict")).to_be_visible()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_one_person_plays_a_hand_of_pasur_against_bots(visit, players):
    user = new_user()
    table = start_table([user], "pasur", players)
    page = sit_at(visit, user, table, **({} if players == 4 else STILL_PAGES))
    for _ in range(48 // players):
        page.wait_for_selector("[data-my-turn]")
        click_a_move(page)
    expect(page.locator("#sheet-score tbody tr")).to_have_count(1)


def test_a_whole_match_by_keyboard_alone_is_told_to_a_screen_reader(visit):
    user = new_user("Ava")
    table = start_table([user], options=SHORT | {"match_target_points": 2}, first=0)
    page = sit_at(visit, user, table)
    page.evaluate(
        """() => {
            window.heard = [];
            const hear = change => change.addedNodes.forEach(node => heard.push(node.textContent));
            new MutationObserver(changes => changes.forEach(hear))
                .observe(document.querySelector("[aria-live=polite]"), { childList: true });
        }"""
    )

    def by_keys(page):
        version = page.get_attribute("#table", "data-version")
        while not page.locator("[data-move]:focus").count():
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(page.locator("#table")).not_to_have_attribute("data-version", version)

    play_to_the_end(page, by_keys)
    heard = " ".join(page.evaluate("heard"))
    for words in (
        "Trump Spades",
        "Kaveh (bot)",
        " of ",
        "takes the trick",
        "Your turn",
        "the match",
    ):
        assert words in heard
    page.wait_for_selector("#banner")
    while not page.locator("button:focus", has_text="Rematch").count():
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page).not_to_have_url(re.compile(table.code))


def test_the_host_form_follows_the_game(visit):
    page = visit(family()[0], "/tables/new/", device=PHONE)
    page.check("[name=game][value=pasur]")
    expect(page.locator("[name=match_target_points]")).to_have_value("62")
    expect(page.locator("[name=baam]")).to_have_count(0)
    page.click("text=Open the table")
    expect(page.locator(".heading")).to_have_text("Pasur for 2")
    page.tap('#chair-1 [hx-post="bot/"]', position=EDGE)
    page.select_option("#chair-1 select", "expert")
    table = Table.objects.get(code=page.url.split("/")[-2])
    while now_at(table).seats[1].bot_level != "expert":
        page.wait_for_timeout(20)
