"""Nobody's action takes more from the others than it must, and what it takes is seen."""

import pytest

from games import runner
from games.models import Table
from games.services import tables
from games.services.refusals import Conflict
from tests.support.tables import connect, now_at, open_table, play_match, run_dry, start_table

SHORT = {"match_target_points": 1, "hand_target_tricks": 2}


def rematch_of(table):
    return Table.objects.get(code=now_at(table).rematch_code)


@pytest.fixture
def finished(cast):
    table = start_table(cast.four[:2], players=2, options=SHORT)
    play_match(table)
    connect(table, cast.ava)
    connect(table, cast.babak)
    return table


@pytest.mark.parametrize(
    ("action", "fields"), [("sit", {}), ("sit", {"seat": 2}), ("bot", {"seat": 2}), ("quit", {})]
)
def test_what_one_player_does_to_their_seat_refuses_nobody_elses_move(cast, person, action, fields):
    table = start_table(cast.four, first=0)
    person(cast.cyrus, table).does(action, **fields)
    person(cast.ava, table).does("move", move="trump H", version=table.version)


def test_everybody_sees_that_a_seat_changed_hands_until_the_hand_ends(cast, person):
    table = start_table(cast.four[:3], first=0)
    babak = person(cast.babak, table)
    assert not babak.sees().select(".changed-hands")
    person(cast.ava, table).does("offer", seat=3)
    person(cast.omid, table).does("sit")
    [mark] = babak.sees().select("#top .changed-hands")
    assert "Omid took over this seat during the hand" in mark.text
    assert "Earlier in this hand: Nima (bot)" in babak.sees("sheet/").text


def test_an_automatic_start_gives_way_to_a_change_that_got_the_lock_first(cast, person, finished):
    person(cast.ava, finished).does("rematch")
    rematch = rematch_of(finished)
    person(cast.babak, rematch).does("leave")
    with pytest.raises(Conflict):
        tables.start_when_due(rematch.code, rematch.version)
    assert now_at(rematch).stage == "lobby"


def test_a_guests_rematch_waits_for_the_host_who_may_change_the_game(cast, person, finished, wait):
    person(cast.babak, finished).does("rematch")
    rematch = rematch_of(finished)
    wait(60)
    assert runner.run_due() == 0
    person(cast.ava, rematch).does("setup", game="pasur", players=2)
    assert now_at(rematch).table.game == "pasur"


def test_a_rematch_that_both_asked_for_starts_by_itself(cast, person, finished, wait):
    for user in (cast.babak, cast.ava):
        person(user, finished).does("rematch")
    wait(tables.WAIT_FOR_SEEDS.total_seconds())
    run_dry()
    assert now_at(rematch_of(finished)).stage == "trump"


def test_a_host_who_has_stood_up_keeps_the_role_for_a_minute(cast, person, wait):
    table = open_table(cast.four[:2])
    leave = connect(table, cast.ava)
    wait(600)
    person(cast.ava, table).does("leave")
    wait(600)
    leave()
    babak = person(cast.babak, table)
    wait(59)
    assert babak.post("host").status_code == 409
    wait(1)
    babak.does("host")


def test_a_host_who_did_not_play_is_offered_the_rematch(cast, person):
    table = open_table(cast.four[:2], players=2, options=SHORT)
    ava = person(cast.ava, table)
    ava.does("leave")
    ava.does("start")
    play_match(table)
    assert ava.sees().select('#banner [hx-post="rematch/"]')
    ava.does("rematch")
    rematch = now_at(rematch_of(table))
    assert (rematch.table.host_id, rematch.people) == (cast.ava.pk, {1: cast.babak.pk})


def test_start_names_those_who_have_not_sat_down_and_seats_them(cast, person):
    table = open_table([cast.ava])
    ava = person(cast.ava, table)
    ava.does("bot", seat=1)
    for user in (cast.babak, cast.cyrus, cast.darya, cast.omid):
        connect(table, user)
    button = ava.sees().select_one('#starting [hx-post="start/"]')
    assert button.text == "Seat بابک, Cyrus, دریا and start"
    ava.does("start", **{button["name"]: button["value"]})
    assert set(now_at(table).people.values()) == {user.pk for user in cast.four}


def test_the_host_may_start_without_them(cast, person):
    table = open_table([cast.ava])
    connect(table, cast.babak)
    ava = person(cast.ava, table)
    assert not ava.sees().select_one("#start-without").has_attr("name")
    ava.does("start")
    assert now_at(table).people == {0: cast.ava.pk}
