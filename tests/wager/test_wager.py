"""A game that the site has never heard of gets everything, from its own folder alone."""

import json

import pytest
from bs4 import BeautifulSoup

from games.models import Hand, Result, Table
from games.rules.records import read_record
from games.rules.replay import replay
from games.services import moves
from games.services.audit import audit
from tests.admin.staff import HANDS, client_of, csv_rows, page_of, staff_member, text
from tests.history.pages import browsing, steps_of, upload
from tests.support.tables import now_at, play_hand, play_match, start_table


def say(table, people, move):
    now = now_at(table)
    moves.move_as_person(table.code, people[now.to_act].pk, now.table.version, move)


@pytest.fixture
def failed(cast):
    """Ava is dealt to first and folds. Babak bids all four tricks, and falls short."""
    people = cast.four[:2]
    table = start_table(people, "wager", 2, {"match_target_points": 20}, first=0, secret=1)
    say(table, people, "fold")
    say(table, people, "bid 4")
    play_hand(table)
    return Hand.objects.get(table=table, number=1)


def test_a_host_chooses_it_and_its_own_rules_on_the_form(cast):
    ava = browsing(cast.ava)
    assert "Short pack" in ava.get("/tables/new/").text
    fields = {"game": "wager", "short_pack": "on", "bot_level": "expert"}
    address = ava.post("/tables/new/", fields).url
    ava.post(f"{address}start/")
    now = now_at(Table.objects.get())
    assert len(now.hand.deck) == 20
    assert now.seats[1].bot_level == "casual"
    assert 'name="bot_level"' not in ava.get(address).text


def test_a_move_carries_a_number_and_is_refused_in_the_games_own_words(cast):
    table = start_table(cast.four[:2], "wager", 2, first=0)

    def post(person, move):
        fields = {"move": move, "version": now_at(table).table.version}
        return browsing(person).post(f"/t/{table.code}/move/", fields)

    assert post(cast.ava, " Bid ۳ ").status_code == 204
    refused = post(cast.babak, "bid 2")
    assert (refused.status_code, refused["Hokm-Error"]) == (422, "low_bid")
    assert "A bid must be higher than the last." in refused.text
    page = BeautifulSoup(browsing(cast.babak).get(f"/t/{table.code}/").text, "html.parser")
    assert page.select_one("#table")["data-stage"] == "bid"
    assert [button["data-move"] for button in page.select("[data-move]")] == ["bid 4", "fold"]


def test_a_hand_is_stored_with_its_declarer_and_negative_points(failed):
    assert (failed.first, failed.declarer, failed.outcome) == (0, 1, "failed")
    assert (failed.points, failed.trump_by_bot) == ([5, -4], False)
    assert failed.trump == failed.moves.get(number=3).text[-1]


def test_history_tells_it_and_its_record_opens_again(cast, failed):
    ava, address = browsing(cast.ava), f"/t/{failed.table.code}/hands/1/"
    assert "Bidder" in ava.get(f"/t/{failed.table.code}/hands/").text
    page = ava.get(address)
    assert "#review" not in page.text
    assert len(steps_of(page)) == 12
    record = ava.get(f"{address}record.json").getvalue()
    assert replay(read_record(record)).hands[0].result.points == (5, -4)
    assert upload(record).status_code == 200
    assert "Wager" in ava.get("/history/").text


def test_the_admin_explains_it_and_exports_it(failed):
    admin = client_of(staff_member(is_superuser=True))
    reasons = text(page_of(admin, failed).select_one("#reasons"))
    assert "بابک" in reasons and "fell short" in reasons and "-4" in reasons
    (row,) = csv_rows(admin.post(HANDS, {"action": "export_csv", "_selected_action": failed.pk}))
    assert (row["game"], row["outcome"]) == ("wager", "failed")
    assert admin.get("/admin/").status_code == 200


def test_a_match_against_a_bot_is_recorded_counted_and_audited(cast):
    table = start_table([cast.ava], "wager", 2)
    winner = play_match(table, seed=1).table.winner
    assert Result.objects.get().winner == winner
    assert [finding for batch in audit(Table.objects.all()) for finding in batch.findings] == []
    assert "wager" in json.dumps(browsing().get("/stats.json").json())
    assert "Wager" in browsing().get("/stats/").text


def test_it_has_a_guide(db):
    assert "Bid a number of tricks" in browsing().get("/rules/wager/").text
