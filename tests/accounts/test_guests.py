import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from tests.accounts.steps import complaint, is_logged_in, log_in, sign_up, soup
from tests.support.tables import now_at, play_hand, start_table

pytestmark = pytest.mark.django_db


def test_a_name_alone_makes_a_logged_in_user_with_no_password(guest):
    assert (guest.name, guest.is_guest, guest.has_usable_password()) == ("مهسا", True, False)


def test_two_guests_may_share_a_name(guest):
    other = Client()
    other.post("/accounts/guest/", {"display_name": guest.name})
    assert get_user(other).pk not in (None, guest.pk)


def test_somebody_who_is_already_in_stays_who_they_are(client, guest):
    client.post("/accounts/guest/", {"display_name": "Again"})
    assert list(User.objects.all()) == [get_user(client)] == [guest]


@pytest.mark.parametrize("name", ["", "  ", "\u200c\u200f", "\u3164", "\u2800", "\u0301", "\0"])
def test_a_blank_or_invisible_name_is_refused(client, name):
    assert "can see" in complaint(client.post("/accounts/guest/", {"display_name": name}))
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["علی‌رضا", "李娜", "Zoë O'Neil", "👩‍🦳", "<b>Ava</b>", "ن" * 30])
def test_a_name_in_any_script_is_shown_as_typed(client, name):
    client.post("/accounts/guest/", {"display_name": name})
    assert soup(client.get("/accounts/")).select_one(".me").get_text() == name


def test_a_guest_who_keeps_the_account_keeps_name_seat_and_history(client, guest):
    table = start_table([guest])
    play_hand(table)
    sign_up(client, "mahsa")
    elsewhere = Client()
    log_in(elsewhere, "mahsa")
    kept = get_user(elsewhere)
    assert kept == guest == get_user(client)
    assert (kept.name, kept.is_guest) == ("مهسا", False)
    assert now_at(table).seat_of(kept.pk) == 0
    assert kept.participations.filter(hand__number=1).exists()


def test_a_guest_whose_username_is_refused_is_still_a_guest(client, guest, cast):
    assert "taken" in complaint(sign_up(client, "ava"))
    assert get_user(client).is_guest


def test_a_guest_is_warned_before_logging_out_or_into_another_account(client, guest):
    account = soup(client.get("/accounts/"))
    assert not account.select("form[action='/accounts/logout/']")
    warning = soup(client.get(account.find("a", string="Log out")["href"]))
    assert warning.h1.get_text() == "There is no way back in"
    assert "left behind for good" in client.get("/accounts/login/").text
    assert is_logged_in(client)


@pytest.mark.parametrize(
    "leave",
    [lambda client: client.post("/accounts/logout/"), lambda client: log_in(client, "omid")],
)
def test_no_table_waits_for_a_guest_who_cannot_return(client, guest, cast, leave):
    table = start_table([guest, cast.ava])
    leave(client)
    now = now_at(table)
    assert (now.seats[0].bot_level, now.table.host_id) == ("casual", cast.ava.pk)


def test_a_player_with_a_password_keeps_their_seat_after_logging_out(client, cast):
    table = start_table([cast.ava, cast.babak])
    log_in(client, "ava")
    client.post("/accounts/logout/")
    assert now_at(table).seat_of(cast.ava.pk) == 0
