"""Tables that another app opens: with given seats, with no host, and under a policy."""

import re
from pathlib import Path

import pytest

from games.models import Move, Result, Table
from games.models.tables import Policy
from games.services import housekeeping, seating, tables
from games.services.schedule import WAIT_FOR_SEEDS
from tests.admin.staff import TABLES, act, client_of, listed, staff_member
from tests.support.tables import begin, connect, hostless_table, now_at, play_match, run_dry

SHORT = {"match_target_points": 1, "hand_target_tricks": 2}
FIXED, UNATTENDED = Policy(fixed_seats=True), Policy(runs_unattended=True)
DAY = 24 * 60 * 60


def actions(page):
    return {button["hx-post"] for button in page.select("[hx-post]")} - {"chat/"}


def test_the_example_in_the_docs_plays_itself_to_a_result(cast, wait):
    page = Path("docs/contributors/tables.md").read_text()
    opening, counting = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    names = {"ava": cast.ava, "babak": cast.babak, "cyrus": cast.cyrus}
    exec(opening, names)
    for _ in range(5):
        wait(60)
        run_dry()
    exec(counting, names)
    result = names["table"].result
    winners = [cast.ava, cast.cyrus] if result.winner == 0 else [cast.babak]
    assert names["wins"] == {user.pk: 1 for user in winners}
    assert result.bot_moves == result.moves
    assert set(Move.objects.values_list("bot_level", flat=True)) == {"casual"}


def test_a_host_need_not_sit_and_the_seats_are_as_given(cast, person):
    setup = tables.Setup.of(hostless_table(cast.four))
    table = tables.open_table(setup, {1: "expert", 3: cast.babak.pk}, host_id=cast.ava.pk)
    person(cast.ava, table).does("start")
    now = now_at(table)
    assert now.people == {3: cast.babak.pk}
    assert [seat.bot_level for seat in now.seats.values()] == ["casual", "expert", "casual", ""]


def test_a_table_that_could_not_work_is_not_opened(cast):
    setup = tables.Setup.of(hostless_table(cast.four[:2]))
    with pytest.raises(ValueError, match="no seats"):
        tables.open_table(setup, {2: cast.ava.pk})
    with pytest.raises(ValueError, match="fixed seats"):
        tables.open_table(setup, {0: cast.ava.pk}, host_id=cast.ava.pk, policy=FIXED)
    assert Table.objects.count() == 1


def test_with_no_host_a_table_starts_by_itself_whoever_comes_and_goes(cast, person, wait):
    table = hostless_table(cast.four)
    person(cast.ava, table).does("leave")
    person(cast.omid, table).does("sit")
    cast.babak.delete()
    wait(WAIT_FOR_SEEDS.total_seconds())
    run_dry()
    now = now_at(table)
    assert (now.table.status, now.table.host_id) == ("playing", None)
    assert now.people == {0: cast.omid.pk, 2: cast.cyrus.pk, 3: cast.darya.pk}


@pytest.mark.parametrize("action", ["host", "close", "allow", "start", "readmit", "setup"])
def test_nobody_gains_a_hosts_powers_by_waiting(cast, person, wait, action):
    table = begin(hostless_table(cast.four))
    wait(600)
    ava = person(cast.ava, table)
    assert f"{action}/" not in actions(ava.sees()) | actions(ava.sees("sheet/"))
    assert ava.post(action, hints="true").status_code == 403


def test_no_page_speaks_of_a_host_where_there_is_none(cast, person):
    table = hostless_table(cast.four, SHORT, chat=False)
    ava, admin = person(cast.ava, table), client_of(staff_member("inspector"))
    for advance in (now_at, begin, play_match):
        advance(table)
        connect(table, cast.ava)
        pages = [ava.sees(path) for path in ("", "frame/", "sheet/", "hands/")]
        assert not any("host" in page.text.lower() for page in pages)
        assert "The host" not in person(cast.omid, table).get().text
        for path in ("/", "/history/", "/history/data.json"):
            assert ava.client.get(path).status_code == 200
        assert listed(admin, TABLES, q="Ava") == [table.pk]
        assert "Host" not in admin.get(f"{TABLES}{table.pk}/change/").text
    assert ava.sees("hands/1/")


def test_staff_and_cleanup_close_a_table_with_no_host(cast, wait):
    closed, idle = (begin(hostless_table(cast.four)) for _ in range(2))
    act(client_of(staff_member("moderator")), TABLES, "close", closed, confirmed="1")
    wait(61 * DAY)
    assert housekeeping.clean_up()[:2] == (1, 1)
    assert list(Table.objects.values_list("pk", "status")) == [(idle.pk, "closed")]
    assert not Result.objects.exists()


def test_fixed_seats_keep_the_lobby_private_and_still(cast, person):
    table = hostless_table([*cast.four[:3], "casual"], policy=FIXED)
    ava, omid = person(cast.ava, table), person(cast.omid, table)
    assert actions(ava.sees()) == set()
    refused = [omid.get(), omid.post("sit"), ava.post("sit", seat=3), ava.post("leave")]
    assert [response.status_code for response in refused] == [403] * 4


def test_spectators_may_watch_fixed_seats_but_not_take_one(cast, person):
    omid = person(cast.omid, hostless_table([cast.ava, "casual"], policy=FIXED, spectators=True))
    assert actions(omid.sees()) == set()
    assert omid.post("sit").status_code == 403


def test_at_fixed_seats_nobody_replaces_another_or_chooses_a_bot(cast, person, wait):
    table = begin(hostless_table([*cast.four[:3], "casual"], policy=FIXED, turn_seconds=300))
    wait(120)
    ava = person(cast.ava, table)
    for seat in (1, 2, 3):
        assert ava.post("offer", seat=seat).status_code == 403
        assert ava.post("bot", seat=seat, bot_level="expert").status_code == 403
    ava.does("bot", seat=0, bot_level="expert")
    assert now_at(table).seats[0].bot_level == "casual"
    ava.does("back")


def test_fixed_seats_with_no_timer_can_still_be_unblocked(cast, person, wait):
    table = begin(hostless_table(cast.four[:2], policy=FIXED))
    slow = now_at(table).to_act
    other = person(cast.four[1 - slow], table)
    assert other.post("bot", seat=slow).status_code == 403
    wait(60)
    other.does("bot", seat=slow)
    seating.reject_bot(table.code, now_at(table).table.version)
    assert "bot/" in actions(other.sees())
    other.does("bot", seat=slow, bot_level="expert")
    assert (now_at(table).actor.bot_level, now_at(table).actor.rejected) == ("casual", False)


@pytest.mark.parametrize(("policy", "status"), [(Policy(), "playing"), (UNATTENDED, "finished")])
def test_timers_run_for_the_absent_only_if_the_policy_says_so(cast, wait, policy, status):
    table = begin(hostless_table(cast.four[:2], SHORT, policy=policy, turn_seconds=15))
    for _ in range(3):
        wait(60)
        run_dry()
    assert now_at(table).table.status == status


@pytest.mark.parametrize(("policy", "status"), [(Policy(), "closed"), (UNATTENDED, "finished")])
def test_a_match_outlasts_its_last_person_only_if_the_policy_says_so(cast, person, policy, status):
    table = begin(hostless_table(cast.four[:2], SHORT, policy=policy))
    person(cast.ava, table).does("quit")
    cast.babak.delete()
    run_dry()
    assert now_at(table).table.status == status


def test_bots_alone_play_a_match(db):
    table = begin(hostless_table(["casual", "casual"], SHORT))
    run_dry()
    assert Result.objects.get().table == table


def test_a_policy_can_rule_out_a_rematch(cast, person):
    table = begin(hostless_table(cast.four[:2], SHORT, policy=Policy(allows_rematch=False)))
    play_match(table)
    ava = person(cast.ava, table)
    assert "rematch/" not in actions(ava.sees())
    assert ava.post("rematch").status_code == 403


def test_a_rematch_keeps_the_policy_gains_no_host_and_seats_those_who_are_here(cast, person, wait):
    table = begin(hostless_table([*cast.four[:3], "casual"], SHORT, policy=FIXED))
    play_match(table)
    connect(table, cast.cyrus)
    person(cast.ava, table).does("rematch")
    wait(WAIT_FOR_SEEDS.total_seconds())
    run_dry()
    now = now_at(now_at(table).table.rematch)
    assert (now.table.status, now.table.host_id, now.table.policy) == ("playing", None, FIXED)
    assert now.people == {0: cast.ava.pk, 2: cast.cyrus.pk}
