from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from circles.models import Request
from circles.services import chat
from circles.services.requests import MOST_WAITING
from circles.urls import _OF_A_CIRCLE
from tests.accounts.steps import soup
from tests.circles.belonging import answer, fill, guest, is_inside, page, post, user_of
from tests.circles.family import member, start_circle
from tests.history.pages import browsing

pytestmark = pytest.mark.django_db


def is_told_to_reload(client, circle):
    return page(client, circle, "waiting/").has_header("HX-Refresh")


def test_a_visitor_joins_by_name_in_one_step(cast):
    circle, visitor = start_circle([cast.ava]), browsing()
    form = soup(page(visitor, circle)).select_one("main form")
    assert form["action"] == f"{circle.get_absolute_url()}join/"
    assert post(visitor, circle, "join").status_code == 403
    blank = post(visitor, circle, "join", display_name=" \u200c")
    assert blank.status_code == 422 and "Type a name" in blank.text
    assert post(visitor, circle, "join", display_name=" عمه  زری ").url == circle.get_absolute_url()
    assert user_of(visitor).name == "عمه زری" and is_inside(visitor, circle)
    post(visitor, circle, "join", display_name="عمه زری")
    assert circle.members.count() == 2


def test_a_stranger_learns_nothing_but_the_name_from_any_route(cast):
    circle = start_circle([cast.ava, cast.cyrus], "<b>Yalda</b>", asks_to_join=True)
    chat.say(member(circle, cast.ava), "Tea is ready")
    asker = guest("Nima")
    post(asker, circle, "join")
    place = str(member(circle, cast.ava).pk)
    paths = [str(route.pattern) for route in _OF_A_CIRCLE]
    paths = [place.join(path.replace(">", "<").split("<")[::2]) for path in paths]
    for client in (browsing(), browsing(cast.omid), browsing(asker)):
        for address in (circle.get_absolute_url() + path for path in paths):
            for response in (client.get(address), client.post(address)):
                assert response.status_code < 500
                for secret in ("Ava", "Cyrus", "Tea is", "<b>Yalda"):
                    assert secret not in response.text, address
    assert circle.members.count() == 2


def test_the_preview_holds_the_name_in_its_language_and_stores_nothing(cast):
    circle = start_circle([cast.ava], "شب یلدا")
    tags = soup(page(browsing(), circle)).select("meta[property]")
    preview = {tag["property"]: tag["content"] for tag in tags}
    assert (preview["og:title"], preview["og:locale"]) == ("شب یلدا", "fa_IR")
    assert not User.objects.filter(is_guest=True).exists()


def test_somebody_who_asks_waits_until_a_keeper_lets_them_in(cast):
    circle, visitor = start_circle([cast.ava, cast.babak], asks_to_join=True), browsing()
    post(visitor, circle, "join", display_name="Nima")
    post(visitor, circle, "join")
    nima = Request.objects.get().user
    assert "Waiting for a keeper" in page(visitor, circle).text
    assert not is_inside(visitor, circle) and not is_told_to_reload(visitor, circle)
    for path in ("", "members/"):
        assert "Nima" in page(cast.ava, circle, path).text
        assert "Nima" not in page(cast.babak, circle, path).text
    assert answer(cast.babak, circle, nima).status_code == 403
    path = f"requests/{Request.objects.get().pk}"
    assert post(cast.omid, start_circle([cast.omid]), path).status_code == 409
    assert post(cast.ava, circle, path).status_code == 302
    assert is_told_to_reload(visitor, circle) and is_inside(visitor, circle)
    assert post(cast.ava, circle, path, agree="false").status_code == 409


def test_a_request_can_be_declined_taken_back_or_grow_old(cast):
    circle, omid = start_circle([cast.ava], asks_to_join=True), browsing(cast.omid)
    post(omid, circle, "join")
    answer(cast.ava, circle, cast.omid, agree="false")
    assert is_told_to_reload(omid, circle) and "has declined" in page(omid, circle).text
    post(omid, circle, "join")
    post(omid, circle, "withdraw")
    assert "Omid" not in page(cast.ava, circle).text
    post(omid, circle, "join")
    with time_machine.travel(timezone.now() + timedelta(days=15)):
        assert "Ask to join" in page(omid, circle).text
        assert answer(cast.ava, circle, cast.omid).status_code == 409


def test_a_former_member_who_asks_again_is_still_named_in_the_chat(cast):
    circle = start_circle([cast.ava, cast.cyrus], asks_to_join=True)
    place = member(circle, cast.cyrus)
    chat.say(place, "Goodbye")
    post(cast.cyrus, circle, "leave")
    post(cast.cyrus, circle, "join")
    assert "Cyrus" in soup(page(cast.ava, circle)).select_one(".line").text
    answer(cast.ava, circle, cast.cyrus)
    assert member(circle, cast.cyrus) == place and is_inside(cast.cyrus, circle)


def test_opening_the_door_lets_in_those_who_wait(cast):
    circle = start_circle([cast.ava], asks_to_join=True)
    post(cast.omid, circle, "join")
    post(cast.ava, circle, "settings", name="Nowruz")
    assert not is_inside(cast.omid, circle)
    post(cast.ava, circle, "settings", asks_to_join="false")
    assert "Nowruz" in page(cast.omid, circle, "members/").text


def test_requests_are_limited_for_a_circle_and_for_a_user(cast, settings):
    settings.HOKM_RATE_LIMITS = True
    circle, omid = start_circle([cast.ava], asks_to_join=True), browsing(cast.omid)
    for _again in range(10):
        assert post(omid, circle, "join").status_code == 302
        post(omid, circle, "withdraw")
    assert post(omid, circle, "join").status_code == 429
    Request.objects.bulk_create(
        Request(circle=circle, user=guest("Cousin")) for _one in range(MOST_WAITING)
    )
    refusal = post(cast.cyrus, circle, "join")
    assert refusal.status_code == 429 and "30 requests" in refusal.text


def test_a_full_circle_refuses_every_way_in_and_makes_no_guest(cast):
    circle = start_circle([cast.ava], asks_to_join=True)
    post(cast.omid, circle, "join")
    fill(circle, 200)
    for refusal in (
        post(browsing(), circle, "join", display_name="Nima"),
        post(cast.cyrus, circle, "join"),
        answer(cast.ava, circle, cast.omid),
        post(cast.ava, circle, "members/add", display_name="Maman"),
    ):
        assert refusal.status_code == 429 and "It has 200 members" in refusal.text
    assert not User.objects.filter(is_guest=True).exists()
