"""A disabled account is told so, holds up no table, and gets no old login back."""

import pytest
from django.contrib.auth.base_user import AbstractBaseUser
from django.test import Client

from accounts.models import User
from games.consumers.arrivals import logged_in_user_id
from games.services import accounts
from tests.accounts.steps import complaint, is_logged_in, log_in, soup
from tests.admin.staff import USERS, act, client_of, staff_member
from tests.support.tables import now_at, open_table, play_hand, start_table


@pytest.fixture
def moderator(db):
    return client_of(staff_member("moderator"))


def by_the_list(moderator, user):
    act(moderator, USERS, "disable", user)


def by_the_form(moderator, user):
    moderator.post(f"{USERS}{user.pk}/change/", {"display_name": user.name})


def by_the_first_release(moderator, user):
    User.objects.filter(pk=user.pk).update(is_active=False)
    accounts.unseat_disabled()


EACH_WAY = pytest.mark.parametrize("disable", [by_the_list, by_the_form, by_the_first_release])


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_only_the_right_password_is_told_and_each_try_hashes_once(client, db, hashed, path):
    user = staff_member(is_active=False)
    hashed.clear()
    assert "do not match" in complaint(log_in(client, user.username, "a-guess", path=path))
    assert "disabled this account" in complaint(log_in(client, user.username, path=path))
    assert (is_logged_in(client), len(hashed)) == (False, 2)


@EACH_WAY
def test_her_old_session_is_told_instead_of_invited(moderator, cast, disable):
    table, ava = start_table([cast.ava, cast.babak]), client_of(cast.ava)
    disable(moderator, cast.ava)
    for path in ("/", table.get_absolute_url()):
        words = soup(ava.get(path, follow=True)).get_text()
        assert ("disabled your account" in words, "invited" in words) == (True, False)
    assert "disabled" not in soup(Client().get("/")).get_text()
    assert log_in(ava, "omid").status_code == 302


@EACH_WAY
def test_a_bot_takes_her_seat_and_the_host_role_passes(moderator, cast, disable):
    match, lobby = start_table([cast.ava, cast.babak]), open_table([cast.ava, cast.babak])
    disable(moderator, cast.ava)
    for now in (now_at(match), now_at(lobby)):
        assert (now.people, now.table.host_id) == ({1: cast.babak.pk}, cast.babak.pk)
    assert play_hand(match).state.result


@EACH_WAY
def test_enabling_revives_no_login_for_pages_moves_or_sockets(moderator, cast, disable):
    table, ava = open_table([cast.babak]), client_of(cast.ava)
    assert ava.post(f"/t/{table.code}/sit/").status_code == 302
    disable(moderator, cast.ava)
    act(moderator, USERS, "enable", cast.ava)
    assert logged_in_user_id(ava.cookies["sessionid"].value) is None
    assert ava.post(f"/t/{table.code}/sit/").status_code == 403
    assert not is_logged_in(ava)
    log_in(ava, "ava")
    assert is_logged_in(ava)


def test_everybody_elses_login_keeps_the_hash_of_the_first_release(moderator, cast):
    by_the_list(moderator, cast.ava)
    moderator.post(f"{USERS}{cast.omid.pk}/change/", {"display_name": "Eve", "is_active": "on"})
    omid = User.objects.get(display_name="Eve")
    assert omid.get_session_auth_hash() == AbstractBaseUser.get_session_auth_hash(omid)
