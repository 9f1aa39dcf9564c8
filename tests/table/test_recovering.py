"""A guest who has lost their browser says "that is me"."""

import pytest

from accounts.models import User
from games.models import Participant, Table
from games.models.tables import Policy
from games.presenters.roster import roster_of
from games.services import merging, seating
from games.services.audit import audit
from tests.support.tables import (
    PASSWORD,
    begin,
    connect,
    hostless_table,
    now_at,
    open_table,
    play_until,
    start_table,
)
from tests.table.requests import answer, offered, stage


@pytest.fixture
def guests(db, wait):
    """Mahsa's first browser, her second, and a third."""
    return [User.objects.create_guest(name) for name in ("Mahsa", "مهسا", "Nima")]


@pytest.fixture
def table(cast, guests):
    """Ava hosts and is here. Mahsa is her opponent in seat 1, and Cyrus her partner."""
    table = start_table([cast.ava, guests[0], cast.cyrus])
    connect(table, cast.ava)
    play_until(table, lambda now: now.move_count > 2 and now.to_act == 1)
    return table


@pytest.fixture
def host(person, cast, table):
    return person(cast.ava, table)


@pytest.fixture
def first(person, guests, table):
    return person(guests[0], table)


@pytest.fixture
def second(person, guests, table):
    return person(guests[1], table)


def held(person):
    return {card["data-card"] for card in person.sees().select("#hand [data-card]")}


def test_the_seat_moves_and_everybody_is_told(wait, cast, person, table, host, first, second):
    cards, move = held(first), now_at(table).move_count + 1
    wait(61)
    assert [button["value"] for button in second.sees().select("[hx-post='recover/']")] == ["1"]
    second.does("recover", seat=1)
    assert not held(second)
    assert answer(host, "agree").status_code == 204
    assert held(second) == cards
    assert (stage(first), held(first)) == ("outside", set())
    assert first.tries(str(now_at(table).state.legal_moves()[0])).status_code == 403
    for viewer in (host, first, person(cast.cyrus, table)):
        news = viewer.sees().select_one("[data-door]").text
        assert news == "The place of Mahsa has moved to مهسا, in another browser. Ava agreed."
    assert second.tries(str(now_at(table).state.legal_moves()[0])).status_code == 204
    ((old, new),) = roster_of(now_at(table).hand).handovers()
    assert (old.name, new.name, new.from_move) == ("Mahsa", "مهسا", move)
    assert Participant.objects.newcomers().get().name == "مهسا"
    assert [batch.findings for batch in audit(Table.objects.all())] == [[]]


def test_a_name_alone_gives_nothing_and_nobody_agrees_to_their_own_claim(
    wait, cast, person, table, host
):
    namesake = person(User.objects.create_guest("Mahsa"), table)
    assert namesake.post("sit", seat=1).status_code == 409
    namesake.does("recover", seat=1)
    wait(61)
    for other in (namesake, person(cast.cyrus, table), person(cast.omid, table)):
        assert answer(other, "agree").status_code == 403
    assert not held(namesake)


def test_only_a_guests_seat_can_be_asked_for(wait, guests, host, second):
    assert [second.post("recover", seat=seat).status_code for seat in (0, 3, 9)] == [403, 403, 422]
    second.does("recover", seat=1)
    guests[0].set_password(PASSWORD)
    guests[0].save()
    wait(61)
    assert answer(host, "agree").status_code == 409


def test_a_player_cannot_ask_for_another_seats_cards(cast, person, table, host):
    cyrus = person(cast.cyrus, table)
    assert host.post("recover", seat=1).status_code == 409
    cyrus.does("quit")
    assert cyrus.post("recover", seat=1).status_code == 403


@pytest.mark.parametrize("objector", ["owner", "player"])
def test_a_host_with_a_second_browser_must_wait_for_objections(
    wait, cast, guests, person, table, host, first, second, objector
):
    connect(table, guests[0])
    wait(61)
    second.does("recover", seat=1)
    assert "says they are you" in first.sees().select_one("[data-door=urgent]").text
    wait(29)
    assert not offered(host, "agree")
    assert answer(host, "agree").status_code == 409
    answer(first if objector == "owner" else person(cast.cyrus, table), "decline")
    wait(2)
    assert answer(host, "agree").status_code == 409
    assert held(first) and not held(second)


def test_the_first_browser_can_agree_at_once(first, second):
    second.does("recover", seat=1)
    assert answer(first, "agree").status_code == 204
    assert held(second)


def test_the_first_browser_takes_its_seat_back_however_far_it_was_passed(
    wait, guests, person, table, host, first, second
):
    cards, third = held(first), person(guests[2], table)
    for claimant in (second, third):
        claimant.does("recover", seat=1)
        wait(31)
        answer(host, "agree")
    assert held(third) == cards
    first.does("undo")
    assert (held(first), held(third)) == (cards, set())
    assert {one.post("undo").status_code for one in (first, second, third)} == {409}
    assert "Mahsa has taken their place back" in host.sees("sheet/").get_text()
    owners = roster_of(now_at(table).hand).owners_of(1)
    assert [owner.name for owner in owners] == ["Mahsa", "مهسا", "Nima", "Mahsa"]


@pytest.mark.parametrize("is_seated", [True, False])
def test_a_lost_host_gets_the_role_back_on_a_players_word(wait, cast, guests, person, is_seated):
    table = open_table([guests[0], cast.babak])
    if not is_seated:
        seating.stand_up(table.code, guests[0].pk)
    second = person(guests[1], table)
    second.does("sit", seat=2)
    (button,) = second.sees().select("[hx-post='recover/']")
    second.does("recover", seat=button.get("value", ""))
    wait(31)
    assert answer(second, "agree").status_code == 403
    assert answer(person(cast.babak, table), "agree").status_code == 204
    now = now_at(table)
    assert now.table.host_id == guests[1].pk
    assert now.people == {0 if is_seated else 2: guests[1].pk, 1: cast.babak.pk}
    connect(table, guests[0])
    second.does("start", seat_standing=True)
    assert now_at(table).seat_of(guests[0].pk) is None


def test_fixed_seats_do_not_move(cast, guests, person):
    seats = [cast.ava, guests[0], "casual", "casual"]
    table = begin(hostless_table(seats, policy=Policy(fixed_seats=True), spectators=True))
    assert person(guests[1], table).post("recover", seat=1).status_code == 403


def test_joining_the_two_guests_leaves_nothing_to_undo(guests, first, second):
    second.does("recover", seat=1)
    answer(first, "agree")
    merging.merge_guest(guests[1].pk, guests[0].pk)
    assert held(first)
    assert not first.sees("sheet/").select("#door")
