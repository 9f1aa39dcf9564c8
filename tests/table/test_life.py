"""Timers, absences, failing bots and restarts, with the clock in the test's hands."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import bots, runner
from games.hokm.rules.vocabulary import parse_move
from games.models import Hand, Move, Table
from tests.support.tables import connect, now_at, play_hand, play_until, run_dry, start_table


def test_with_no_timer_the_table_waits_for_days(cast, wait):
    table = start_table([cast.ava], first=0)
    connect(table, cast.ava)
    wait(30 * 24 * 3600)
    assert (runner.run_due(), now_at(table).state.call) == (0, None)


def test_when_time_runs_out_a_bot_takes_the_seat_openly_before_it_moves(cast, person, wait):
    table = start_table(cast.four, first=0, turn_seconds=30)
    connect(table, cast.babak)
    wait(29)
    assert runner.run_due() == 0
    assert person(cast.babak, table).sees().select_one("#timer")["data-left"] == "1000"
    wait(1)
    runner.run_due()
    assert (now_at(table).seats[0].is_stand_in, Move.objects.count()) == (True, 0)
    assert "Bot playing" in person(cast.babak, table).sees().select_one("#left").text
    ava = person(cast.ava, table)
    assert (ava.offered(), ava.tries("trump H").status_code) == ([], 403)

    runner.run_due()
    assert Hand.objects.get().trump_by_bot
    assert Hand.objects.get().as_hand_record().bot_moves == (1,)
    ava.does("back")
    assert runner.run_due() == 0
    assert ava.tries(ava.offered()[0]).status_code == 204


def test_chat_and_presence_neither_change_the_version_nor_restart_the_timer(cast, person, wait):
    table = start_table(cast.four, first=0, turn_seconds=30, hints=True)
    connect(table, cast.ava)
    before = now_at(table).table
    wait(10)
    connect(table, cast.babak)()
    person(cast.ava, table).does("chat", phrase="one_moment")
    after = now_at(table).table
    assert (after.version, after.deadline) == (before.version, before.deadline)
    assert after.revision > before.revision


def test_a_table_with_nobody_present_stops_and_goes_on_when_someone_returns(cast, person, wait):
    table = start_table([cast.ava], first=0, turn_seconds=30, spectators=True)
    leave = connect(table, cast.ava)
    connect(table, cast.omid)
    wait(20)
    leave()
    wait(3600)
    assert runner.run_due() == 0
    leave = connect(table, cast.ava)
    assert now_at(table).table.deadline == timezone.now() + timedelta(seconds=30)

    wait(30)
    runner.run_due()
    leave()
    assert (runner.run_due(), now_at(table).move_count) == (0, 0)


def test_pace_stretches_the_bots_pause_but_not_the_timer(cast, wait, settings):
    settings.HOKM_PACE = 100
    bots_turn = start_table([cast.ava], first=1)
    my_turn = start_table([cast.ava], first=0, turn_seconds=30)
    connect(my_turn, cast.ava)
    wait(30)
    runner.run_due()
    assert (now_at(bots_turn).move_count, now_at(my_turn).seats[0].is_stand_in) == (0, True)


def test_a_step_that_a_dead_runner_claimed_is_taken_by_another_once(cast, wait):
    table = start_table([cast.ava], first=1)
    [claim], _ = runner.claim_due(most=5)
    assert runner.run_due() == 0
    wait(runner.LEASE.total_seconds())
    assert runner.run_due() == 1
    runner.carry_out(claim)
    assert now_at(table).move_count == 1


def fail(*arguments):
    raise RuntimeError("The strategy broke.")


@pytest.mark.parametrize("strategy", [fail, lambda *_: None, lambda *_: parse_move("trump saras")])
def test_a_bot_with_no_legal_answer_is_rejected_and_can_be_replaced(
    cast, person, monkeypatch, strategy
):
    table = start_table([cast.ava], first=1)
    ava = person(cast.ava, table)
    assert not ava.sees().select_one("#table").has_attr("data-trump-status")
    with monkeypatch.context() as patch:
        patch.setattr(bots, "choose", strategy)
        run_dry()
    page = ava.sees()
    assert (now_at(table).state.call, page.select_one("#table")["data-trump-status"]) == (
        None,
        "rejected",
    )
    assert "has failed" in page.select_one("#status").text
    ava.does("bot", seat=1)
    run_dry()
    assert now_at(table).state.call is not None


def test_a_bot_seat_with_no_strategy_is_rejected(cast):
    table = start_table([cast.ava], first=1, bot_level="retired")
    run_dry()
    assert (now_at(table).seats[1].rejected, now_at(table).state.call) == (True, None)


def test_the_host_hands_an_absent_players_turn_to_a_bot(cast, person):
    table = start_table(cast.four, first=1)
    connect(table, cast.ava)
    assert person(cast.cyrus, table).post("bot", seat=1).status_code == 403
    person(cast.ava, table).does("bot", seat=1)
    run_dry()
    assert now_at(table).to_act == 2


def test_a_player_who_is_here_keeps_the_seat_until_the_table_has_waited_a_minute(
    cast, person, wait
):
    table = start_table(cast.four, first=1)
    connect(table, cast.babak)
    ava = person(cast.ava, table)
    assert [ava.post(action, seat=1).status_code for action in ("bot", "offer")] == [409, 409]
    wait(60)
    assert [ava.post(action, seat=1).status_code for action in ("offer", "bot")] == [409, 204]


def test_when_the_host_is_the_one_who_left_another_player_steps_in(cast, person, wait):
    table = start_table(cast.four, first=0)
    connect(table, cast.darya)
    assert person(cast.omid, table).post("bot", seat=0).status_code == 403
    wait(60)
    person(cast.darya, table).does("bot", seat=0)
    run_dry()
    assert (now_at(table).to_act, now_at(table).table.host_id) == (1, cast.darya.pk)


def test_a_reload_costs_the_host_neither_the_seat_nor_the_role(cast, person, wait):
    table = start_table(cast.four, first=0)
    leave = connect(table, cast.ava)
    wait(600)
    leave()
    babak = person(cast.babak, table)
    babak.does("bot", seat=0)
    assert babak.post("offer", seat=0).status_code == 409
    assert now_at(table).table.host_id == cast.ava.pk
    person(cast.ava, table).does("back")
    assert person(cast.ava, table).post("back").status_code == 409


def test_a_host_who_walks_away_from_an_open_page_does_not_lock_the_table(cast, person, wait):
    table = start_table(cast.four, first=0)
    connect(table, cast.ava)
    babak = person(cast.babak, table)
    assert babak.post("bot", seat=0).status_code == 403
    wait(60)
    assert babak.post("bot", seat=2).status_code == 403
    babak.does("bot", seat=0)
    run_dry()
    assert now_at(table).to_act == 1


def test_the_role_of_a_host_who_has_gone_can_be_claimed_after_a_minute(cast, person, wait):
    table = start_table(cast.four)
    leave = connect(table, cast.ava)
    wait(100)
    babak = person(cast.babak, table)
    assert babak.post("host").status_code == 409
    leave()
    wait(59)
    assert babak.post("host").status_code == 409
    wait(1)
    babak.does("host")
    assert now_at(table).table.host_id == cast.babak.pk


def test_a_newcomer_takes_over_a_seat_and_its_old_owner_loses_sight_of_it(cast, person, wait):
    table = start_table(cast.four, first=1)
    omid = person(cast.omid, table)
    assert omid.get("frame/").status_code == 403
    wait(60)
    person(cast.ava, table).does("offer", seat=1)
    assert "Take the empty seat" in omid.get().text and "data-card" not in omid.get().text
    omid.does("sit")
    assert omid.tries("trump S").status_code == 204
    assert person(cast.babak, table).get("frame/").status_code == 403
    owners = now_at(table).hand.participants.filter(seat=1).values_list("user", "replaced")
    assert list(owners) == [(cast.babak.pk, True), (cast.omid.pk, False)]


def test_nobody_gets_to_see_two_seats_cards_in_one_hand(cast, person, wait):
    table = start_table(cast.four, first=1)
    ava, cyrus = person(cast.ava, table), person(cast.cyrus, table)
    wait(60)
    ava.does("offer", seat=1)
    assert cyrus.post("sit", seat=1).status_code == 409
    cyrus.does("quit")
    assert cyrus.post("sit", seat=1).status_code == 403


def test_the_next_deal_waits_for_every_seat_to_be_filled(cast, person, wait):
    table = start_table(cast.four)
    play_hand(table)
    wait(60)
    person(cast.ava, table).does("offer", seat=2)
    assert runner.run_due() == 0
    person(cast.omid, table).does("sit")
    assert (
        play_until(table, lambda now: now.hand.number == 2).hand.participants.get(seat=2).user
        == cast.omid
    )


def test_leaving_a_match_leaves_a_bot_and_the_last_to_leave_closes_it(cast, person):
    table = start_table(cast.four[:2])
    person(cast.ava, table).does("quit")
    now = now_at(table)
    assert (now.seats[0].bot_level, now.table.host_id) == ("casual", cast.babak.pk)
    person(cast.babak, table).does("quit")
    assert (now_at(table).table.status, runner.run_due()) == ("closed", 0)


def test_a_claim_takes_the_tables_that_fall_due_just_after_the_first(cast, wait):
    now, tables = timezone.now(), [start_table([person], first=1) for person in cast.four]
    for table, seconds in zip(tables, (1, 1.05, 1.1, 1.2), strict=True):
        Table.objects.filter(pk=table.pk).update(due_at=now + timedelta(seconds=seconds))
    assert runner.claim_due(most=9, ahead=runner.AHEAD) == ([], now + timedelta(seconds=1))
    wait(1)
    claims, next_due = runner.claim_due(most=9, ahead=runner.AHEAD)
    assert [claim.code for claim in claims] == [table.code for table in tables[:3]]
    assert next_due == now + timedelta(seconds=1.2)
