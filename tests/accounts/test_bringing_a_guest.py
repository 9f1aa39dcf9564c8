"""A guest who logs in to an account brings their seats and history along."""

import pytest
from django.contrib.auth import get_user

from accounts.models import User
from games.models import Participant, Table
from games.presenters.history.profile import profile_of
from games.rules.proof import commit
from games.services import dealing, seating, sharing, talk
from tests.accounts.steps import DAMAGES, damaged_table, log_in, soup
from tests.admin.staff import staff_member
from tests.support.tables import now_at, open_table, play_hand, play_match, start_table

SHORT = {"hand_target_tricks": 2, "match_target_points": 1}


def bring(client, username="ava", **more):
    response = log_in(client, username, bring_guest="on", **more)
    return client.get(response.url).text if response.status_code == 302 else None


def test_only_a_guest_is_offered_it(client, cast):
    assert not soup(client.get("/accounts/login/")).select("[name=bring_guest]")
    client.post("/accounts/guest/", {"display_name": "<b>Ava</b>"})
    box = soup(client.get("/accounts/login/")).select_one("[name=bring_guest][checked]")
    assert "<b>Ava</b>" in box.parent.get_text()


def test_a_match_goes_on_with_the_seat_host_role_chat_and_seed(client, guest, cast):
    table = start_table([guest, cast.babak])
    talk.say(table.code, guest.pk, "Salam")
    dealing.add_seed(table.code, guest.pk, commit(table.next_secret), "a" * 32)
    before = now_at(table)

    assert "now in this account" in bring(client)

    now = now_at(table)
    assert (now.people[0], now.seats[0].name, now.seats[0].bot_level) == (cast.ava.pk, "Ava", "")
    assert (now.table.host_id, now.table.version) == (cast.ava.pk, before.table.version)
    assert [(line.name, line.text) for line in now.chat] == [("Ava", "Salam")]
    assert now.table.next_seeds == {str(cast.ava.pk): "a" * 32}
    assert not User.objects.filter(pk=guest.pk).exists()
    assert play_hand(table).state.result


def test_finished_matches_figures_and_shared_links_come_too(client, guest, cast):
    table = start_table([guest], options=SHORT)
    play_match(table)
    hand, figures = table.hands.get(number=1), profile_of(guest.pk)
    sharing.set_sharing(hand, guest.pk, shared=True)
    bring(client)
    assert profile_of(cast.ava.pk) == figures != []
    assert (now_at(table).people, now_at(table).table.host_id) == ({0: cast.ava.pk}, cast.ava.pk)
    assert sharing.shared_hand(hand.share_token).hand == hand
    assert hand.participants.get(user=cast.ava).name == "مهسا"


@pytest.mark.parametrize("make", [open_table, start_table])
def test_where_both_sit_the_account_keeps_its_own_seat_only(client, guest, cast, make):
    table = make([guest, cast.babak, cast.ava])
    assert "seat was given up" in bring(client)
    now = now_at(table)
    assert (now.people, now.table.host_id) == ({1: cast.babak.pk, 2: cast.ava.pk}, cast.ava.pk)
    assert now.table.departures == {}


def test_an_account_that_saw_other_cards_in_this_hand_gets_no_second_look(client, guest, cast):
    table = start_table([cast.babak, cast.ava, guest])
    seating.leave(table.code, cast.ava.pk)
    bring(client)
    assert now_at(table).people == {0: cast.babak.pk}


def test_the_cards_that_the_guest_saw_count_against_the_account(client, guest, cast):
    table = start_table([cast.babak, guest])
    seating.leave(table.code, guest.pk)
    bring(client)
    seating.offer_seat(table.code, cast.babak.pk, 2)
    assert "seen another seat" in client.post(f"/t/{table.code}/sit/", {"seat": 2}).text


def test_a_hand_that_both_finished_counts_once(client, guest, cast):
    table = start_table([guest, cast.ava], options=SHORT)
    play_match(table)
    figures = profile_of(cast.ava.pk)[0].figures
    bring(client)
    assert profile_of(cast.ava.pk)[0].figures == figures
    assert now_at(table).people == {1: cast.ava.pk}
    assert not Participant.objects.filter(name="مهسا").exists()


def test_a_removal_and_a_departure_follow_the_person(client, guest, cast):
    lobby, match = open_table([cast.babak, guest]), start_table([cast.babak])
    seating.remove(lobby.code, cast.babak.pk, 1)
    Table.objects.filter(pk=match.pk).update(departures={str(guest.pk): "watched"})
    bring(client)
    assert client.post(f"/t/{lobby.code}/sit/").status_code == 403
    assert now_at(match).table.departures == {str(cast.ava.pk): "watched"}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_seat_at_a_damaged_table_comes_too(client, guest, cast, damage):
    table = damaged_table([guest, cast.babak], damage)
    assert "now in this account" in bring(client)
    assert now_at(table).people == {0: cast.ava.pk, 1: cast.babak.pk}


def test_a_wrong_password_moves_nothing(client, guest, cast):
    table = start_table([guest])
    bring(client, password="not-hers")
    assert (get_user(client), now_at(table).people) == (guest, {0: guest.pk})


@pytest.mark.parametrize("is_brought", [True, False])
def test_the_admins_login_page_asks_too(client, guest, cast, is_brought):
    table, boss = start_table([cast.babak, guest]), staff_member()
    assert soup(client.get("/admin/login/")).select("[name=bring_guest][checked]")
    log_in(client, boss.username, path="/admin/login/", bring_guest="on" if is_brought else "")
    assert get_user(client) == boss
    assert now_at(table).people.get(1) == (boss.pk if is_brought else None)
