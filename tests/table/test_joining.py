"""Coming late: the waiting page, and asking for a seat or to watch."""

import json
from datetime import timedelta

import pytest

from games.models import JoinRequest, Participant, Table
from games.models.tables import Policy
from games.services import merging, seating, tables, talk
from games.services.permissions import change_between
from tests.support.tables import (
    begin,
    connect,
    hostless_table,
    new_user,
    now_at,
    open_table,
    play_hand,
    play_match,
    play_until,
    start_table,
)
from tests.table.requests import answer, offered, stage


@pytest.fixture
def table(cast):
    """Ava hosts and is here, Babak plays, and two bots fill the table."""
    table = start_table(cast.four[:2], options={"match_target_points": 2})
    connect(table, cast.ava)
    return table


@pytest.fixture
def host(person, cast, table):
    return person(cast.ava, table)


@pytest.fixture
def late(person, cast, table):
    return person(cast.omid, table)


def test_a_latecomer_sees_the_score_and_no_card_chat_or_call(cast, table, late):
    talk.say(table.code, cast.ava.pk, "a family secret")
    tables.set_call_link(table.code, cast.ava.pk, "https://meet.jit.si/a-family-secret")
    play_until(table, lambda now: now.move_count == 7)
    for page in (late.sees(), late.sees("frame/?wait=on")):
        assert page.select_one("#table")["data-stage"] == "outside"
        assert not page.select("[data-card]")
        assert "secret" not in str(page)
    for path in ("frame/", "sheet/?wait=on", "draw/?wait=on", "result/?wait=on"):
        assert late.get(path).status_code == 403
    assert late.post("chat", text="Hello").status_code == 403
    score = play_hand(table).table.score
    assert [int(cell.text) for cell in late.sees().select("#waiting dd")] == score


def test_somebody_who_waits_is_no_spectator(cast, table, host):
    connect(table, cast.omid)
    host.does("allow", chat=False)
    assert "Omid" not in host.get("sheet/").text
    assert not now_at(table).table.departures


def test_the_host_gives_a_bots_seat_to_somebody_who_asked(cast, person, table, host, late):
    late.does("ask")
    late.does("ask")
    assert "Omid asks for a seat" in host.sees().select_one("[data-door=asks]").text
    assert [fields.get("seat") for fields in offered(host, "agree")] == [2, 3, None]
    assert not offered(person(cast.babak, table), "agree")
    assert answer(host, "agree", seat=1).status_code == 409
    assert answer(host, "agree", seat=3).status_code == 204
    assert late.sees().select_one("#table")["data-seat"] == "3"
    assert [owner.user for owner in Participant.objects.newcomers()] == [cast.omid]
    assert not offered(host, "agree")


def test_only_whoever_manages_the_seats_answers(cast, person, table, host, late):
    late.does("ask")
    for other in (late, person(cast.babak, table), person(cast.cyrus, table)):
        assert {answer(other, word).status_code for word in ("agree", "decline")} == {403}
    table.connections.all().delete()
    host.does("allow")
    assert answer(person(cast.babak, table), "agree").status_code == 204


def test_a_player_loses_their_seat_only_after_a_minute_away(wait, cast, table, host, late):
    late.does("ask")
    wait(61)
    assert answer(host, "agree", seat=1).status_code == 204
    assert now_at(table).people == {0: cast.ava.pk, 1: cast.omid.pk}
    assert now_at(table).table.departures == {str(cast.babak.pk): "replaced"}


def test_nobody_is_given_a_second_seat_in_a_hand(cast, person, table, host):
    babak = person(cast.babak, table)
    babak.does("quit")
    babak.does("ask")
    assert answer(host, "agree", seat=2).status_code == 409
    assert answer(host, "agree").status_code == 204
    assert now_at(table).seat_of(cast.babak.pk) == 1


def test_watching_is_granted_to_one_person_and_can_be_ended(cast, person, table, host, late):
    late.does("ask", to="watch")
    answer(host, "agree")
    assert stage(late) != "outside"
    assert not late.sees().select("#hand")
    assert stage(person(cast.cyrus, table)) == "outside"
    host.does("decline", **offered(host, "decline")[0])
    assert stage(late) == "outside"


def test_a_full_lobby_takes_requests_that_outlast_the_start(cast, person):
    table = open_table(cast.four)
    host, late = person(cast.ava, table), person(cast.omid, table)
    assert len(late.sees().select("[hx-post='ask/']")) == 2
    late.does("ask")
    assert "No seat can be given" in host.get().text
    assert answer(host, "agree").status_code == 409
    answer(host, "agree", watch=True)
    host.does("start")
    assert stage(late) == "trump"


def test_a_request_can_be_withdrawn_and_a_stale_answer_does_nothing(table, host, late):
    late.does("ask", to="watch")
    (fields,) = offered(host, "agree")
    late.does("withdraw")
    late.does("ask")
    assert host.post("agree", **fields).status_code == 409
    assert stage(late) == "outside"


def test_a_request_lapses_and_the_pages_are_told(wait, table, host, late):
    late.does("ask")
    asked_at = JoinRequest.objects.get().changed_at
    wait(601)
    assert answer(host, "agree").status_code == 409
    assert "Nobody answered in time" in late.get().text
    before, after = (asked_at + timedelta(seconds=seconds) for seconds in (599, 601))
    assert change_between(now_at(table), before, after)
    late.does("ask")
    assert answer(host, "agree").status_code == 204


def test_requests_are_limited(wait, settings, person, table, host, late):
    settings.HOKM_RATE_LIMITS = True
    late.does("ask")
    answer(host, "decline")
    assert "said no" in late.get().text
    assert late.post("ask").status_code == 429
    wait(61)
    answers = [late.post("ask", to=to).status_code for to in ("sit", "watch") * 4]
    assert answers == [204] * 7 + [429]
    crowd = [person(new_user(), table).post("ask").status_code for _ in range(6)]
    assert crowd == [204] * 5 + [429]
    assert late.post("ask", to="dance").status_code == 422


def test_a_removed_person_stays_out(cast, person):
    table = open_table([cast.ava, cast.omid])
    seating.remove(table.code, cast.ava.pk, 1)
    tables.start(table.code, cast.ava.pk)
    removed = person(cast.omid, table)
    answers = [removed.get(), removed.get("frame/?wait=on"), removed.post("ask")]
    assert {response.status_code for response in answers} == {403}


def test_a_tables_policy_holds(cast, person):
    seats = [cast.ava, cast.babak, "casual", "casual"]
    fixed = person(cast.omid, begin(hostless_table(seats, policy=Policy(fixed_seats=True))))
    answers = [fixed.get(), fixed.post("ask"), fixed.post("ask", to="watch")]
    assert {response.status_code for response in answers} == {403}
    free = begin(hostless_table(seats))
    assert person(cast.omid, free).post("ask", to="watch").status_code == 403
    person(cast.omid, free).does("ask")
    assert answer(person(cast.babak, free), "agree", watch=True).status_code == 403
    assert answer(person(cast.babak, free), "agree").status_code == 204


def test_watchers_and_requests_go_along_to_a_rematch(cast, person, table, host, late):
    late.does("ask", to="watch")
    answer(host, "agree")
    person(cast.cyrus, table).does("ask")
    play_match(table)
    host.does("rematch", lobby=True)
    host.table = late.table = Table.objects.get(previous=table)
    host.does("start")
    assert stage(late) != "outside"
    assert "Cyrus asks for a seat" in host.sees().get_text()


def test_a_request_is_part_of_its_users_data(cast, person, table, host):
    guest = person(new_user("Mahsa", is_guest=True), table)
    guest.does("ask", to="watch")
    answer(host, "agree")
    merging.merge_guest(JoinRequest.objects.get().user_id, cast.omid.pk)
    omid = person(cast.omid, table)
    assert stage(omid) != "outside"
    (kept,) = json.loads(omid.client.get("/history/data.json").getvalue())["account"]["requests"]
    assert (kept["table"], kept["kind"], kept["status"]) == (table.code, "watch", "granted")
    cast.omid.delete()
    assert "Omid" not in host.get("sheet/").text
