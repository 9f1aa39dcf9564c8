from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.archive import fill
from common import admin as listing
from games.admin import searching
from games.models import Hand, Table
from games.services import seating, tables
from games.services.audit import audit
from tests.admin.staff import HANDS, TABLES, USERS, act, csv_rows, finished_hand, listed, soup, text
from tests.support.tables import new_user, now_at, open_table, start_table


def every_page(client, path, **query):
    found = []
    while page := listed(client, path, **query):
        found += page
        query["before"] = page[-1]
    return found


def test_a_line_gives_the_hakem_trump_tricks_outcome_and_points(inspector, cast):
    hand = finished_hand(cast.four, first=2)
    line = soup(inspector.get(HANDS)).select_one("tbody tr")
    _game, hakem, trump, outcome, sides = line.select("td")
    assert text(hakem.bdi) == "Cyrus"
    assert trump.select_one(f".mark.{hand.trump}")
    assert text(outcome) == "Normal"
    names = [[text(name) for name in side.select("bdi")] for side in sides.select(".side")]
    assert names == [["Ava", "Cyrus"], ["بابک", "دریا"]]
    figures = [
        [int(text(figure)) for figure in side.select("span + span")] for side in sides("div")
    ]
    assert figures == [list(pair) for pair in zip(hand.tallies["tricks"], hand.points, strict=True)]


def test_each_filter_and_any_mix_of_them_finds_exactly_its_hands(inspector, cast):
    fill(45)
    start_table([cast.ava], first=0)
    for query, lookups in [
        ({}, {}),
        ({"game": "pasur"}, {"game": "pasur"}),
        ({"outcome": "normal", "trump": "H"}, {"outcome": "normal", "trump": "H"}),
        ({"outcome": "unfinished"}, {"ended_at": None}),
        ({"named_by": "bot"}, {"trump_by_bot": True}),
        ({"named_by": "person", "game": "hokm"}, {"trump_by_bot": False}),
    ]:
        expected = Hand.objects.filter(**lookups).order_by("-started_at", "-pk")
        assert every_page(inspector, HANDS, **query) == [hand.pk for hand in expected] != []
    assert listed(inspector, game="pasur", trump="H") == []


def test_hands_dealt_at_one_instant_are_each_on_exactly_one_page(inspector):
    fill(25)
    Hand.objects.update(started_at=timezone.now())
    assert sorted(every_page(inspector, HANDS)) == sorted(Hand.objects.values_list("pk", flat=True))
    first_page = soup(inspector.get(HANDS))
    assert (
        soup(inspector.get(HANDS + first_page.select_one("[rel=next]")["href"])).select(
            "[rel=next]"
        )
        == []
    )


@pytest.mark.parametrize("day", ["2026-03-21", "2026/3/21", "۱۴۰۵/۰۱/۰۱", " 1405-1-1 "])
def test_a_day_is_the_sites_own_in_either_calendar(inspector, cast, settings, day):
    settings.TIME_ZONE = "Asia/Tehran"
    midnight = datetime(2026, 3, 20, 20, 30, tzinfo=UTC)
    hands = []
    for seconds in (-1, 0, 86_399, 86_400):
        hands.append(now_at(start_table([cast.ava])).hand.pk)
        Hand.objects.filter(pk=hands[-1]).update(started_at=midnight + timedelta(seconds=seconds))
    assert listed(inspector, since=day, until=day) == [hands[2], hands[1]]


@pytest.mark.parametrize("few", [0, 100], ids=["a regular", "a visitor"])
def test_a_player_is_found_however_the_name_is_typed(inspector, cast, monkeypatch, few):
    monkeypatch.setattr(searching, "FEW", few)
    table = start_table([new_user("علی‌رضا کریمی ۲", username="Renée"), cast.babak])
    start_table([cast.cyrus])
    for typed in ("علي رضا", "عليرضا كريمي", "کریمی علی", "کریمی2", " RENEE "):
        assert listed(inspector, q=typed) == [now_at(table).hand.pk], typed
        assert listed(inspector, TABLES, q=typed) == [table.pk], typed
    assert len(csv_rows(act(inspector, HANDS, "export_csv", query="q=renee"))) == 1
    assert act(inspector, HANDS, "export_records", query="q=renee").getvalue() == b""
    assert "1 of 1." in text(soup(act(inspector, HANDS, "audit", query="q=renee")))
    assert listed(inspector, q="%") == listed(inspector, q="علی nobody") == []


@pytest.mark.parametrize("few", [0, 100], ids=["a regular", "a visitor"])
def test_the_player_filter_is_exact_and_can_be_removed(inspector, cast, monkeypatch, few):
    monkeypatch.setattr(searching, "FEW", few)
    ali, khalil = new_user("Ali", username="ali"), new_user("Khalil", username="khalil")
    left, lobby = start_table([cast.ava, ali]), open_table([cast.ava, ali])
    seating.leave(left.code, ali.pk)
    start_table([khalil])
    assert listed(inspector, player=ali.pk) == [left.hands.get().pk]
    assert listed(inspector, TABLES, player=ali.pk) == [lobby.pk, left.pk]
    assert len(csv_rows(act(inspector, HANDS, "export_csv", query=f"player={ali.pk}"))) == 1
    page = soup(inspector.get(HANDS, {"player": ali.pk, "game": "hokm"}))
    assert page.select_one("form[role=search] [name=player]")["value"] == str(ali.pk)
    assert "Ali" in text(page.select_one("#player"))
    assert page.select_one("#player")["href"] == f"{HANDS}?game=hokm"


@pytest.mark.parametrize("limit", ["FEW", "FEW_NAMES", None])
def test_a_renamed_player_is_found_by_either_name(inspector, cast, monkeypatch, limit):
    if limit:
        monkeypatch.setattr(searching, limit, 0)
    player = new_user("علی‌رضا")
    earlier = start_table([player])
    player.display_name = "Shirin"
    player.save()
    later, hand = start_table([player]), earlier.hands.get()
    start_table([cast.ava])
    assert listed(inspector, q="علي رضا") == [hand.pk]
    assert listed(inspector, TABLES, q="علي رضا") == [earlier.pk]
    assert listed(inspector, TABLES, q="shirin") == [later.pk, earlier.pk]
    for path in HANDS, TABLES:
        notes = soup(inspector.get(path)).select(".renamed")
        assert [text(note) for note in notes] == ["Shirin played as علی‌رضا"]
    assert "Played as علی‌رضا" in text(soup(inspector.get(f"{HANDS}{hand.pk}/change/")))


def test_every_order_pages_through_each_row_once(inspector, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 7)
    fill(30)
    for path, model, sort, fields in [
        (HANDS, Hand, "oldest", ("started_at", "pk")),
        (HANDS, Hand, "outcome", ("kind", "started_at", "pk")),
        (HANDS, Hand, "longest", ("-move_count", "-pk")),
        (HANDS, Hand, "shortest", ("move_count", "pk")),
        (TABLES, Table, "status", ("status", "game", "created_at")),
        (TABLES, Table, "code", ("code",)),
    ]:
        expected = model.objects.order_by(*fields).values_list("pk", flat=True)
        assert every_page(inspector, path, sort=sort) == list(expected), sort


def test_a_list_gives_its_total_and_a_long_filtered_one_on_request(inspector, cast, monkeypatch):
    monkeypatch.setattr(listing, "MOST_COUNTED", 2)
    for game in ("hokm", "hokm", "hokm", "pasur", "pasur"):
        start_table([cast.ava], game)

    def total(query):
        return soup(inspector.get(HANDS + query)).select_one("#total")

    assert text(total("?sort=oldest")) == "Total: 5"
    assert text(total("?game=pasur")) == "Total: 2"
    assert text(total("?game=hokm").strong) == "Total: over 2"
    assert text(total(total("?game=hokm").a["href"])) == "Total: 3"


@pytest.mark.parametrize("number", [2**31, 2**63, "9" * 5000, -1, "۱۲", "²", "%00"], ids=range(7))
def test_no_number_in_an_address_or_a_filter_breaks_a_page(superuser, cast, number):
    table = start_table([cast.ava])
    paths = [f"/history/?page={number}", f"/t/{number}/hands/", f"/t/{table}/hands/{number}/"]
    paths += [f"/replay/token/{number}/", f"/hand/{number}/", f"/admin/r/{number}/{number}/"]
    paths.append(f"{TABLES}{table.pk}/history/?p={number}")
    for rows in HANDS, TABLES, USERS, "/admin/auth/group/":
        paths += [f"{rows}{number}/{part}/" for part in ("change", "history", "delete")]
        paths += [f"{rows}?{name}={number}" for name in ("q", "before", "player", "since")]
    for path in paths:
        assert superuser.get(path).status_code < 500, path
    for rows, action in (HANDS, "export_csv"), (TABLES, "close"):
        response = superuser.post(rows, {"action": action, "_selected_action": number})
        assert response.status_code < 500
        response.getvalue()


def test_a_table_is_found_by_its_code_its_link_or_the_codes_start(inspector, cast):
    table, other = start_table([cast.ava]), start_table([cast.ava])
    hand = now_at(table).hand
    Table.objects.filter(pk=table.pk).update(code="123456789012")
    Table.objects.filter(pk=other.pk).update(code="123556789012")
    for typed in ("123456789012", "۱۲۳۴ ۵۶۷۸-۹۰۱۲", "https://x.test/t/123456789012/", "1234"):
        assert listed(inspector, q=typed) == [hand.pk], typed
        assert listed(inspector, TABLES, q=typed) == [table.pk], typed


def test_a_username_of_digits_is_still_searched_as_a_name(inspector):
    table = start_table([new_user("Ava", username="0123456")])
    assert listed(inspector, TABLES, q="0123456") == [table.pk]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"since": "yesterday"}, "not a date"),
        ({"since": "2026-02-30"}, "not a date"),
        ({"until": "9999-12-31"}, "not a date"),
        ({"since": "2026-02-02", "until": "2026-02-01"}, "before the first"),
        ({"game": "bridge"}, "bridge"),
        ({"q": "a" * 201}, "at most 200"),
        ({"before": "9" * 30}, "less than or equal"),
        ({"player": "9" * 20}, "less than or equal"),
        ({"player": "9" * 18}, "No player has that id"),
        ({"sort": "secret"}, "secret"),
        ({"before": "7"}, "That page is gone"),
    ],
)
def test_a_bad_filter_is_refused_with_its_reason(inspector, query, reason):
    response = inspector.get(HANDS, query)
    assert response.status_code == 400
    assert reason in text(soup(response).select_one("[role=alert]"))


def test_tables_are_filtered_by_status_and_game(inspector, cast):
    lobby, playing = open_table([cast.ava], "pasur", 2), start_table([cast.ava])
    assert listed(inspector, TABLES) == [playing.pk, lobby.pk]
    assert listed(inspector, TABLES, status="playing") == [playing.pk]
    assert listed(inspector, TABLES, game="pasur") == [lobby.pk]


def test_tables_that_stopped_are_told_apart_on_the_dashboard_and_in_the_list(inspector, cast):
    stuck, idle = start_table([cast.ava], first=1), start_table([cast.ava], first=0)
    failing, rejected, closed = (start_table([cast.ava], first=1) for _ in range(3))
    for table in (rejected, closed):
        seating.reject_bot(table.code, table.version)
    tables.close_for_site(closed.code)
    assert listed(inspector, TABLES, trouble="stuck") == []
    with time_machine.travel(timedelta(days=2)):
        Table.objects.filter(pk=failing.pk).update(due_at=timezone.now() + timedelta(seconds=5))
        start_table([cast.ava], first=1)
        assert listed(inspector, TABLES, trouble="stuck") == [failing.pk, stuck.pk]
        assert listed(inspector, TABLES, trouble="rejected") == [rejected.pk]
        assert listed(inspector, TABLES, trouble="idle") == [rejected.pk, idle.pk]
        found = soup(inspector.get("/admin/")).select("[data-alert].found")
        assert {tile["data-alert"]: text(tile.b) for tile in found} == {
            "stuck": "2",
            "rejected": "1",
            "idle": "2",
        }
        assert "Stuck" in text(soup(inspector.get(f"{TABLES}{stuck.pk}/change/")).main)


def test_no_page_takes_more_queries_as_hands_pile_up(superuser, monkeypatch):
    def queries():
        counts = []
        for path in ("/admin/", "/stats.json", HANDS, TABLES, f"{HANDS}?q=leila&game=hokm"):
            with CaptureQueriesContext(connection) as made:
                assert superuser.get(path).status_code == 200
            counts.append(len(made))
        return counts

    monkeypatch.setattr("benchmarks.archive.MOST_PLAYED", 15)
    finished_hand([new_user("Leila")])
    # The first request renews the login and counts the new hand.
    superuser.get("/admin/")
    with_one = queries()
    fill(45)
    assert queries() == with_one
    # The benchmark's copied hands are as sound as played ones.
    batches = list(audit(Table.objects.all()))
    assert sum(batch.hands for batch in batches) == 46
    assert [finding for batch in batches for finding in batch.findings] == []
