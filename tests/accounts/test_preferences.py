"""A person's settings belong to their account."""

import json

import pytest
from django.test import Client

from accounts.models import User
from games.services.merging import merge_guest

SAVE = "/accounts/preferences/"


def browser_of(user, **headers):
    client = Client(headers=headers)
    client.force_login(user)
    return client


def saved(user):
    return User.objects.get(pk=user.pk).preferences


def test_two_browsers_each_change_a_setting_and_both_are_on_every_page(cast):
    phone, laptop = browser_of(cast.ava), browser_of(cast.ava)
    assert phone.post(SAVE, {"size": " Large "}).status_code == 204
    assert laptop.post(SAVE, {"bot_talk": "off", "is_staff": "on"}).status_code == 204
    assert saved(cast.ava) == {"size": "large", "bot_talk": "off"}
    for path in ("/", "/rules/", "/accounts/", "/history/", "/no-such-page/"):
        assert 'data-bot-talk="off" data-size="large"' in phone.get(path).text
    assert "data-size" not in browser_of(cast.babak).get("/").text


@pytest.mark.parametrize("bad", [{"size": "huge"}, {"theme": '"><b>'}, {"language": "de"}])
def test_a_bad_value_saves_nothing_and_names_the_good_ones(cast, bad):
    answer = browser_of(cast.ava).post(SAVE, {"deck": "four", **bad})
    assert (answer.status_code, saved(cast.ava)) == (422, {})
    assert "takes one of these" in answer.text


def test_neither_a_visitor_nor_a_get_saves(cast):
    assert Client().post(SAVE, {"deck": "four"}).status_code == 403
    assert browser_of(cast.ava).get(SAVE, {"deck": "four"}).status_code == 405


def test_a_chosen_language_follows_to_a_browser_that_asks_for_another(cast):
    phone, laptop = browser_of(cast.ava), browser_of(cast.ava, accept_language="en")
    phone.post("/language/", {"language": "fa"})
    assert 'dir="rtl"' in laptop.get("/").text
    assert laptop.post(SAVE, {"size": "huge"})["Content-Language"] == "fa"
    laptop.post("/language/", {"language": "en"})
    assert 'dir="ltr"' in phone.get("/").text


def test_a_guests_settings_fill_what_the_account_has_not_chosen(cast):
    guest = User.objects.create_guest("Ava")
    browser_of(guest).post(SAVE, {"theme": "dark", "gesture": "drag"})
    browser_of(cast.ava).post(SAVE, {"theme": "light"})
    merge_guest(guest.pk, cast.ava.pk)
    assert saved(cast.ava) == {"theme": "light", "gesture": "drag"}


def test_the_download_of_ones_data_has_them(cast):
    client = browser_of(cast.ava)
    client.post(SAVE, {"only_card": "on"})
    data = json.loads(client.get("/history/data.json").getvalue())
    assert data["account"]["preferences"] == {"only_card": "on"}
