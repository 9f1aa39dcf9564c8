import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.admin import exports
from games.models import Hand
from games.rules.records import read_record
from games.rules.replay import replay
from tests.admin.staff import HANDS, act, csv_rows, finished_hand
from tests.support.tables import new_user, play_match, start_table

SHORT = {"hand_target_tricks": 2}


def test_csv_opens_as_utf8_with_one_plain_value_in_each_cell(inspector, cast):
    hand = finished_hand(cast.four, options=SHORT, first=1)
    assert act(inspector, HANDS, "export_csv").getvalue().startswith(b"\xef\xbb\xbftable,")
    (row,) = csv_rows(act(inspector, HANDS, "export_csv"))
    assert row["table"].split() == [hand.table.code[at : at + 4] for at in (0, 4, 8)]
    assert [row[f"seat_{seat}"] for seat in range(4)] == ["Ava", "بابک", "Cyrus", "دریا"]
    assert (row["first_player"], row["trump"], row["trump_named_by"]) == (
        "بابک",
        hand.trump,
        "person",
    )
    assert (row["outcome"], int(row["winning_side"])) == (hand.outcome, hand.winner)
    assert [int(row["tricks_0"]), int(row["tricks_1"])] == hand.tallies["tricks"]
    assert [int(row["points_0"]), int(row["points_1"])] == hand.points
    assert row["points_2"] == row["surs_0"] == ""
    assert row["link"] == f"http://testserver{HANDS}{hand.pk}/change/"
    assert inspector.get(row["link"]).status_code == 200


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+98 912", "'+98 912"),
        ("-x", "'-x"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\t=1", "'\t=1"),
        ("＝1", "'＝1"),
        ("Ava;=1+1", "Ava;'=1+1"),
        ('Ava, "the Hakem"', 'Ava, "the Hakem"'),
    ],
)
def test_no_name_is_read_as_a_formula(inspector, name, cell):
    start_table([new_user(name)], first=0)
    (row,) = csv_rows(act(inspector, HANDS, "export_csv"))
    assert row["seat_0"] == row["first_player"] == cell


def test_an_export_takes_the_ticked_hands_or_else_all_that_match(inspector, cast, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 2)
    hokm = [start_table([cast.ava]).hands.get() for _ in range(5)]
    start_table([cast.ava], "pasur", 2)

    def exported(*ticked):
        rows = csv_rows(act(inspector, HANDS, "export_csv", *ticked, query="game=hokm"))
        return [row["table"].replace(" ", "") for row in rows]

    assert exported() == [hand.table.code for hand in reversed(hokm)]
    assert exported(hokm[1]) == [hokm[1].table.code]


def test_each_exported_record_replays_to_what_is_stored(inspector, cast):
    play_match(start_table([cast.ava], "pasur", 3, {"match_target_points": 21}))
    finished_hand([cast.ava], "hokm", 2, SHORT)
    start_table([cast.ava])
    lines = act(inspector, HANDS, "export_records").getvalue().splitlines()
    hands = Hand.objects.finished().order_by("-started_at", "-pk")
    assert len(hands) > 2
    for line, hand in zip(lines, hands, strict=True):
        (result,) = replay(read_record(line)).as_json()["hands"]
        assert result == {"outcome": hand.outcome, "points": hand.points, **hand.tallies}


@pytest.mark.parametrize("action", ["export_csv", "export_records"])
def test_an_export_reads_no_batch_before_it_is_asked_for(inspector, cast, monkeypatch, action):
    monkeypatch.setattr(exports, "BATCH", 1)
    for _ in range(3):
        finished_hand(cast.four, options=SHORT | {"match_target_points": 1})
    with CaptureQueriesContext(connection) as queries:
        read_by_then = [len(queries) for _chunk in act(inspector, HANDS, action)]
    assert len(set(read_by_then)) == len(read_by_then) >= 3
