import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from accounts.mail import send_due
from tests.accounts.steps import complaint, log_in, soup
from tests.support.tables import new_user, now_at, start_table

NEW_PASSWORD = {"password1": "pomegranate-season", "password2": "pomegranate-season"}


@pytest.fixture(autouse=True)
def nima(db, settings):
    settings.HOKM_EMAIL = True
    return new_user(username="nima", email="home@example.org")


def ask(client, email="home@example.org", **request):
    response = client.post("/accounts/reset/", {"email": email}, **request)
    send_due()
    return response


def link_in(mail):
    return re.search(r"^http://testserver(\S+)$", mail.body, re.MULTILINE)[1]


def heading_at(link):
    return soup(Client().get(link, follow=True)).h1.get_text()


def test_the_mailed_link_sets_a_password_once_and_leads_to_the_table(client, nima, mailoutbox):
    client.get("/accounts/login/", {"next": "/t/123456789012/"})
    ask(client, " HOME@example.org ")
    link = link_in(mailoutbox[0])
    assert client.post(client.get(link).url, NEW_PASSWORD).url == "/t/123456789012/"
    assert get_user(client) == nima
    assert log_in(Client(), "nima", "pomegranate-season").status_code == 302
    assert heading_at(link) == "That link no longer works"


def test_the_link_names_the_sites_own_address(client, settings, mailoutbox):
    settings.ALLOWED_HOSTS, settings.HOKM_URL = ["*"], "https://hokm.example"
    ask(client, secure=True, HTTP_HOST="other.example")
    assert "\nhttps://hokm.example/accounts/reset/" in mailoutbox[0].body


def test_a_link_lasts_three_days(client, mailoutbox):
    ask(client)
    with time_machine.travel(timezone.now() + timedelta(hours=71)):
        assert heading_at(link_in(mailoutbox[0])) == "Choose a new password"
    with time_machine.travel(timezone.now() + timedelta(hours=73)):
        assert heading_at(link_in(mailoutbox[0])) == "That link no longer works"


@pytest.mark.parametrize("link", ["x/y", "MQ/set-password", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5/1-a"])
def test_a_garbled_link_says_so(link):
    assert heading_at(f"/accounts/reset/{link}/") == "That link no longer works"


def test_a_family_that_shares_a_mailbox_gets_a_mail_for_each_username(client, mailoutbox):
    new_user(username="مینا", email="home@example.org")
    ask(client, headers={"Accept-Language": "fa"})
    assert {mail.body.splitlines()[1] for mail in mailoutbox} == {"nima", "مینا"}
    assert {mail.subject for mail in mailoutbox} == {"رمز تازه برای سایت حکم"}


def test_a_mistyped_address_is_pointed_out_and_a_good_one_confirmed(client):
    assert "email address" in complaint(ask(client, "home@"))
    assert soup(ask(client, follow=True)).h1.get_text() == "Check your email"


def test_an_unknown_address_gets_the_same_answer_and_no_mail(client, mailoutbox):
    assert ask(client, "nobody@example.org").url == ask(client).url
    assert len(mailoutbox) == 1


def test_without_email_the_page_sends_people_to_the_admin(client, settings, mailoutbox):
    settings.HOKM_EMAIL = False
    assert "Ask the site's admin" in ask(client).text
    assert mailoutbox == []


def test_one_mailbox_cannot_be_flooded(client, mailoutbox):
    answers = [ask(client, REMOTE_ADDR=f"192.0.2.{number}") for number in range(6)]
    assert (answers[-1].status_code, len(mailoutbox)) == (429, 5)
    assert "reset emails" in complaint(answers[-1])


def test_one_network_cannot_ask_without_end(client):
    answers = [ask(client, f"{number}@example.org").status_code for number in range(21)]
    assert answers == [302] * 20 + [429]


def test_a_link_that_a_login_ended_names_that_cause(client, mailoutbox):
    ask(client)
    log_in(Client(), "nima")
    assert "logged in since it was sent" in client.get(link_in(mailoutbox[0])).text


def test_a_link_from_the_first_release_still_works(nima):
    uid = urlsafe_base64_encode(str(nima.pk).encode())
    link = f"/accounts/reset/{uid}/{default_token_generator.make_token(nima)}/"
    assert heading_at(link) == "Choose a new password"


def test_disabling_ends_a_link_for_good(client, nima, mailoutbox):
    ask(client)
    type(nima).objects.update(is_active=False)
    assert heading_at(link_in(mailoutbox[0])) == "That link no longer works"
    nima.save()
    assert heading_at(link_in(mailoutbox[0])) == "That link no longer works"
    ask(client)
    assert heading_at(link_in(mailoutbox[1])) == "Choose a new password"


def test_a_guest_who_opens_a_link_is_offered_to_bring_their_match(client, guest, nima, mailoutbox):
    table = start_table([guest])
    ask(client)
    path = client.get(link_in(mailoutbox[0])).url
    assert soup(client.get(path)).select("[name=bring_guest][checked]")
    client.post(path, NEW_PASSWORD | {"bring_guest": "on"})
    assert now_at(table).people == {0: nima.pk}
