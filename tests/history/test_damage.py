"""Whatever becomes of a stored hand or table, it says so, and every other page works."""

import json

import pytest
from django.core.management import CommandError, call_command

from games import snapshots
from games.models import Hand, Move, Participant, Table
from games.rules.records import record_from_json
from games.rules.replay import replay
from tests.admin.staff import (
    HANDS,
    TABLES,
    act,
    body,
    client_of,
    csv_rows,
    listed,
    soup,
    staff_member,
    text,
)
from tests.history.pages import browsing
from tests.support.tables import play_match, play_until, start_table

SHORT = {"hand_target_tricks": 2, "kot_enabled": False, "match_target_points": 3}


@pytest.fixture
def table(cast):
    """A finished match of three hands or more, whose second is shared."""
    table = play_match(start_table(cast.four, options=SHORT)).table
    table.hands.filter(number=2).update(share_token="shared")
    snapshots.forget_all()
    return table


@pytest.fixture
def admin(db):
    return client_of(staff_member("moderator"))


def second(**changes):
    return lambda: Hand.objects.filter(number=2).update(**changes)


def moves(**lookups):
    return Move.objects.filter(hand__number=2, **lookups)


HAND_DAMAGE = {
    "move text": lambda: moves(number=3).update(text="play ZZ"),
    "move seat": lambda: moves(number=3).update(seat=9),
    "missing move": lambda: moves(number=3).delete(),
    "missing end": lambda: moves(number__gt=4).delete(),
    "deck": second(deck=[["AS"], None]),
    "options": second(options=[1]),
    "points": second(points="many"),
    "tallies": second(tallies=[7]),
    "tally name": second(tallies={"surs": [0, 0]}),
    "score": second(score_before=[0]),
    "outcome": second(outcome="Ava"),
    "trump": second(trump="X"),
    "game": second(game="bridge"),
    "players": second(players=0),
    "first": second(first=7),
    "winner": second(winner=3),
    "seeds": second(seeds=7),
}
TABLE_DAMAGE = [{"game": "bridge"}, {"options": "x"}, {"score": {}}, {"players": 3}, {"winner": 3}]


def open_everything(player, admin, table):
    """Every page that reads the match. Returns the admin's two exports."""
    at_table = (f"/t/{table}/{part}" for part in ("", "sheet/", "hands/", "hands/1/"))
    for path in "/", "/history/", "/stats/", *at_table:
        assert player.get(path).status_code == 200, path
    hand_pages = (f"{HANDS}{hand.pk}/change/" for hand in table.hands.filter(number__in=(2, 3)))
    for path in "/admin/", HANDS, TABLES, f"{TABLES}{table.pk}/change/", *hand_pages:
        assert admin.get(path).status_code == 200, path
    records = body(act(admin, HANDS, "export_records")).splitlines()
    return csv_rows(act(admin, HANDS, "export_csv")), list(map(json.loads, records))


def is_marked(table):
    return Table.objects.get(pk=table.pk).damaged_at is not None


@pytest.mark.parametrize("damage", HAND_DAMAGE.values(), ids=HAND_DAMAGE)
def test_a_damaged_hand_says_so_and_stops_nothing_else(cast, admin, table, damage):
    damage()
    player, count = browsing(cast.ava), table.hands.count()
    lines = soup(player.get(f"/t/{table}/hands/")).select(".hands tbody th")
    assert [text(line.a) for line in lines if "Damaged" in line.text] == ["Hand 2"]
    assert listed(admin, TABLES, trouble="damaged") == [table.pk]
    assert listed(admin, trouble="damaged") == [table.hands.get(number=2).pk]
    assert f"{HANDS}?trouble=damaged" in admin.get("/admin/").text
    for path in "", "record.json", "review/":
        response = browsing().get(f"/hand/shared/{path}")
        assert response.status_code in ((409,) if path else (200, 409))
        assert "This hand is damaged" in response.text
        assert not soup(response).select("a[href$='record.json']")

    rows, records = open_everything(player, admin, table)
    assert [row["hand"] for row in rows if row["damaged"] == "1"] == ["2"]
    assert records.pop(-2) == {"table": table.code, "damaged_hands": [2]}
    record = player.get(f"/t/{table}/record.json").json()
    assert json.loads(body(player.get("/history/data.json")))["matches"][0]["record"] == record
    assert (len(record["hands"]), record["damaged_hands"]) == (1, [2])
    assert len(record["other_hands"]) == count - 2
    for each in record, *record["other_hands"], *records:
        assert replay(record_from_json(each)).hands[0].result
    page = soup(admin.get(f"{HANDS}{table.hands.get(number=2).pk}/change/"))
    assert "This hand is damaged" in text(page.select_one("[role=alert]"))
    assert page.select("button[value=audit]")

    Table.objects.update(damaged_at=None)
    assert "Differences: 0" not in text(soup(act(admin, TABLES, "audit"))("p")[-1])
    assert is_marked(table)


@pytest.mark.parametrize("changes", TABLE_DAMAGE, ids=str)
def test_a_damaged_table_says_so_and_its_hands_still_open(cast, admin, table, changes):
    Table.objects.update(**changes)
    player = browsing(cast.ava)
    assert "Damaged" in text(soup(player.get("/history/")).select_one(".matches"))
    assert is_marked(table)
    open_everything(player, admin, table)
    assert f"{TABLES}{table.pk}/" in str(soup(admin.get("/admin/")).select("[data-alert=damaged]"))
    record = player.get(f"/t/{table}/record.json").json()
    assert json.loads(body(player.get("/history/data.json")))["matches"][0]["record"] == record
    assert len(record["other_hands"]) == table.hands.count()
    Table.objects.update(damaged_at=None)
    body(act(admin, TABLES, "audit"))
    assert is_marked(table)


def test_a_sound_match_is_never_marked_even_without_its_names(cast, admin, table):
    Participant.objects.filter(seat=1).delete()
    open_everything(browsing(cast.ava), admin, table)
    assert "damaged_hands" not in browsing(cast.ava).get(f"/t/{table}/record.json").json()
    assert not is_marked(table)


def test_a_match_goes_on_past_a_damaged_hand_which_its_score_sheet_names(cast):
    table = start_table(cast.four, options=SHORT)
    play_until(table, lambda snapshot: snapshot.hand.number == 3)
    second(outcome="Ava")()
    lines = soup(browsing(cast.ava).get(f"/t/{table}/sheet/")).select("tbody th")
    assert ["Damaged" in line.text for line in lines] == [False, True]
    assert is_marked(table)
    assert play_match(table).table.status == Table.Status.FINISHED


def test_the_statistics_leave_a_damaged_hand_out_and_tell_the_admin(client, table):
    second(players=0)()
    assert client.get("/stats.json").json()["games"][0]["hands"] == table.hands.count() - 1
    assert is_marked(table)


def test_the_audit_clears_the_mark_only_once_the_match_is_clean(table):
    move = moves(number=3).get()
    for damage in HAND_DAMAGE["move text"], lambda: (move.save(), second(move_count=1)()):
        damage()
        with pytest.raises(CommandError):
            call_command("audit", verbosity=0)
        assert is_marked(table)
    second(move_count=moves().count())()
    call_command("audit", verbosity=0)
    assert not is_marked(table)
