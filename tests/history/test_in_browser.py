"""The replay and the deal's checker, in Chromium."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

from games.models import Hand
from games.rules.chance import Chance
from games.rules.proof import Proof, commit
from games.rules.registry import GAMES
from games.services import dealing, tables, uploads
from tests.history.records import as_file, one_hand, pasur_with_a_long_pool
from tests.support.browsers import PHONE, SIDEWAYS, scrolls_sideways, serious_violations
from tests.support.depth import thorough
from tests.support.site import SEARCHING_BOTS, eventually
from tests.support.tables import new_user, open_table, play_match

QUICK = {"hand_target_tricks": 2, "match_target_points": 1}
SEED = "5eed" * 8
# At every third step, the cards in sight whose index is off the cloth or under another card.
HIDDEN_INDICES = """() => {
  const slider = document.querySelector("[type=range]"), hidden = [];
  const board = document.querySelector(".board").getBoundingClientRect();
  for (let step = 0; step < slider.max; step += 3) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    for (const card of document.querySelectorAll("[data-zone]:not(.heap) > [data-card]")) {
      const box = card.getBoundingClientRect();
      const inside = box.left >= board.left && box.right <= board.right
        && box.top >= board.top && box.bottom <= board.bottom;
      const onTop = [0.15, 0.38].every((down) => card === document.elementFromPoint(
        box.x + 0.17 * box.width, box.y + down * box.height));
      if (!inside || !onTop) hidden.push(`${step}: ${card.dataset.card}`);
    }
  }
  return hidden;
}"""


@pytest.fixture(scope="module")
def site_environment():
    return SEARCHING_BOTS


@pytest.fixture(scope="module")
def played(site):
    """A finished one-hand match, to whose deal the second player's browser added `SEED`."""
    people = [new_user(name) for name in ("Ava", "بابک", "Cyrus the Great, King of Kings", "دریا")]
    table = open_table(people, options=QUICK)
    dealing.add_seed(table.code, people[1].pk, commit(table.next_secret), SEED)
    tables.start(table.code, people[0].pk)
    play_match(table)
    hand = table.hands.get()
    hand.url, hand.player = f"/t/{table}/hands/1/", people[1]
    return hand


def opened(record):
    return f"/replay/{uploads.open_record(as_file(record), object())}/"


def expect_step(page, number):
    expect(page.locator("#player")).to_have_attribute("data-at", str(number))


def note_at_table(page, hand, **note):
    key = f"hokm.deal.{hand.table}.1"
    page.evaluate("([key, note]) => localStorage.setItem(key, note)", [key, json.dumps(note)])


def check(page):
    """The verdict, and the findings."""
    page.reload()
    page.get_by_role("button", name="Check this deal").click()
    verdict = page.locator("[data-verdict]:visible").get_attribute("data-verdict")
    lines = page.locator("[data-finding]:visible").all()
    return verdict, {line.get_attribute("data-finding") for line in lines}


def test_keys_step_through_a_hand_and_a_reload_keeps_the_place(visit, played):
    page, last = visit(played.player, played.url), played.move_count + 1
    expect(page.locator("[data-zone] > [data-card]:visible")).to_have_count(5)
    for key, step in ("End", last), ("ArrowRight", last), ("Home", 0), ("ArrowRight", 1):
        page.keyboard.press(key)
        expect_step(page, step)
    expect(page.locator("[data-zone] > [data-card]:visible")).to_have_count(52)
    expect(page.get_by_role("status").first).to_contain_text("as trump")
    page.wait_for_url("**/#move-1")
    page.reload()
    expect_step(page, 1)


def test_it_plays_by_itself_and_stops_at_the_result(visit, played):
    page = visit(played.player, played.url)
    page.clock.install()
    page.keyboard.press("Space")
    for _ in range(played.move_count + 2):
        page.clock.fast_forward(1500)
    expect(page.locator(".result")).to_be_visible()
    expect(page.locator("[data-autoplay]")).to_have_attribute("aria-pressed", "false")


def test_touch_steps_and_persian_does_not_mirror_the_seats(visit, played):
    page = visit(played.player, played.url, device=PHONE, language="fa")
    page.locator("[data-go=forward]").tap()
    page.touchscreen.tap(320, 300)
    page.touchscreen.tap(320, 300)
    page.touchscreen.tap(40, 300)
    expect_step(page, 2)
    mine, following, partner, last = (
        page.locator(f"[data-place='{seat}'] .plate").bounding_box() for seat in (1, 2, 3, 0)
    )
    assert partner["y"] < following["y"] < mine["y"]
    assert last["x"] < mine["x"] < following["x"]


@pytest.mark.parametrize("players", [thorough(2), thorough(3), 4])
@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_every_card_and_control_is_in_sight_on_a_small_phone(visit, device, players):
    page = visit(device=device, language="fa", reduced_motion="reduce", path="/replay/")
    for record in one_hand("hokm", players)[0], pasur_with_a_long_pool(players):
        page.goto(opened(record))
        expect_step(page, 0)
        assert page.evaluate(HIDDEN_INDICES) == [], record["game"]
        expect(page.locator(".tools")).to_be_in_viewport(ratio=0.99)
        assert not scrolls_sideways(page)


@pytest.mark.parametrize(("language", "theme"), [thorough("en", "light"), ("fa", "dark")])
def test_every_page_is_accessible(visit, played, language, theme):
    page = visit(played.player, "/history/", device=PHONE, language=language, color_scheme=theme)
    pasur = f"{opened(one_hand('pasur', 3)[0])}1/#move-49"
    for path in "/history/", played.url[:-2], f"{played.url}#move-5", pasur, "/replay/":
        page.goto(path)
        assert serious_violations(page) == [], path
        assert not scrolls_sideways(page), path


def test_a_hand_is_shared_opened_by_a_visitor_and_unshared(visit, played):
    page = visit(played.player, played.url)
    page.get_by_role("button", name="Share by link").click()
    link = page.get_by_label("The link to this hand").input_value()
    visitor = visit(None, link)
    expect_step(visitor, 0)
    page.get_by_role("button", name="Stop sharing").click()
    expect(page.get_by_role("button", name="Share by link")).to_be_focused()
    assert visitor.reload().status == 404


def test_a_downloaded_record_opens_from_its_file(visit, played):
    page = visit(played.player, played.url)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this hand's record").click()
    page.goto("/replay/")
    page.get_by_label("The record's file").set_input_files(download.value.path())
    page.get_by_role("button", name="Replay it").click()
    expect(page.get_by_role("status").first).to_contain_text(f"Player {played.first + 1} is Hakem")


def test_a_slip_of_the_review_jumps_to_its_move(visit):
    page = visit(path=opened(one_hand("pasur", 2)[0]), device=PHONE)
    page.get_by_role("button", name="Review").tap()
    slip = page.locator(".slips a").first
    # A fresh checkout compiles the bots first.
    slip.tap(timeout=180_000)
    expect_step(page, slip.get_attribute("data-step"))
    expect(page.locator(".caption")).to_contain_text("The expert would choose")
    expect(page.locator(".card.better").first).to_be_in_viewport()


def test_the_check_says_how_much_this_browser_can_vouch_for(visit, played):
    page = visit(played.player, played.url)
    page.add_init_script("delete Crypto.prototype.subtle")
    adds_up = {"secret-fits", "deck-fits", "first-fits"}
    assert check(page) == ("partly", adds_up | {"commitment-unseen"})
    note_at_table(page, played, commitment=played.commitment)
    assert check(page) == ("partly", adds_up | {"commitment-seen", "seed-unsent"})
    note_at_table(page, played, commitment=played.commitment, seed=SEED)
    assert check(page) == ("proved", adds_up | {"commitment-seen", "seed-used"})
    page.goto(opened(played.as_record().as_json()))
    assert check(page)[0] == "proved"


def test_a_browser_that_sat_at_the_table_proves_its_deal(visit):
    people = [new_user(), new_user()]
    table = open_table(people, "hokm", 2, QUICK)
    page = visit(people[0], f"/t/{table}/")
    eventually(lambda: "seed" in page.evaluate(f"localStorage['hokm.deal.{table}.1'] ?? ''"))
    page.goto("/history/")
    tables.start(table.code, people[0].pk)
    play_match(table)
    page.goto(f"/t/{table}/hands/1/")
    assert check(page)[0] == "proved"


def test_the_check_fails_on_anything_that_was_changed(visit, played):
    page, other = visit(played.player, played.url), "f" * 64
    stored = {name: getattr(played, name) for name in ("deck", "commitment", "secret", "seeds")}
    swapped = [*played.deck[:-5], played.deck[-1], *played.deck[-4:-1], played.deck[-5]]
    # A server that deals from another secret, or without a seed, can make all else agree.
    forged, unseeded = Proof("", other, tuple(played.seeds)), Proof("", played.secret, ("",) * 4)
    note_at_table(page, played, commitment=played.commitment, seed=SEED)
    for change, finding in [
        ({"deck": swapped}, "deck-differs"),
        ({"secret": other, "deck": forged.deck(played.rules)}, "secret-differs"),
        (
            {"commitment": commit(other), "secret": other, "deck": forged.deck(played.rules)},
            "commitment-differs",
        ),
        ({"seeds": unseeded.seeds, "deck": unseeded.deck(played.rules)}, "seed-dropped"),
        ({"first": (played.first + 1) % 4}, "first-differs"),
    ]:
        Hand.objects.filter(pk=played.pk).update(**change)
        verdict, found = check(page)
        Hand.objects.filter(pk=played.pk).update(first=played.first, **stored)
        assert (verdict, finding in found) == ("failed", True), finding


def test_the_browser_deals_as_the_rules_do_in_every_game(visit):
    page = visit(path="/replay/")
    texts = ["x" * length for length in range(260)]
    digests = page.evaluate(
        "async (texts) => texts.map((await import('/static/js/replay/sha256.js')).sha256Hex)", texts
    )
    assert digests == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    misdeals = 0
    for game in GAMES.values():
        for players in game.player_counts:
            proofs = [
                Proof("", f"{number:064x}", (SEED, *[""] * (players - 1))) for number in range(150)
            ]
            dealt = page.evaluate(
                """async ([game, proofs]) => {
                  const { chance } = await import("/static/js/replay/chance.js");
                  const { deck, first } = await import(`/static/${game}/deal.js`);
                  return proofs.map((proof) => [
                    deck(proof.seeds.length, chance(proof, "deck")).join(),
                    first(proof.seeds.length, chance(proof, "first")),
                  ]);
                }""",
                [
                    game.name,
                    [{"secret": proof.secret, "seeds": list(proof.seeds)} for proof in proofs],
                ],
            )
            assert dealt == [
                [",".join(proof.deck(game)), proof.first_draw(game).first] for proof in proofs
            ]
            for proof in proofs:
                key = f"hokm-deal-1:{proof.secret}:{','.join(proof.seeds)}:deck"
                misdeals += Chance(key).shuffled(game.pack(players)) != proof.deck(game)
    assert misdeals > 10
