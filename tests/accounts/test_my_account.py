import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from common.text import fold
from games.models import Hand, Participant, Table
from games.services import seating, sharing
from tests.accounts.steps import DAMAGES, complaint, damaged_table, is_logged_in, log_in
from tests.admin.staff import client_of, finished_hand
from tests.support.tables import PASSWORD, now_at, open_table, play_hand, play_match, start_table

NEW_PASSWORD = {"password1": "pomegranate-season", "password2": "pomegranate-season"}


@pytest.fixture
def ava(client, cast):
    client.force_login(cast.ava)
    return cast.ava


def delete_account(client, password=PASSWORD):
    return client.post("/accounts/delete/", {"old_password": password})


@pytest.mark.parametrize("page", ["", "username/", "email/", "password/", "delete/"])
def test_my_account_needs_a_login(client, db, page):
    assert client.post(f"/accounts/{page}").url == f"/accounts/login/?next=/accounts/{page}"


def test_a_new_name_is_cleaned_and_reaches_my_tables(client, ava):
    table = open_table([ava])
    now_at(table)
    client.post("/accounts/", {"display_name": " آوا\n\u202eجان "})
    assert now_at(table).seats[0].name == "آوا جان"
    assert fold("آواجان") in get_user(client).search_key


def test_my_name_cannot_become_blank(client, ava):
    assert complaint(client.post("/accounts/", {"display_name": "\u200b"}))
    assert get_user(client).name == "Ava"


def test_my_email_changes_only_with_my_password(client, ava):
    client.post("/accounts/email/", {"email": "ava@example.org", "old_password": PASSWORD})
    refused = client.post("/accounts/email/", {"email": "omid@example.org", "old_password": "no"})
    assert "not your current password" in complaint(refused)
    assert get_user(client).email == "ava@example.org"
    client.post("/accounts/email/", {"email": "", "old_password": PASSWORD})
    assert get_user(client).email == ""


def test_a_new_password_logs_out_my_other_devices_but_not_this_one(client, ava):
    tablet = Client()
    tablet.force_login(ava)
    assert complaint(client.post("/accounts/password/", {"old_password": "no", **NEW_PASSWORD}))
    assert is_logged_in(tablet)
    client.post("/accounts/password/", {"old_password": PASSWORD, **NEW_PASSWORD})
    assert is_logged_in(client)
    assert not is_logged_in(tablet)
    assert complaint(log_in(tablet, "ava"))
    assert log_in(tablet, "ava", "pomegranate-season").status_code == 302


@pytest.mark.parametrize("page", ["username/", "email/", "password/"])
def test_a_guest_is_sent_to_choose_a_username_first(client, guest, page):
    assert client.post(f"/accounts/{page}", NEW_PASSWORD).url == "/accounts/signup/"
    assert not get_user(client).has_usable_password()


def test_deleting_needs_my_password(client, ava):
    client.get("/accounts/delete/")
    assert "not your current password" in complaint(delete_account(client, "no"))
    assert is_logged_in(client)


def test_a_guest_deletes_by_confirming_alone(client, guest):
    assert "cannot be undone" in client.get("/accounts/delete/").text
    assert is_logged_in(client)
    client.post("/accounts/delete/")
    assert not User.objects.exists()


def test_after_i_delete_my_account_the_others_play_on_with_their_history(client, ava, cast):
    table = start_table(cast.four, options={"hand_target_tricks": 2, "match_target_points": 4})
    play_hand(table)
    record = Hand.objects.get(table=table, number=1).as_record()

    delete_account(client)

    assert not User.objects.filter(username="ava").exists()
    assert not is_logged_in(client)
    assert play_match(table).table.host_id in {user.pk for user in cast.four[1:]}
    assert Hand.objects.get(table=table, number=1).as_record() == record
    owners = Participant.objects.filter(hand__table=table, hand__number=1)
    assert [owner.user for owner in owners] == [None, *cast.four[1:]]


def test_the_host_of_twenty_tables_leaves_none_waiting(client, ava, cast):
    shared = [make([ava, cast.babak]) for make in (open_table, start_table) for _ in range(5)]
    alone = [make([ava]) for make in (open_table, start_table) for _ in range(5)]
    statuses = [now_at(table).table.status for table in shared]

    assert delete_account(client).url == "/"

    assert [now_at(table).table.status for table in shared] == statuses
    assert {now_at(table).table.host_id for table in shared} == {cast.babak.pk}
    assert {now_at(table).table.status for table in alone} == {Table.Status.CLOSED}
    assert play_hand(shared[-1]).state.result


def test_my_username_changes_with_my_password_to_one_that_is_free(client, ava):
    def rename(username, password=PASSWORD):
        return client.post("/accounts/username/", {"username": username, "old_password": password})

    assert "taken" in complaint(rename("OMID"))
    assert "not your current password" in complaint(rename("آوا", "no"))
    rename("آوا")
    assert is_logged_in(client)
    assert log_in(Client(), "آوا").status_code == 302


def test_my_name_is_erased_from_the_hands_that_i_played(client, ava, cast):
    start_table([ava, cast.babak])
    delete_account(client)
    assert set(Participant.objects.values_list("name", "name_key")) == {("", ""), ("بابک", "بابک")}


def test_my_name_leaves_the_open_page_of_a_table_that_i_left(client, ava, cast):
    table, babak = start_table([cast.babak, ava]), client_of(cast.babak)
    seating.leave(table.code, ava.pk)
    assert "Ava" in babak.get(f"/t/{table.code}/sheet/").text
    delete_account(client)
    assert "Ava" not in babak.get(f"/t/{table.code}/sheet/").text


@pytest.mark.parametrize("damage", DAMAGES)
def test_i_can_delete_my_account_while_i_sit_at_a_damaged_table(client, ava, cast, damage):
    table = damaged_table([ava, cast.babak], damage)
    assert delete_account(client).url == "/"
    assert not User.objects.filter(pk=ava.pk).exists()
    now = now_at(table)
    assert (now.people, now.table.host_id) == ({1: cast.babak.pk}, cast.babak.pk)


def test_a_link_that_nobody_else_could_withdraw_goes_with_me(client, ava, cast):
    hands = [finished_hand(people) for people in ([ava], [ava, cast.babak], [cast.omid])]
    for hand in hands:
        sharing.set_sharing(hand, hand.table.host_id, shared=True)
    delete_account(client)
    assert list(Hand.objects.exclude(share_token=None).order_by("pk")) == hands[1:]
