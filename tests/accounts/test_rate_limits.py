from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.models import User
from tests.accounts.steps import complaint, is_logged_in, log_in, sign_up
from tests.support.tables import PASSWORD, new_user

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def nima(db, settings):
    settings.HOKM_RATE_LIMITS = True
    return new_user(username="nima", is_staff=True)


def guess(times, **where):
    return {log_in(Client(), "nima", "wrong", **where).status_code for _ in range(times)}


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_after_ten_wrong_passwords_nothing_more_is_hashed(client, hashed, path):
    assert guess(10, path=path) == {200}
    refused = log_in(client, " NIMA", path=path)
    assert (refused.status_code, refused["Retry-After"], len(hashed)) == (429, "600", 10)
    assert "10 minutes" in complaint(refused)
    assert not is_logged_in(client)


def test_the_wait_ends_when_it_says(client, settings):
    # Redis has a clock of its own, which a test cannot move.
    settings.REDIS_URL = ""
    assert 429 in guess(11)
    with time_machine.travel(timezone.now() + timedelta(minutes=10, seconds=1)):
        assert log_in(client, "nima").status_code == 302


def test_a_stranger_elsewhere_cannot_lock_the_owner_out(client):
    assert 429 in guess(11, address="198.51.100.7")
    assert log_in(client, "nima").status_code == 302


def test_one_persons_wrong_passwords_do_not_lock_out_the_family(client, cast):
    assert 429 in guess(11)
    assert log_in(client, "ava").status_code == 302


def test_a_right_password_wipes_the_slate(client):
    for _ in range(2):
        assert guess(9) == {200}
        assert log_in(client, "nima").status_code == 302


def test_one_network_cannot_try_name_after_name(client):
    answers = [log_in(client, f"name{number}").status_code for number in range(101)]
    assert answers == [200] * 100 + [429]


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8::1", "2001:db8::2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 302),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 302),
    ],
)
def test_an_ipv6_household_counts_as_one(client, first, second, status):
    guess(10, address=first)
    assert log_in(client, "nima", address=second).status_code == status


def test_a_device_left_logged_in_gives_no_extra_guesses(client, nima):
    client.force_login(nima)
    for _ in range(10):
        client.post("/accounts/password/", {"old_password": "wrong"})
    assert client.post("/accounts/delete/", {"old_password": PASSWORD}).status_code == 429


def test_sixty_sign_ups_an_hour_and_a_typo_costs_none(client, hashed):
    assert complaint(sign_up(client, "cousin", "short"))
    answers = [sign_up(Client(), f"cousin{number}").status_code for number in range(61)]
    assert (answers, len(hashed)) == ([302] * 60 + [429], 60)


def test_sixty_guests_an_hour(client):
    for _ in range(61):
        client.cookies.clear()
        answer = client.post("/accounts/guest/", {"display_name": "Cousin"})
    assert (answer.status_code, User.objects.filter(is_guest=True).count()) == (429, 60)
    assert "in an hour" in complaint(answer)


def test_load_tests_can_turn_the_limits_off(settings):
    settings.HOKM_RATE_LIMITS = False
    assert guess(11) == {200}
