"""The table fits a phone, keeps its seats in both languages, and passes axe."""

import pytest
from playwright.sync_api import expect

from games import snapshots
from games.models import Hand
from games.rules.cards import DECK
from tests.support.browsers import DESKTOP, PHONE, SIDEWAYS, scrolls_sideways, serious_violations
from tests.support.depth import thorough
from tests.support.playing import STILL, advance, family, sit_at, still_bots  # noqa: F401
from tests.support.tables import open_table, start_table

# The last pixel of the 24 that each card of a full fan shows.
LEAST_STRIP = 22.5


@pytest.fixture(scope="module")
def site_environment():
    return STILL


@pytest.fixture
def people(site):
    return family()


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.map(part => part.getBoundingClientRect().toJSON())"
    )


def fits(page, selector):
    size = page.viewport_size
    return all(
        box["left"] >= 0
        and box["top"] >= 0
        and box["right"] <= size["width"]
        and box["bottom"] <= size["height"]
        for box in boxes(page, selector)
    )


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 1 and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 1


def index_is_uncovered(page):
    return page.evaluate(
        """strip => [...document.querySelectorAll("#hand .card")].every(card => {
            const { x, y, height } = card.getBoundingClientRect();
            return document.elementFromPoint(x + strip, y + height * 0.25) === card;
        })""",
        LEAST_STRIP,
    )


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_whole_table_fits_and_play_goes_anticlockwise(visit, people, language):
    table = start_table(people, first=2)
    advance(table, lambda now: now.to_act == 1)
    page = sit_at(visit, people[1], table, language=language, reduced_motion="reduce")
    for device in (PHONE, SIDEWAYS, DESKTOP):
        page.set_viewport_size(device["viewport"])
        assert len(boxes(page, "#hand .card")) == 13
        assert fits(page, "#hand .card, #centre .card, .seat, #score, #trump, #status")
        assert index_is_uncovered(page)
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert not scrolls_sideways(page)
        me, after, partner, before = (
            page.locator(".seat", has_text=people[seat].name).bounding_box()
            for seat in (1, 2, 3, 0)
        )
        assert before["x"] < partner["x"] < after["x"]
        assert partner["y"] < after["y"] < me["y"]


def test_a_score_stands_by_its_sides_name_in_persian(visit, people):
    table = start_table(people, options={"hand_target_tricks": 3})
    now = advance(table, lambda now: now.state.result)
    winner = now.state.result.winner
    page = sit_at(visit, people[winner], table, language="fa", device=PHONE)
    lefts = page.locator(".tally").evaluate(
        """tally => [...tally.querySelectorAll("span, b")].flatMap(part => {
            const range = document.createRange();
            return [0, part.textContent.length - 1].map(at => {
                range.setStart(part.firstChild, at), range.setEnd(part.firstChild, at + 1);
                return range.getBoundingClientRect().left;
            });
        })"""
    )
    assert page.locator(".tally").inner_text().split()[:2] == [
        "ما",
        f"۳–{'۰۱۲'[now.state.tally.tricks[1 - winner]]}",
    ]
    assert max(lefts[:2]) < lefts[2] < lefts[3] < min(lefts[4:])


def test_a_crowded_pool_fits_a_phone(visit, people):
    table = start_table(people, "pasur", 4, first=0)
    # No two of these make eleven, so twelve of them are laid down before anything is taken.
    high = [card for card in DECK if card[0] in "6789T"]
    Hand.objects.filter(table=table).update(deck=high + [card for card in DECK if card not in high])
    snapshots.forget_all()
    assert len(advance(table, lambda now: now.move_count == 12).state.pool) == 16
    page = sit_at(visit, people[0], table, device=PHONE, reduced_motion="reduce")
    for device in (PHONE, SIDEWAYS):
        page.set_viewport_size(device["viewport"])
        pool, others = boxes(page, ".pool .card"), boxes(page, ".seat, #hand .card")
        assert fits(page, ".pool .card") and pool[0]["width"] >= 30
        assert not any(
            overlap(card, other) for card in pool for other in others + pool if other is not card
        )


@pytest.mark.parametrize(("language", "theme"), [thorough("en", "light"), ("fa", "dark")])
def test_axe_finds_nothing_serious(visit, people, language, theme):
    playing = start_table(people[:3], first=1, hints=True, turn_seconds=600)
    advance(playing, lambda now: now.to_act == 0)
    ended = start_table(people, options={"match_target_points": 1, "hand_target_tricks": 2})
    advance(ended, lambda now: now.state.result)
    tables = [open_table(people[:2]), start_table(people, first=0), ended]
    pasur = start_table(people, "pasur", 4, first=0)
    options = {
        "device": PHONE,
        "language": language,
        "color_scheme": theme,
        "reduced_motion": "reduce",
    }

    assert serious_violations(visit(**options)) == []
    page = visit(people[0], **options)
    for path in (
        "/",
        "/tables/new/?baam=on",
        *(table.get_absolute_url() for table in (*tables, pasur)),
    ):
        page.goto(path)
        if path == pasur.get_absolute_url():
            page.locator("#hand .card").first.tap()
        assert (path, serious_violations(page), scrolls_sideways(page)) == (path, [], False)

    page.goto(playing.get_absolute_url())
    page.set_viewport_size(DESKTOP["viewport"])
    for part in ("seats", "rules"):
        page.click(f"#sheet-{part} > summary")
    assert serious_violations(page) == []


def test_the_language_theme_and_deck_can_be_switched_at_the_table(visit, people):
    page = sit_at(visit, people[0], start_table(people, first=0))
    diamond = "getComputedStyle(document.querySelector('#trump-picker .D')).color"
    red = page.evaluate(diamond)
    page.click("text=My settings")
    page.get_by_label("Four-colour deck").check()
    page.get_by_label("Dark theme").check()
    page.click("text=فارسی")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#status")).to_contain_text("حکم کنید")
    assert page.evaluate(diamond) != red


def test_the_invitation_is_copied_with_one_tap(site, visit, people):
    table = open_table(people[:1])
    page = sit_at(visit, people[0], table, permissions=["clipboard-read", "clipboard-write"])
    page.click("#room [data-copy]")
    expect(page.locator("#toast")).to_have_text("Link copied.")
    assert page.evaluate("navigator.clipboard.readText()") == site.url + table.get_absolute_url()
    assert page.locator("#room .qr").evaluate(
        "image => image.decode().then(() => image.naturalWidth)"
    )
