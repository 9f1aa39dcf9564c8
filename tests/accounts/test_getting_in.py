from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connections
from django.forms import modelform_factory
from django.test import Client

from accounts.models import User
from tests.accounts.steps import complaint, is_logged_in, log_in, sign_up, soup
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.django_db

SPELLINGS = [("Nima", " nIMA "), ("ali12", "ali۱۲"), ("کیان", "كيان"), ("علی‌رضا", "علیرضا")]


def test_a_username_and_a_password_are_enough_to_sign_up(client):
    assert sign_up(client).url == "/"
    assert get_user(client).name == "nima"


def test_a_name_and_an_email_may_come_with_the_sign_up(client):
    sign_up(client, display_name="  نیما \u202e جان ", email=" nima۱@example.org ")
    assert (get_user(client).name, get_user(client).email) == ("نیما جان", "nima1@example.org")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"username": ""}, "Fill this in"),
        ({"username": "ni ma"}, "no spaces"),
        ({"username": "<b>"}, "letters and digits"),
        ({"username": "\u3164"}, "letters and digits"),
        ({"username": "n" * 151}, "the most is 150"),
        ({"password": "short"}, "at least 8"),
        ({"password": "۱۲۳۴۵۶۷۸"}, "Too many people use"),
        ({"password2": "something-else"}, "differ"),
        ({"display_name": "ن" * 31}, "the most is 30"),
        ({"email": "nima@"}, "email address"),
    ],
)
def test_a_refused_sign_up_names_its_cause(client, fields, cause):
    assert cause in complaint(sign_up(client, **fields))
    assert not User.objects.exists()


def test_refusals_are_wholly_persian_for_a_persian_reader():
    reader = Client(headers={"Accept-Language": "fa"})
    page = sign_up(reader, "a b", "short", display_name="x" * 31, email="@", password2="")
    assert len(soup(page).select(".errors")) == 5
    assert not any(char.isascii() and char.isalnum() for char in complaint(page))


@pytest.mark.parametrize(("chosen", "typed"), SPELLINGS)
def test_a_username_is_one_however_it_is_typed(client, chosen, typed):
    sign_up(Client(), chosen)
    assert "taken" in complaint(sign_up(client, typed))
    log_in(client, typed)
    assert get_user(client).username == chosen


def test_the_database_itself_refuses_a_second_spelling():
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username="کیان"), User(username="كيان")])


@pytest.mark.django_db(transaction=True)
def test_of_two_racing_sign_ups_one_wins_and_the_other_is_told(monkeypatch):
    both_checked, set_password = Barrier(2, timeout=20), User.set_password

    def after_both_are_checked(user, password):
        both_checked.wait()
        set_password(user, password)

    def race(username):
        try:
            return sign_up(Client(), username)
        finally:
            connections.close_all()

    monkeypatch.setattr(User, "set_password", after_both_are_checked)
    with ThreadPoolExecutor() as pool:
        loser, winner = sorted(
            pool.map(race, ["Nima", "nima"]), key=lambda answer: answer.status_code
        )
    assert (winner.status_code, User.objects.count()) == (302, 1)
    assert "taken" in complaint(loser)


def test_createsuperuser_and_model_forms_refuse_a_second_spelling(cast):
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", username="AVA", email="", interactive=False)
    form = modelform_factory(User, fields=["username"])({"username": "AVA"}, instance=cast.omid)
    assert "taken" in form.errors["username"][0]


def test_the_admin_login_forgives_the_same(client):
    User.objects.create_superuser("کیان1", password="کلید-۱۲۳۴۵")
    log_in(client, " كيان١ ", "كليد-12345", path="/admin/login/")
    assert get_user(client).is_superuser


@pytest.mark.parametrize("typed", ["کلید-خانه-۱۴۰۳", "كليد-خانه-١٤٠٣", "کلید-خانه-1403"])
def test_a_password_works_from_any_keyboard(client, typed):
    sign_up(Client(), "nima", "کلید-خانه-۱۴۰۳", password2="كليد-خانه-1403")
    log_in(client, "nima", typed)
    assert is_logged_in(client)


@pytest.mark.parametrize("typed", [PASSWORD.upper(), f"{PASSWORD} ", "\0", ""])
def test_a_password_forgives_nothing_else(client, cast, typed):
    assert complaint(log_in(client, "ava", typed))
    assert not is_logged_in(client)


def test_somebody_who_is_logged_in_must_log_out_to_make_a_second_account(client):
    sign_up(client, "nima")
    refused = sign_up(client, "mina")
    assert (refused.status_code, User.objects.count()) == (409, 1)
    page = soup(client.get("/accounts/signup/"))
    assert page.h1.get_text() == "You already have an account"
    form = page.select_one("main form")
    onward = client.post(form["action"], {"next": form.select_one("[name=next]")["value"]})
    assert onward.url == "/accounts/signup/"
    assert sign_up(client, "mina").status_code == 302


def test_only_a_post_logs_out(client, cast):
    log_in(client, "ava")
    client.get("/accounts/logout/")
    assert is_logged_in(client)
    assert client.post("/accounts/logout/").url == "/"
    assert not is_logged_in(client)
