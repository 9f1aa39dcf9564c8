import logging

import pytest

from accounts.models import User
from circles.models import CalendarFeed, PersonalLink
from circles.services import schedule
from hokm_site.server.logs import Formatter
from tests.accounts.steps import log_in, sign_up
from tests.circles.belonging import (
    act_on,
    add_relative,
    guest,
    is_inside,
    keepers,
    link_in,
    post,
    user_of,
)
from tests.circles.family import member, start_circle
from tests.history.pages import browsing
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def circle(cast):
    return start_circle([cast.ava, cast.babak], asks_to_join=True)


def entered_by(link):
    client = browsing()
    client.post(link)
    return client


def test_the_link_logs_in_any_number_of_browsers_with_one_button(cast, circle):
    maman, link = add_relative(cast.ava, circle, "مامان")
    phone = browsing()
    asking = phone.get(link)
    assert "مامان" in asking.text and asking["Referrer-Policy"] == "strict-origin"
    assert not is_inside(phone, circle)
    assert phone.post(link).url == phone.get(link).url == circle.get_absolute_url()
    assert user_of(phone) == user_of(entered_by(link)) == maman and is_inside(phone, circle)
    assert browsing().get(f"{link})،").url == link


def test_the_token_is_in_no_row_and_no_log(cast, circle):
    _maman, link = add_relative(cast.ava, circle)
    token = link.removeprefix("/in/p").strip("/")
    assert token not in str(list(PersonalLink.objects.values()))
    assert token not in Formatter().format(logging.makeLogRecord({"msg": f"Not Found: {link}"}))


def test_a_reload_adds_nobody_and_shows_the_same_link(cast, circle):
    fields = {"display_name": "Maman", "request_key": "a1"}
    first, again = (post(cast.ava, circle, "members/add", **fields) for _time in range(2))
    assert link_in(first) == link_in(again)
    act_on(cast.ava, circle, User.objects.get(is_guest=True), "revoke")
    assert post(cast.ava, circle, "members/add", **fields).status_code == 409
    assert post(cast.ava, circle, "members/add", display_name=" ").status_code == 422


def test_a_new_link_logs_nobody_out_and_revoking_logs_out_everybody(cast, circle):
    maman, old = add_relative(cast.ava, circle)
    phone = entered_by(old)
    assert act_on(cast.babak, circle, maman, "link").status_code == 403
    new = link_in(act_on(cast.ava, circle, maman, "link"))
    assert browsing().post(old).status_code == 404 and is_inside(phone, circle)
    act_on(cast.ava, circle, maman, "keeper")
    schedule.set_feed(member(circle, maman), True)
    assert act_on(phone, circle, maman, "revoke").status_code == 422
    act_on(cast.ava, circle, maman, "revoke")
    assert browsing().post(new).status_code == 404 and not is_inside(phone, circle)
    assert keepers(circle) == {cast.ava} and not CalendarFeed.objects.exists()
    assert is_inside(entered_by(link_in(act_on(cast.ava, circle, maman, "link"))), circle)


def test_a_password_ends_the_link_and_its_other_browsers(cast, circle):
    maman, link = add_relative(cast.ava, circle)
    hers, keepers_copy = entered_by(link), entered_by(link)
    sign_up(hers)
    assert is_inside(hers, circle) and not is_inside(keepers_copy, circle)
    assert browsing().post(link).status_code == 404
    assert act_on(cast.ava, circle, maman, "link").status_code == 403


def test_logging_out_keeps_her_place_and_removal_or_disabling_ends_the_link(cast, circle):
    (maman, link), (baba, his) = add_relative(cast.ava, circle), add_relative(cast.ava, circle)
    entered_by(link).post("/accounts/logout/")
    assert is_inside(entered_by(link), circle)
    act_on(cast.ava, circle, maman, "remove")
    for baba.is_active in (False, True):
        baba.save(update_fields=["is_active"])
    assert browsing().post(link).status_code == browsing().post(his).status_code == 404


def test_no_link_leads_to_a_member_who_came_by_themselves(cast):
    nima = guest("Nima")
    circle = start_circle([cast.ava, cast.babak, nima])
    for action in ("link", "revoke"):
        assert act_on(cast.ava, circle, nima, action).status_code == 403

    double, link = add_relative(cast.ava, circle)
    own, keepers_copy = browsing(nima), entered_by(link)
    assert "this link ends" in own.get(link).text
    own.post(link, {"bring_guest": "on"})
    assert is_inside(own, circle) and not is_inside(keepers_copy, circle)
    assert browsing().post(link).status_code == 404
    assert act_on(cast.ava, circle, double, "link").status_code == 403

    _double, link = add_relative(cast.ava, circle)
    log_in(entered_by(link), "babak", PASSWORD, bring_guest="on")
    assert not PersonalLink.objects.exists() and circle.members.count() == 3


def test_a_guest_keeper_who_tries_the_link_does_not_lose_their_own_login():
    keeper = guest("Nima")
    circle = start_circle([keeper])
    client, (_maman, link) = browsing(keeper), add_relative(keeper, circle)
    assert client.get(link).status_code == client.post(link).status_code == 409
    assert user_of(client) == keeper
