"""A side gives up the match when its people agree, and everything afterwards says so."""

import io
import json

import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command

from games import runner, snapshots
from games.models import Result, Table
from games.presenters.history.profile import profile_of
from games.rules.errors import BadRecord
from games.rules.records import read_record
from games.rules.replay import replay
from games.services import audit, seating
from games.services.stats.reading import telemetry
from tests.support.tables import (
    connect,
    new_user,
    now_at,
    open_table,
    play_hand,
    play_until,
    start_table,
)

SHORT = {"hand_target_tricks": 2}


def ending(table):
    table.refresh_from_db()
    return table.resigned, table.winner


def notice(player):
    found = player.sees().select_one("#resignation p")
    return found and found.text


def findings():
    return [str(found) for batch in audit.audit(Table.objects.all()) for found in batch.findings]


@pytest.fixture
def table(cast):
    return start_table(cast.four, options=SHORT, first=0)


@pytest.fixture
def players(table, cast, person):
    return [person(user, table) for user in cast.four]


def test_the_partner_is_asked_the_others_hear_nothing_and_play_goes_on(table, players):
    ava, babak, cyrus, _ = players
    version = now_at(table).table.version
    ava.does("resign"), ava.does("resign")
    assert notice(cyrus) == "Ava wants to resign."
    assert "resignation" not in babak.get("frame/").text
    assert ava.post("move", move="trump H", version=version).status_code == 204
    babak.does("resign")
    assert ending(table) == ([], None)
    cyrus.does("resign")
    assert ending(table) == ([0], 1)


@pytest.mark.parametrize("who", [0, 2], ids=["withdrawn", "turned down"])
def test_an_agreement_that_was_taken_back_no_longer_counts(table, players, who):
    players[0].does("resign")
    players[who].does("resign", withdraw="true")
    players[2].does("resign")
    assert ending(table) == ([], None)
    assert notice(players[2]) == "Resigning needs Ava to agree."


def test_an_opponent_cannot_withdraw_it(table, players):
    players[0].does("resign")
    players[1].does("resign", withdraw="true")
    players[2].does("resign")
    assert ending(table) == ([0], 1)


def test_it_is_for_the_players_of_a_match_under_way(table, players, cast, person):
    assert person(cast.omid, table).post("resign").status_code == 403
    assert players[0].get("resign/").status_code == 405
    assert players[0].post("resign", withdraw="perhaps").status_code == 422
    assert person(cast.ava, open_table([cast.ava])).post("resign").status_code == 409
    players[1].does("resign"), players[3].does("resign")
    assert [player.post("resign").status_code for player in players] == [409] * 4
    assert players[0].tries("trump H").status_code == 422
    assert Result.objects.values_list("resigned", "winner").get() == ([1], 0)


@pytest.mark.parametrize(("game", "seats"), [("hokm", 4), ("hokm", 3), ("hokm", 2), ("pasur", 4)])
def test_bots_agree_and_stop_playing(cast, person, game, seats):
    table = start_table([cast.ava], game, seats, first=1)
    person(cast.ava, table).does("resign")
    assert (ending(table), runner.run_due()) == (([0], 1), 0)
    assert findings() == []


def test_a_partner_loses_their_say_only_once_a_bot_plays_for_them_and_they_have_gone(
    wait, table, players, cast
):
    ava, goes = players[0], connect(table, cast.cyrus)
    seating.put_bot(table.code, cast.cyrus.pk, 2)
    wait(120)
    ava.does("resign")
    assert notice(players[2]) == "Ava wants to resign."
    goes()
    wait(59)
    ava.does("resign")
    assert ending(table) == ([], None)
    wait(2)
    ava.tries("trump H")
    assert notice(ava) == "Nobody else has to agree now."
    ava.does("resign")
    assert ending(table) == ([0], 1)


def test_an_absent_partner_with_no_stand_in_is_waited_for(wait, table, players):
    wait(600)
    players[0].does("resign")
    assert ending(table) == ([], None)


def test_a_newcomer_does_not_inherit_an_agreement(table, players, cast, person):
    players[2].does("resign"), players[2].does("quit")
    players[0].does("offer", seat=2)
    person(cast.omid, table).does("sit")
    players[0].does("resign")
    assert ending(table) == ([], None)


def test_of_three_the_one_ahead_wins_once_the_third_gives_up_too(cast, person):
    table = start_table(cast.four[:3], players=3)
    ahead = play_hand(table).state.result.winner
    leader, second, third = (person(cast.four[(ahead + turn) % 3], table) for turn in range(3))
    second.does("resign")
    assert (bool(notice(third)), notice(leader), ending(table)) == (True, None, ([], None))
    third.does("resign")
    assert ending(table) == (sorted({0, 1, 2} - {ahead}), ahead)


@pytest.mark.parametrize("next_to_resign", [1, 2])
def test_of_three_who_are_level_the_last_one_left_wins(cast, person, next_to_resign):
    table = start_table(cast.four[:3], players=3, first=0)
    players = [person(user, table) for user in cast.four[:3]]
    players[0].does("resign")
    assert notice(players[1]) == notice(players[2]) == "Ava wants to resign."
    players[next_to_resign].does("resign")
    assert ending(table) == ([0, next_to_resign], 3 - next_to_resign)


def test_somebody_who_sat_down_between_hands_owns_the_result(table, players, cast, person):
    play_hand(table)
    players[2].does("quit"), players[0].does("offer", seat=2)
    omid = person(cast.omid, table)
    omid.does("sit"), omid.does("resign"), players[0].does("resign")
    owners = Result.objects.get().players.filter(seat=2).values_list("user", "replaced")
    assert set(owners) == {(cast.omid.pk, False), (cast.cyrus.pk, True)}


@pytest.fixture
def resigned(table, players):
    """Ava and Cyrus gave up in the second hand, and the site has restarted since."""
    play_until(table, lambda now: now.hand.number == 2 and now.move_count == 3)
    players[0].does("resign"), players[2].does("resign")
    snapshots.forget_all()
    return now_at(table)


def test_the_table_tells_who_won_and_keeps_the_unfinished_hand_secret(resigned, players, person):
    ava, babak, *_ = players
    assert ava.sees().select_one("#table")["data-stage"] == "match_over"
    assert "You resigned." in ava.sees().select_one("#banner").text
    assert "You won the match!" in babak.sees().select_one("#banner").text
    assert not ava.sees().select("#table [data-card], [data-move]")
    assert ava.get("hands/2/").status_code == ava.get("hands/2/record.json").status_code == 404
    staff = person(new_user(is_staff=True, is_superuser=True))
    pages = [
        ava.get("record.json").text,
        b"".join(ava.client.get("/history/data.json").streaming_content).decode(),
        staff.client.get(f"/admin/games/hand/{resigned.hand.pk}/change/").text,
    ]
    assert not [page for page in pages if resigned.hand.secret in page]
    assert "Resigned" in staff.client.get(f"/admin/games/table/{resigned.table.pk}/change/").text
    babak.does("rematch")


def test_history_the_profile_and_the_statistics_count_it_once(resigned, players, cast):
    history = BeautifulSoup(players[0].client.get("/history/").content, "html.parser")
    assert history.select_one(".matches .tag").text == "Lost"
    assert ["Resigned" in side.text for side in history.select(".standings > *")] == [True, False]
    for user, won in ((cast.ava, "0"), (cast.babak, "1")):
        matches, hands, *_ = profile_of(user.pk)[0].figures
        assert (matches.value, matches.note, hands.note) == (won, "of 1", "of 1")
    hokm = telemetry()["games"][0]
    assert [hokm[name] for name in ("finished", "resigned", "abandoned", "hands")] == [1, 1, 0, 1]


def test_the_audit_accepts_it_and_notices_a_changed_winner(resigned):
    assert findings() == []
    Table.objects.update(resigned=[1], winner=0)
    assert findings() == ["resigned: is not what the match's result says"]


def test_its_record_says_so_to_the_command_and_to_the_page(resigned, players, tmp_path):
    file, out = tmp_path / "match.json", io.StringIO()
    file.write_bytes(players[0].get("record.json").content)
    call_command("replay", str(file), stdout=out)
    assert "Resigned by side 0" in out.getvalue()
    summary = replay(read_record(file.read_bytes())).as_json()
    assert (len(summary["hands"]), summary["resigned"], summary["winner"]) == (1, [0], 1)
    with file.open("rb") as record:
        page = players[0].client.post("/replay/", {"record": record}, follow=True)
    assert "(Resigned)" in page.text


@pytest.mark.parametrize(
    "resignation",
    [None, {"sides": [], "winner": 1}, {"sides": [1], "winner": 1}, {"sides": [2], "winner": 0}],
)
def test_a_record_with_an_impossible_resignation_is_refused(resignation):
    record = {"format": 1, "game": "hokm", "players": 4, "hands": [], "resignation": resignation}
    with pytest.raises(BadRecord):
        read_record(json.dumps(record).encode())
