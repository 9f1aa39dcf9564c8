from collections import Counter
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from circles.models import Circle, NextMatch
from circles.services import evenings
from common import ratelimits
from games.models import Table
from games.services import seating
from tests.circles.family import (
    arrive,
    bench,
    go_on,
    live_tables,
    member,
    play_out,
    relatives,
    seated,
    start_circle,
)
from tests.history.pages import browsing
from tests.support.tables import begin, connect, new_user, play_hand, play_match, start_table

pytestmark = pytest.mark.django_db(transaction=True)


def post(user, circle, path, **fields):
    return browsing(user).post(f"{circle.get_absolute_url()}{path}/", fields)


def evening(count, **customs):
    people = relatives(count)
    circle = start_circle(people, **customs)
    leavings = {person: arrive(circle, person) for person in people}
    return circle, people, leavings


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def winners_and_losers(table):
    at = seated(table)
    return ([at[seat] for seat in at if (seat % 2 == table.winner) is won] for won in (True, False))


def test_the_contract_from_a_new_circle_to_its_table(cast):
    fields = {"name": "  دورهمي  ما ", "game": "pasur", "players": 2, "match_target_points": 21}
    address = browsing(cast.ava).post("/circles/new/", fields).url
    circle = Circle.objects.get()
    assert (address, circle.name) == (f"/c/{circle.code}/", "دورهمي ما")
    assert post(cast.babak, circle, "tables/new").status_code == 403
    assert post(cast.babak, circle, "join").status_code == 302
    assert post(cast.babak, circle, "tables/new", turn_seconds=30, players="").url.startswith("/t/")
    table = Table.objects.get()
    assert (table.host, table.game, table.players, table.turn_seconds) == (
        cast.babak,
        "pasur",
        2,
        30,
    )
    assert table.options["match_target_points"] == 21
    post(cast.babak, circle, "tables/new", game="Hokm")
    assert Table.objects.latest("pk").options["match_target_points"] == 7


@pytest.mark.parametrize("fields", [{}, {"name": "x" * 51}, {"name": "A", "players": 5}])
def test_a_bad_new_circle_is_refused_and_keeps_what_was_typed(cast, fields):
    response = browsing(cast.ava).post("/circles/new/", fields)
    assert (response.status_code, Circle.objects.count()) == (422, 0)
    assert fields.get("name", 'role="alert"') in response.text


def test_one_tap_seats_nine_and_a_second_tap_seats_nobody():
    circle, people, _ = evening(9)
    assert post(people[8], circle, "seat", seatings=0).status_code == 302
    assert post(people[0], circle, "seat", seatings=0).status_code == 409
    assert post(people[0], circle, "seat").status_code == 409
    assert [len(seated(table)) for table in live_tables(circle)] == [4, 4]
    assert bench(circle) == [people[8]]


def test_only_those_who_are_here_and_free_are_seated():
    circle, people, leavings = evening(7)
    gone, resting, elsewhere, once_elsewhere = people[:4]
    leavings[gone]()
    post(resting, circle, "rest")
    connect(start_table([elsewhere]), elsewhere)
    start_table([once_elsewhere])
    post(gone, circle, "seat")
    (table,) = live_tables(circle)
    assert set(seated(table).values()) == set(people[3:])


def test_winners_stay_and_the_bench_comes_in_in_order():
    circle, people, _ = evening(6)
    post(people[0], circle, "seat")
    (table,) = live_tables(circle)
    latecomer = new_user("Latecomer")
    post(latecomer, circle, "join")
    arrive(circle, latecomer)
    winners, losers = winners_and_losers(play_out(table))
    assert bench(circle) == [*people[4:], latecomer]
    (second,) = go_on(circle)
    assert set(seated(second).values()) == {*winners, *people[4:]}
    assert bench(circle)[0] == latecomer and set(bench(circle)[1:]) == set(losers)


def test_five_take_turns_on_the_bench_in_a_new_draw():
    circle, people, _ = evening(5, after_match="new_draw", partners="rotated")
    post(people[0], circle, "seat")
    sat_out = Counter(bench(circle))
    for seed in range(4):
        play_out(live_tables(circle)[0], seed)
        go_on(circle)
        sat_out.update(bench(circle))
    assert sat_out == Counter(people)


def test_the_same_four_rotate_through_their_three_pairings():
    circle, people, _ = evening(4, after_match="same", partners="rotated")
    post(people[0], circle, "seat")
    partners = set()
    for seed in range(3):
        at = seated(play_out(live_tables(circle)[0], seed))
        partners |= {at[(seat + 2) % 4] for seat in at if at[seat] == people[0]}
        go_on(circle)
    assert partners == set(people[1:])


def test_a_leaver_and_somebody_whom_a_bot_finished_for_are_not_dealt_in_again():
    circle, people, leavings = evening(5, after_match="same")
    post(people[0], circle, "seat")
    (table,) = live_tables(circle)
    connect(begin(table), people[0])
    number = {user: seat for seat, user in seated(table).items()}[people[2]]
    seating.put_bot(table.code, people[2].pk, number, None)
    play_match(table)
    leavings[people[1]]()
    # They may only be changing pages, so the table waits a moment to see.
    assert go_on(circle) == []
    with later(seconds=6):
        (second,) = go_on(circle)
    assert set(seated(second).values()) == {people[0], people[3], people[4]}


def test_a_short_absence_keeps_a_place_on_the_bench_and_a_long_one_does_not():
    circle, people, leavings = evening(3)
    leavings[people[0]]()
    with later(minutes=10):
        leave_again = arrive(circle, people[0])
        assert bench(circle) == people
        leave_again()
    with later(minutes=45):
        arrive(circle, people[0])
        assert bench(circle) == [*people[1:], people[0]]


def test_two_tables_that_end_together_take_nobody_twice():
    circle, people, _ = evening(9)
    post(people[0], circle, "seat")
    for table in live_tables(circle):
        play_out(table)
    everybody = [person for table in go_on(circle) for person in seated(table).values()]
    assert len(everybody) == len(set(everybody)) == 8 and people[8] in everybody
    evenings.go_on_when_due()
    assert len(live_tables(circle)) == 2


def test_a_player_can_stop_their_table_going_on_and_only_a_keeper_can_close_one_in_play():
    circle, people, _ = evening(5)
    post(people[0], circle, "seat")
    (table,) = live_tables(circle)
    assert post(people[1], circle, "stop", table=table.code).status_code == 403
    play_out(table)
    assert post(people[4], circle, "stop", table=table.code).status_code == 403
    assert post(people[1], circle, "stop", table=table.code).status_code == 302
    assert not NextMatch.objects.exists() and len(bench(circle)) == 5
    post(people[0], circle, "seat")
    post(people[0], circle, "stop", table=live_tables(circle)[0].code)
    assert live_tables(circle) == []


def test_a_table_that_everybody_walked_away_from_holds_nobody():
    circle, people, _ = evening(4)
    post(people[0], circle, "seat")
    begin(live_tables(circle)[0])
    assert bench(circle) == []
    with later(minutes=3):
        assert set(bench(circle)) == set(people)


def test_partners_choose_each_other_and_only_a_keeper_parts_a_pair():
    circle, people, _ = evening(4, partners="chosen")
    ava, babak, cyrus, darya = (member(circle, person).pk for person in people)
    post(people[1], circle, "partner", partner=darya)
    assert post(people[2], circle, "partner", partner=darya).status_code == 409
    assert post(people[2], circle, "partner", partner=ava, member=babak).status_code == 403
    assert post(people[2], circle, "partner", partner=cyrus).status_code == 422
    post(people[0], circle, "seat")
    number = {user: seat for seat, user in seated(live_tables(circle)[0]).items()}
    assert abs(number[people[1]] - number[people[3]]) == 2
    post(people[0], circle, "partner", partner=darya, member=cyrus)
    assert [member(circle, person).partner_id for person in people] == [None, None, darya, cyrus]


def test_members_watch_and_replay_and_others_do_neither(cast):
    circle = start_circle([cast.ava, cast.babak], fields={"match_target_points": 7})
    address = post(cast.ava, circle, "tables/new").url
    browsing(cast.ava).post(f"{address}sit/", {"seat": 0})
    browsing(cast.ava).post(f"{address}start/")
    watched = browsing(cast.babak).get(address)
    assert watched.status_code == 200 and "data-seat=" not in watched.text
    assert browsing(cast.babak).get(f"{address}hands/1/").status_code == 404
    play_hand(Table.objects.get())
    assert browsing(cast.babak).get(f"{address}hands/1/").status_code == 200
    assert browsing(cast.babak).post(f"{address}hands/1/share/").status_code == 403
    for path in (f"{address}frame/", f"{address}hands/1/"):
        assert browsing(cast.omid).get(path).status_code == 403
    post(cast.omid, circle, "join")
    assert browsing(cast.omid).get(f"{address}frame/").status_code == 200


def test_a_visitor_at_a_circles_table_is_not_shown_its_link(cast):
    circle = start_circle([cast.ava])
    address = post(cast.ava, circle, "tables/new").url
    assert circle.code in browsing(cast.ava).get(address).text
    browsing(cast.omid).post(f"{address}sit/", {"seat": 1})
    browsing(cast.ava).post(f"{address}start/")
    play_match(Table.objects.get())
    assert circle.code not in browsing(cast.omid).get(address).text
    browsing(cast.omid).post(f"{address}rematch/")
    assert Table.objects.filter(venue=circle.pk).count() == 2


def test_chat_stays_text_and_earlier_lines_can_be_read(cast):
    circle = start_circle([cast.ava])
    for number in range(41):
        ratelimits.forget_all()
        post(cast.ava, circle, "say", text=f"<b>{number}</b>")
    page = browsing(cast.ava).get(circle.get_absolute_url()).text
    assert "&lt;b&gt;40&lt;" in page and "&lt;b&gt;0&lt;" not in page
    earlier = page.split('href="chat/')[1].split('"')[0]
    assert "&lt;b&gt;0&lt;" in browsing(cast.ava).get(f"/c/{circle.code}/chat/{earlier}").text
    assert post(cast.ava, circle, "say", text=" ").status_code == 422
    assert post(cast.omid, circle, "say", text="Hello").status_code == 403


def test_keepers_save_games_and_choose_how_the_circle_sits(cast):
    circle = start_circle([cast.ava, cast.babak])
    for path in ("games/new", "customs"):
        assert post(cast.babak, circle, path).status_code == 403
    post(cast.ava, circle, "games/new", game="pasur", players=2)
    post(cast.ava, circle, "customs", partners=" Rotated")
    assert post(cast.ava, circle, "customs", after_match="losers").status_code == 422
    circle.refresh_from_db()
    assert (circle.partners, circle.after_match) == ("rotated", "winners_stay")
    hokm, pasur = circle.games.all()
    arrive(circle, cast.ava), arrive(circle, cast.babak)
    post(cast.babak, circle, "seat", saved=pasur.pk)
    assert live_tables(circle)[0].game == "pasur"
    assert post(cast.ava, circle, f"games/{hokm.pk}/remove").status_code == 302
    assert post(cast.ava, circle, f"games/{pasur.pk}/remove").status_code == 409
    assert "Pasur for 2" in browsing(cast.babak).get(f"/c/{circle.code}/games/").text
