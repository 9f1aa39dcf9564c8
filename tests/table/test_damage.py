"""A table whose saved play cannot be read says so, and stops nothing else."""

import io
import uuid

import pytest
from django.core.management import call_command

from accounts.models import User
from games import runner, snapshots
from games.models import Hand, Move, Table
from games.services import presence
from tests.support.tables import PASSWORD, connect, now_at, play_hand, play_until, start_table

FAULTS = {
    "nonsense": lambda table: Move.objects.filter(hand__table=table, number=2).update(text="?"),
    "out of turn": lambda table: Move.objects.filter(hand__table=table, number=1).delete(),
    "short deck": lambda table: Hand.objects.filter(table=table).update(deck=["AS"]),
    "no hand": lambda table: Hand.objects.filter(table=table).delete(),
    "unknown game": lambda table: Table.objects.filter(pk=table.pk).update(game="chess"),
    "options": lambda table: Table.objects.filter(pk=table.pk).update(options={"kot": [1]}),
    "score": lambda table: Table.objects.filter(pk=table.pk).update(score="x"),
}


def damaged_table(cast, fault="nonsense"):
    """It is a bot's turn there."""
    table = start_table(cast.four[:2], first=0)
    play_until(table, lambda now: now.move_count == 3)
    connect(table, cast.ava)
    FAULTS[fault](table)
    snapshots.forget_all()
    return table


@pytest.mark.parametrize("fault", FAULTS)
def test_the_table_says_that_it_is_damaged_and_any_player_closes_it(cast, person, fault):
    table = damaged_table(cast, fault)
    babak = person(cast.babak, table)
    assert "Damaged" in babak.client.get("/").text
    page = babak.sees()
    assert "This table is damaged." in page.text and not page.select("[data-card]")
    assert [babak.get(part).status_code for part in ("frame/", "sheet/", "draw/")] == [
        200,
        200,
        204,
    ]
    refusal = babak.tries("play AS")
    assert (refusal.status_code, "damaged" in refusal.text) == (409, True)
    assert person(cast.omid, table).post("close").status_code == 403
    babak.does("close")
    assert "This table is closed" in babak.get().text


@pytest.mark.parametrize("fault", FAULTS)
def test_no_action_at_a_damaged_table_is_a_server_error(cast, person, fault):
    ava = person(cast.ava, damaged_table(cast, fault))
    actions = (
        "seed hint chat sit leave remove readmit bot offer back host allow start rematch setup"
    )
    for action in [*actions.split(), "quit"]:
        assert ava.post(action, seat=2, version=0, text="salam").status_code < 500, action
    assert now_at(ava.table).table.host_id == cast.babak.pk


def test_the_runner_reports_it_once_and_serves_the_others(cast, wait, caplog):
    table, other = damaged_table(cast), start_table([cast.omid], first=1)
    runner.run_due()
    assert now_at(other).move_count == 1
    table.refresh_from_db()
    assert (table.due_at, bool(table.damaged_at)) == (None, True)
    wait(60)
    runner.run_due()
    assert [(record.exc_info, table.code in record.message) for record in caplog.records] == [
        (None, True)
    ]


def test_its_players_can_delete_their_accounts(cast, person):
    table = damaged_table(cast)
    for user in cast.four[:2]:
        person(user).client.post("/accounts/delete/", {"old_password": PASSWORD})
        assert not User.objects.filter(pk=user.pk).exists()
    assert now_at(table).table.status == "closed"


def test_cleanup_closes_it_with_the_rest(cast, wait):
    table, other = damaged_table(cast), start_table([cast.omid], first=0)
    presence.bury_all_but(uuid.uuid4())
    wait(61 * 24 * 3600)
    call_command("cleanup", stdout=io.StringIO())
    assert {now_at(idle).table.status for idle in (table, other)} == {"closed"}


def test_after_a_restart_nobody_stays_present_there_or_elsewhere(cast):
    table, other = damaged_table(cast), start_table([cast.omid], first=0)
    connect(other, cast.omid)
    presence.bury_all_but(uuid.uuid4())
    assert not now_at(table).present and not now_at(other).present


@pytest.mark.parametrize("fault", [{"points": "x"}, {"outcome": "?"}, {"trump": "?"}])
def test_a_damaged_earlier_hand_spoils_neither_play_nor_the_score_sheet(cast, person, fault):
    table = start_table(cast.four)
    play_hand(table)
    play_until(table, lambda now: now.hand.number == 2)
    Hand.objects.filter(number=1).update(**fault)
    ava = person(cast.ava, table)
    assert "Damaged" in ava.sees("sheet/").select_one("#sheet-score tbody").text
    assert ava.sees().select_one("#table")["data-stage"] == "trump"
