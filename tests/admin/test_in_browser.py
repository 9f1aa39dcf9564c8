"""The admin on the real server."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from benchmarks.archive import fill
from games.admin import exports
from games.models import Hand
from tests.admin.staff import HANDS, TABLES, USERS, staff_member
from tests.support.browsers import PHONE, scrolls_sideways, serious_violations
from tests.support.depth import thorough
from tests.support.tables import new_user, start_table


@pytest.fixture(scope="module")
def boss(site):
    return staff_member(is_superuser=True)


@pytest.fixture(scope="module")
def hands(site):
    """A hand of each game, and one in play with the longest name."""
    fill(60, days=20)
    playing = start_table([new_user("W" * 30)], first=0)
    return [Hand.objects.filter(game=game).first() for game in ("hokm", "pasur")] + [
        playing.hands.get()
    ]


@pytest.mark.parametrize(("language", "theme"), [thorough("en", "light"), ("fa", "dark")])
def test_every_page_fits_a_phone_and_passes_axe(visit, boss, hands, language, theme):
    user = hands[-1].table.host_id
    paths = [
        *("/stats/", "/admin/", f"{HANDS}?q={hands[0].table.code}", TABLES, f"{USERS}?q=www"),
        *(f"{HANDS}{hand.pk}/change/" for hand in hands),
        f"{TABLES}{hands[-1].table_id}/change/",
        *(f"{USERS}{user}/{part}/" for part in ("change", "password")),
    ]
    page = visit(boss, paths[0], device=PHONE, language=language, color_scheme=theme)
    for path in [*paths, "/admin/auth/group/"]:
        assert page.goto(path).ok
        assert not scrolls_sideways(page), path
        assert serious_violations(page) == [], path


def test_a_dispute_is_followed_from_a_code_to_its_hand_an_export_and_the_audit(visit, boss, hands):
    table = hands[0].table
    page = visit(boss, "/admin/")
    page.get_by_role("searchbox").fill(table.code)
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    lines = Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()
    assert lines[0].split(",") == exports.COLUMNS
    assert len(lines) == 1 + table.hands.count()
    page.locator(".lead a").last.click()
    expect(page.locator("#five .card")).to_have_count(5)
    page.get_by_role("button", name="Audit the match").click()
    expect(page.get_by_text("Everything agrees with the rules.")).to_be_visible()
    expect(page.locator("progress").first).to_be_hidden()


def test_the_audits_page_starts_to_arrive_before_its_result(site, boss, hands):
    with site.client(boss).stream("POST", HANDS, data={"action": "audit"}) as response:
        opening, *rest = response.iter_text()
    assert "<h1>Audit</h1>" in opening
    assert "data-differences" not in opening
    assert 'data-differences="0"' in "".join(rest)


def test_disabling_an_account_ends_its_sockets(site, boss):
    player = new_user()
    with site.socket(site.client(player), start_table([player], first=0).code) as socket:
        socket.recv(20)
        site.client(boss).post(USERS, data={"action": "disable", "_selected_action": player.pk})
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv(20)
