"""A turn has one timer. Only time in which nobody could move is given back."""

import uuid

import pytest
from django.utils import timezone

from games import runner
from games.models import Move
from games.runner import Runner
from games.services import clock, presence
from tests.support.tables import connect, now_at, run_dry, start_table


@pytest.fixture
def table(cast, wait):
    """Ava has 60 seconds to name trump, on a site that has been running for some time."""
    clock.beat()
    work_for(wait, 60)
    table = start_table(cast.four, first=0, turn_seconds=60)
    connect(table, cast.babak)
    return table


def work_for(wait, seconds):
    for _ in range(seconds):
        wait(1)
        clock.beat()


def seconds_left(table):
    return (now_at(table).table.deadline - timezone.now()).total_seconds()


def start_a_worker():
    Runner().look()


def test_a_second_workers_start_gives_no_time_back(table, wait, settings):
    settings.REDIS_URL = "redis://unused"
    work_for(wait, 40)
    start_a_worker()
    assert seconds_left(table) == 20


@pytest.mark.parametrize("outage", [3, 3600])
def test_a_restart_gives_back_the_time_of_the_outage_and_no_more(table, wait, outage):
    work_for(wait, 40)
    wait(outage)
    start_a_worker()
    assert seconds_left(table) == 20


def test_of_two_workers_that_see_one_outage_only_one_gives_time_back(table, wait, settings):
    settings.REDIS_URL = "redis://unused"
    work_for(wait, 40)
    wait(30)
    start_a_worker()
    start_a_worker()
    assert seconds_left(table) == 20


def test_a_player_whom_a_restart_cut_off_has_time_to_come_back(cast, table, wait):
    work_for(wait, 58)
    wait(10)
    start_a_worker()
    work_for(wait, 29)
    run_dry()
    assert not now_at(table).seats[0].is_stand_in
    work_for(wait, 1)
    run_dry()
    assert now_at(table).seats[0].is_stand_in


@pytest.mark.parametrize(("left", "given"), [(2, 10), (25, 24)])
def test_a_player_who_is_back_after_a_restart_has_what_was_left_or_ten_seconds(
    cast, table, wait, left, given
):
    work_for(wait, 60 - left)
    wait(10)
    start_a_worker()
    work_for(wait, 1)
    worker = uuid.uuid4()
    connect(table, cast.ava, worker=worker)
    work_for(wait, given - 1)
    connect(table, cast.ava, worker=worker)
    assert seconds_left(table) == 1
    work_for(wait, 1)
    run_dry()
    assert now_at(table).seats[0].is_stand_in


def test_handing_the_seat_to_a_bot_and_back_renews_nothing(cast, person, table, wait):
    ava = person(cast.ava, table)
    wait(50)
    ava.does("bot", seat=0)
    ava.does("back")
    assert seconds_left(table) == 10


def test_leaving_an_empty_table_and_coming_back_renews_nothing(cast, wait):
    table = start_table([cast.ava], first=0, turn_seconds=60)
    leave = connect(table, cast.ava)
    wait(50)
    leave()
    wait(5)
    connect(table, cast.ava)
    assert seconds_left(table) == 10


def test_after_a_time_out_the_seat_can_be_taken_back_once_for_ten_seconds(
    cast, person, table, wait, settings
):
    settings.HOKM_PACE = 1
    ava = person(cast.ava, table)
    wait(60)
    runner.run_due()
    ava.does("back")
    assert seconds_left(table) == 10
    wait(10)
    runner.run_due()
    assert not ava.sees().select('[hx-post="back/"]')
    assert ava.post("back").status_code == 409
    wait(10)
    runner.run_due()
    ava.does("back")
    assert seconds_left(table) == 60


def test_when_the_clock_is_set_back_bots_and_timers_go_on(cast, table, wait, settings):
    settings.HOKM_PACE = 1
    bots_turn, worker = start_table([cast.omid], first=1), Runner()
    worker.look()
    wait(-3600)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner, "MOST_CLAIMED", 0)
        worker.look()
    assert seconds_left(table) == 60
    assert (runner.run_due(), now_at(bots_turn).move_count) == (1, 1)
    wait(60)
    run_dry()
    assert now_at(table).seats[0].is_stand_in


def test_when_the_clock_is_set_back_a_dead_workers_players_still_go(cast, table, wait):
    wait(-3600)
    clock.beat()
    wait(presence.WORKER_LEASE.total_seconds())
    presence.report(survivor := uuid.uuid4())
    presence.bury_expired(survivor)
    assert not now_at(table).present


def test_a_move_made_while_the_search_compiles_is_recorded_as_casual(cast):
    start_table([cast.ava], first=1, bot_level="expert")
    [claim], _ = runner.claim_due(most=1)
    runner.carry_out(claim, bots_are_ready=False)
    assert Move.objects.get().bot_level == "casual"
