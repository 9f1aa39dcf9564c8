"""Coming into a circle, with real pages."""

import pytest
from playwright.sync_api import expect

from circles.models import Request
from circles.services import answers, circles, membership, personal_links
from tests.admin.staff import staff_member
from tests.browser.test_every_page import LONG_NAMES
from tests.circles.belonging import guest
from tests.circles.family import member, start_circle
from tests.support.browsers import PHONE, serious_violations
from tests.support.layout import Walk
from tests.support.playing import STILL
from tests.support.site import eventually
from tests.support.tables import new_user, now_at, start_table


@pytest.fixture(scope="module")
def site_environment():
    return STILL


def test_a_waiting_page_lets_itself_in_and_a_lost_place_is_given_back(visit):
    keeper, lost, other = new_user("Ava"), guest("Nima"), guest("Nader")
    circle = start_circle([keeper, lost, other], asks_to_join=True)
    link, place = circle.get_absolute_url(), member(circle, other)
    live, phone = visit(keeper, link), visit(None, link, device=PHONE)
    phone.fill("#guest-name", "Nima")
    phone.click("#lost summary")
    phone.dblclick("text=That is me")
    expect(phone.locator("#waiting")).to_be_visible()
    expect(live.locator("#requests select")).to_have_value(str(member(circle, lost).pk))
    assert serious_violations(live) == serious_violations(phone) == []

    # The keeper's own choice outlasts a push, and a double tap answers one request.
    live.select_option("#requests select", str(place.pk))
    membership.join(circle, guest("Omid").pk)
    expect(live.locator(".request")).to_have_count(2)
    live.get_by_role("button", name="Agree").dblclick()
    expect(phone.locator(".handover")).to_contain_text("now has the place of Nader. Ava agreed")
    assert Request.objects.waiting().get(circle=circle).user.name == "Omid"
    live.get_by_role("button", name="Decline").press("Enter")
    expect(live.locator("#requests")).to_have_count(0)


def test_a_table_shows_a_personal_link_in_two_browsers_but_not_in_two_tabs(visit):
    keeper = new_user("Ava")
    circle = start_circle([keeper])
    keeping = visit(keeper, f"{circle.get_absolute_url()}members/")
    keeping.get_by_label("Their name").fill("Maman")
    keeping.click("#add button")
    field = keeping.get_by_role("textbox", name="Personal link")
    link = field.input_value()
    keeping.reload()
    assert field.input_value() == link
    table = start_table([keeper, circle.members.get(is_keeper=False).user], first=0)

    def sit_down():
        page = visit(None, link, device=PHONE)
        page.click("text=Yes, log me in")
        page.wait_for_url(f"**{circle.get_absolute_url()}")
        page.goto(table.get_absolute_url())
        return page

    keeping.goto(table.get_absolute_url())
    hers = sit_down()
    hers.context.new_page().goto(table.get_absolute_url())
    eventually(lambda: table.connections.count() == 3)
    assert not now_at(table).in_two_browsers
    other = sit_down()
    expect(keeping.locator('[data-name="Maman"] .two-browsers')).to_be_visible()
    expect(hers.locator(".two-browsers")).to_be_visible()
    other.close()
    expect(keeping.locator(".two-browsers")).to_have_count(0)


def test_no_page_of_belonging_overlaps_or_overflows(visit):
    keeper, lost, found, asker = map(guest, LONG_NAMES)
    circle = start_circle([keeper, lost, found, guest("Nima")], "دورهمی خانهٔ مامان‌بزرگ و عمه‌ها")
    link, keeping, token = circle.get_absolute_url(), member(circle, keeper), "a" * 32
    answers.claim(member(circle, found), member(circle, lost).pk)
    answers.agree(keeping, circle.requests.get().pk, member(circle, lost).pk)
    circles.change(keeping, None, asks_to_join=True)
    personal_links.add_relative(keeping, LONG_NAMES[1], token)
    membership.join(circle, asker.pk)
    membership.join(circle, guest(LONG_NAMES[1]).pk, is_claim=True)
    walk, staff = Walk(visit), staff_member("inspector")
    walk("invitation", None, link, shows="#guest-name")
    walk("waiting", asker, link, shows="#waiting")
    walk("requests", keeper, link, shows="#requests")
    walk("members", keeper, f"{link}members/", shows="#add")
    walk("personal link", found, f"/in/p{token}/", shows=".notice")
    walk("circles", staff, "/admin/circles/circle/", shows="#result_list")
    walk("circle", staff, f"/admin/circles/circle/{circle.pk}/change/", shows=".facts")
    assert walk.faults == {}
