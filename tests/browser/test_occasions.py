"""What happens only now and then: a sweep, an invitation shared, a seat handed over."""

import random

import pytest
from playwright.sync_api import expect

from games.bots import choose
from games.services import moves
from tests.support.browsers import PHONE
from tests.support.playing import STILL, family, post_move, sit_at, still_bots  # noqa: F401
from tests.support.tables import now_at, open_table, start_table

COUNT_SPARKS = """() => {
    window.sparks = 0;
    const count = node => (sparks += node.classList?.contains("spark") ?? 0);
    new MutationObserver(changes => changes.forEach(change => change.addedNodes.forEach(count)))
        .observe(document.body, { childList: true, subtree: true });
}"""
NOTE_MOVED = """() => {
    window.moved = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) {
        moved.push(this.id);
        return animate.apply(this, how);
    };
}"""


@pytest.fixture(scope="module")
def site_environment():
    return STILL


def way_to(outcome, dealt, winner):
    """Moves that end the hand so, found by letting a beginner play against chance."""
    for rng in map(random.Random, range(5000)):
        state, line = dealt, []
        while (seat := state.to_act) is not None:
            view = state.view(seat)
            move = choose("casual", view) if seat == winner else rng.choice(view.legal)
            state, line = state.apply(seat, move), [*line, (seat, str(move))]
        if (state.result.outcome, state.result.winner) == (outcome, winner):
            return line
    raise AssertionError(f"No {outcome} was found in this deal.")


@pytest.mark.parametrize(
    ("outcome", "winner", "words", "sparks"),
    [("kot", 0, "Kot!", 20), ("hakem_kot", 1, "Hakem-Kot!", 32), ("baam", 0, "Baam!", 48)],
)
def test_each_sweep_has_its_own_celebration_for_the_winner_alone(
    site, visit, outcome, winner, words, sparks
):
    people = family()[:2]
    options = {"hand_target_tricks": 2, "baam": outcome == "baam"}
    table = start_table(people, "hokm", 2, options, first=0)
    *earlier, (_, last) = way_to(outcome, now_at(table).state, winner)
    for seat, move in earlier:
        moves.move_as_person(table.code, people[seat].pk, now_at(table).table.version, move)
    pages = [sit_at(visit, person, table, device=PHONE) for person in people]
    for page in pages:
        page.evaluate(COUNT_SPARKS)
    post_move(site, table, people, last)
    for page in pages:
        expect(page.locator("#banner")).to_be_visible()
        expect(page.locator("#banner")).to_contain_text(words)
    pages[winner].wait_for_function("() => sparks > 0")
    assert [pages[seat].evaluate("sparks") for seat in (winner, 1 - winner)] == [sparks, 0]


def test_share_hands_the_invitation_to_a_phone_that_can_share(visit):
    host = family()[0]
    table = open_table([host])
    page = visit(host, table.get_absolute_url(), device=PHONE)
    share = page.locator("#room [data-share]")
    expect(share).to_be_hidden()
    page.add_init_script("navigator.share = async what => (window.shared = what)")
    page.reload()
    share.tap()
    shared = page.evaluate("shared")
    assert shared["url"].endswith(table.get_absolute_url())
    assert shared["text"] == "Come and play with us!"


def test_the_host_lets_a_bot_play_for_a_leaver_and_gives_a_bots_seat_to_a_newcomer(visit):
    host, leaver, newcomer, _ = family()
    table = start_table([host, leaver], first=1)
    page = sit_at(visit, host, table, device=PHONE)
    stand_in = page.get_by_role("button", name="Let a bot play for")
    leaving = sit_at(visit, leaver, table)
    expect(stand_in).to_have_count(0)
    leaving.close()
    stand_in.tap()
    page.tap("[data-opens=menu]")
    page.tap("#sheet-seats summary")
    seat = page.locator("#sheet-seat-1")
    expect(seat).to_contain_text("Bot playing")
    assert now_at(table).seats[1].bot_level == table.bot_level

    page.on("dialog", lambda dialog: dialog.accept())
    expect(seat.get_by_role("button", name="Give to a newcomer")).to_have_count(0)
    with page.expect_response("**/offer/"):
        page.locator("#sheet-seat-2").get_by_role("button", name="Give to a newcomer").tap()
    other = visit(newcomer, table.get_absolute_url())
    other.click("text=Take the empty seat")
    expect(other.locator("#table")).to_have_attribute("data-seat", "2")


def test_an_open_page_takes_the_look_of_the_game_that_the_host_changes_to(site, visit):
    host, guest = family()[:2]
    table = open_table([host, guest], "hokm", 2)
    page = visit(guest, table.get_absolute_url(), device=PHONE)
    expect(page.locator("#table")).to_have_attribute("data-game", "hokm")
    with site.client(host) as client:
        client.post(f"/t/{table.code}/setup/", data={"game": "pasur", "players": 2})
        client.post(f"/t/{table.code}/start/")
    expect(page.locator("#centre .pool")).to_have_css("display", "flex")
    expect(page.locator("link[href$='hokm/table.css']")).to_have_attribute("media", "not all")


def test_the_crown_travels_to_the_next_hakem(site, visit):
    people = family()[:2]
    table = start_table(people, "hokm", 2, {"hand_target_tricks": 2}, first=0)
    for seat, move in way_to("hakem_kot", now_at(table).state, 1):
        moves.move_as_person(table.code, people[seat].pk, now_at(table).table.version, move)
    page = sit_at(visit, people[0], table, device=PHONE)
    expect(page.locator("#banner")).to_contain_text("The crown passes to بابک.")
    expect(page.locator("#bottom #crown")).to_be_attached()
    page.evaluate(NOTE_MOVED)
    for person in people:
        site.client(person).post(f"/t/{table.code}/ready/", data={"hand": 1})
    expect(page.locator("#top #crown")).to_be_visible()
    assert "crown" in page.evaluate("moved")
