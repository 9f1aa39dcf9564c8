import pytest

from circles.models import CalendarFeed, ChatLine, Member, PersonalLink
from circles.services import chat, schedule
from circles.services.merging import merge_members
from tests.accounts.steps import soup
from tests.circles.belonging import (
    act_on,
    add_relative,
    answer,
    fill,
    guest,
    is_inside,
    keepers,
    page,
    post,
    user_of,
)
from tests.circles.family import member, start_circle
from tests.circles.seasons import enter, standings
from tests.history.pages import browsing, words_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("asks_to_join", [False, True])
def test_a_lost_place_moves_to_the_new_browser_in_this_circle_alone(cast, asks_to_join):
    lost, phone = guest("علی"), browsing()
    circle = start_circle([cast.ava, cast.cyrus, guest("Nima"), lost], asks_to_join=asks_to_join)
    other, place = start_circle([cast.omid, lost]), member(circle, lost)
    chat.say(place, "Salam")
    post(phone, circle, "join", display_name="علي", claim="true")
    found = user_of(phone)
    assert is_inside(phone, circle) is not asks_to_join
    offered = soup(page(cast.ava, circle)).select("select[name=place] option")
    assert offered[0]["value"] == str(place.pk) and "Cyrus" not in str(offered)
    assert answer(cast.cyrus, circle, found, place=place.pk).status_code == 403
    assert answer(cast.ava, circle, found, place=member(other, lost).pk).status_code == 409
    assert answer(cast.ava, circle, found, place=place.pk).status_code == 302
    assert member(circle, found) == place and circle.members.count() == 4
    assert is_inside(phone, circle) and not is_inside(lost, circle)
    assert is_inside(lost, other) and not is_inside(phone, other)
    for path in ("", "members/"):
        news = words_of(page(cast.cyrus, circle, path).text)
        assert "now has the place of علی. Ava agreed" in news


def test_a_member_who_joined_again_keeps_what_both_places_had(cast):
    lost, found = guest("Nima"), guest("Nima")
    circle = start_circle([lost, cast.ava, found])
    act_on(lost, circle, cast.ava, "keeper")
    for person in (lost, found):
        chat.say(member(circle, person), "Salam")
        enter(circle, [person], [cast.ava])
    act_on(found, circle, lost, "claim")
    assert answer(cast.ava, circle, found).status_code == 422
    answer(cast.ava, circle, found, place=member(circle, lost).pk)
    assert [line.member.user for line in ChatLine.objects.all()] == [found, found]
    assert keepers(circle) == {cast.ava, found} and circle.members.count() == 2
    figures = standings(found, circle)
    assert {name: figures[name]["won"] for name in figures} == {"Nima": 2, "Ava": 0}


def test_nobody_agrees_to_their_own_claim_and_no_password_is_got_round(cast):
    keeper, nima, found = guest("Keeper"), guest("Nima"), guest("Found")
    circle = start_circle([keeper, cast.ava, nima, found])
    act_on(keeper, circle, nima, "claim")
    assert answer(keeper, circle, keeper, place=member(circle, nima).pk).status_code == 403
    assert act_on(found, circle, cast.ava, "claim").status_code == 403
    assert act_on(found, circle, found, "claim").status_code == 422
    act_on(found, circle, nima, "claim")
    nima.set_password("a password of his own")
    nima.save()
    for owner in (keeper, cast.ava, nima):
        assert answer(keeper, circle, found, place=member(circle, owner).pk).status_code == 403
    assert circle.members.count() == 4


def test_a_claim_ends_the_places_links_and_works_in_a_full_circle(cast):
    circle, found = start_circle([cast.ava]), guest("Maman")
    maman, link = add_relative(cast.ava, circle)
    schedule.set_feed(member(circle, maman), True)
    fill(circle, 200)
    post(found, circle, "join", claim="true")
    answer(cast.ava, circle, found, place=member(circle, maman).pk)
    assert is_inside(found, circle) and browsing().post(link).status_code == 404
    assert act_on(cast.ava, circle, found, "link").status_code == 403
    assert not CalendarFeed.objects.exists()


def test_a_guest_who_logged_out_can_be_claimed_and_a_removed_one_cannot(cast):
    gone, removed, found = guest("Nima"), guest("Pest"), guest("Nima")
    circle = start_circle([cast.ava, gone, removed], asks_to_join=True)
    browsing(gone).post("/accounts/logout/")
    act_on(cast.ava, circle, removed, "remove")
    post(found, circle, "join", claim="true")
    assert answer(cast.ava, circle, found, place=member(circle, removed).pk).status_code == 403
    answer(cast.ava, circle, found, place=member(circle, gone).pk)
    assert is_inside(found, circle)


def test_of_two_rows_that_a_member_may_have_only_once_the_targets_stays(cast):
    circle = start_circle([cast.ava])
    source, target = (member(circle, add_relative(cast.ava, circle)[0]) for _one in range(2))
    kept = target.personal_link
    merge_members(source, target)
    assert PersonalLink.objects.get() == kept and not Member.objects.filter(user=source.user)
