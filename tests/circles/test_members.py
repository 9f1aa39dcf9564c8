import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from circles.models import ChatLine, Circle, Member
from circles.services import chat, evenings
from games.models import Result, Venue
from games.services import housekeeping, talk
from tests.accounts.steps import log_in, soup
from tests.admin.staff import HANDS, TABLES, USERS, act, client_of, staff_member
from tests.circles.belonging import act_on, add_relative, guest, is_inside, keepers, page, post
from tests.circles.family import arrive, live_tables, member, seated, start_circle
from tests.circles.seasons import add_history
from tests.history.pages import browsing
from tests.support.tables import PASSWORD, begin, now_at, start_table

pytestmark = pytest.mark.django_db(transaction=True)


def match_of(circle, people):
    for person in people:
        arrive(circle, person)
    evenings.seat_everybody(member(circle, people[0]))
    (table,) = live_tables(circle)
    begin(table)
    return table


def test_keepers_are_named_and_unnamed_but_never_the_last(cast):
    circle = start_circle([cast.ava, cast.babak])
    assert act_on(cast.babak, circle, cast.babak, "keeper").status_code == 403
    assert act_on(cast.ava, circle, cast.ava, "keeper", keeper="false").status_code == 409
    act_on(cast.ava, circle, cast.babak, "keeper")
    act_on(cast.babak, circle, cast.ava, "keeper", keeper="false")
    assert keepers(circle) == {cast.babak}
    for path in ("settings", "link", "delete", "members/add"):
        assert post(cast.ava, circle, path, name="Yalda", display_name="X").status_code == 403
    elsewhere = member(start_circle([cast.omid]), cast.omid)
    assert post(cast.babak, circle, f"members/{elsewhere.pk}/remove").status_code == 409


def test_one_user_keeps_twenty_circles(cast):
    for _number in range(20):
        start_circle([cast.babak])
    circle = start_circle([cast.ava, cast.babak, cast.cyrus])
    for refusal in (
        browsing(cast.babak).post("/circles/new/", {"name": "One more"}),
        act_on(cast.ava, circle, cast.babak, "keeper"),
    ):
        assert refusal.status_code == 429 and "at most 20 circles" in refusal.text
    post(cast.ava, circle, "leave")
    assert keepers(circle) == {cast.cyrus}


def leaves(keeper, circle):
    post(keeper, circle, "leave")


def is_disabled(keeper, circle):
    act(client_of(staff_member("moderator")), USERS, "disable", keeper)


def deletes_the_account(keeper, circle):
    browsing(keeper).post("/accounts/delete/")


def logs_out(keeper, circle):
    browsing(keeper).post("/accounts/logout/")


@pytest.mark.parametrize("goes", [leaves, is_disabled, deletes_the_account, logs_out])
def test_the_member_of_longest_standing_who_has_come_follows_the_last_keeper(cast, goes):
    keeper = guest("Nima")
    circle = start_circle([keeper])
    add_relative(keeper, circle)
    for person in (cast.cyrus, cast.ava):
        post(person, circle, "join")
    goes(keeper, circle)
    assert keepers(circle) == {cast.cyrus}
    assert "Nima" not in page(cast.ava, circle, "members/").text


@pytest.mark.parametrize("goes", [deletes_the_account, logs_out])
def test_a_circle_ends_with_its_only_member(goes):
    keeper = guest("Nima")
    circle = start_circle([keeper])
    assert post(keeper, circle, "leave").status_code == 409
    goes(keeper, circle)
    assert not Venue.objects.exists()


def test_a_removed_member_loses_the_seat_and_the_view_and_cannot_come_back(cast):
    circle = start_circle(cast.four)
    table = match_of(circle, cast.four)
    assert act_on(cast.cyrus, circle, cast.darya, "remove").status_code == 403
    assert act_on(cast.ava, circle, cast.ava, "remove").status_code == 422
    for _again in range(2):
        assert act_on(cast.ava, circle, cast.darya, "remove").status_code == 302
    assert set(seated(table).values()) == {cast.ava, cast.babak, cast.cyrus}
    assert not now_at(table).admits(cast.darya.pk)
    assert "has removed you" in page(cast.darya, circle).text
    for fields in ({}, {"claim": "true"}):
        assert post(cast.darya, circle, "join", **fields).status_code == 403


def test_a_replaced_link_serves_the_members_and_nobody_else(cast):
    old = start_circle([cast.ava, cast.babak], asks_to_join=True)
    post(cast.omid, old, "join")
    address = post(cast.ava, old, "link").url
    new = Circle.objects.get()
    assert address == f"/c/{new.code}/members/" and new.code != old.code
    assert post(cast.ava, old, "link").status_code == 409
    assert page(cast.babak, old).url == new.get_absolute_url()
    assert "Omid" not in page(cast.ava, new).text
    for response in (page(cast.omid, old), page(browsing(), old), post(cast.omid, old, "join")):
        assert response.status_code == 404 and new.code not in response.text


def test_a_deleted_circles_match_goes_on_for_its_players_alone(cast):
    circle = start_circle([*cast.four, cast.omid], "یلدای ما")
    add_history(circle, 2)
    table = match_of(circle, cast.four)
    assert now_at(table).admits(cast.omid.pk)
    assert post(cast.ava, circle, "delete", name="Yalda").status_code == 422
    assert post(cast.ava, circle, "delete", name=" يلداي ما").url == "/"
    assert page(cast.ava, circle).status_code == 404 and not Member.objects.exists()
    assert not now_at(table).admits(cast.omid.pk) and Result.objects.count() == 2
    talk.say(table.code, cast.babak.pk, "Still here")
    assert "Still here" in browsing(cast.ava).get(table.get_absolute_url()).text


def test_a_guest_who_logs_in_brings_their_places_and_requests(cast):
    nima = guest("Nima")
    kept, both = start_circle([nima, cast.babak]), start_circle([cast.babak, nima, cast.ava])
    barred = start_circle([cast.babak, nima, cast.ava])
    asked = start_circle([cast.babak], asks_to_join=True)
    act_on(cast.babak, barred, cast.ava, "remove")
    act_on(cast.babak, both, nima, "keeper")
    post(nima, asked, "join")
    chat.say(member(both, nima), "Salam")
    post(nima, both, "partner", partner=member(both, cast.ava).pk)
    log_in(browsing(nima), "ava", PASSWORD, bring_guest="on")
    assert not User.objects.filter(pk=nima.pk).exists()
    assert (keepers(kept), keepers(both)) == ({cast.ava}, {cast.ava, cast.babak})
    assert both.members.count() == 2 and member(both, cast.ava).partner is None
    assert ChatLine.objects.get().member.user == cast.ava
    assert not is_inside(cast.ava, barred)
    assert asked.requests.get().user == cast.ava


def test_members_are_never_cleaned_away_as_idle_guests(cast):
    nima, asker = guest("Nima"), guest("Asker")
    circle = start_circle([cast.ava, nima], asks_to_join=True)
    maman, _link = add_relative(cast.ava, circle)
    post(asker, circle, "join")
    with time_machine.travel(timezone.now() + timedelta(days=400)):
        assert housekeeping.clean_up().guests == 1
    assert set(User.objects.filter(is_guest=True)) == {nima, maman}


def test_the_download_holds_my_circles_and_deletion_erases_me_from_them(cast):
    circle = start_circle([cast.ava, cast.cyrus])
    post(cast.cyrus, start_circle([cast.omid], "Nowruz", asks_to_join=True), "join")
    chat.say(member(circle, cast.cyrus), "Mine")
    chat.say(member(circle, cast.ava), "Hers")
    download = browsing(cast.cyrus).get("/history/data.json")
    data = json.loads(b"".join(download))
    (place,), (request,) = data["circles"], data["circle_requests"]
    assert (place["name"], place["status"], request["name"]) == ("Yalda", "member", "Nowruz")
    assert [line["text"] for line in place["chat"]] == ["Mine"]
    browsing(cast.cyrus).post("/accounts/delete/", {"old_password": PASSWORD})
    assert list(ChatLine.objects.values_list("text", flat=True)) == ["Hers"]
    assert circle.members.get(user=None).status == "left"


def test_staff_who_read_tables_read_circles_without_their_link_or_chat(cast):
    circle, _other = start_circle(cast.four), start_circle([cast.omid], "Nowruz")
    table, _elsewhere = match_of(circle, cast.four), start_table([cast.omid])
    chat.say(member(circle, cast.ava), "Tea is ready")
    inspector, circles = client_of(staff_member("inspector")), "/admin/circles/circle/"
    for typed in ("yald", "cyrus", f"https://hokm.example/c/{circle.code}/"):
        (row,) = soup(inspector.get(circles, {"q": typed})).select("#result_list tbody tr")
        assert [cell.contents[0] for cell in row.select("td")] == ["4", "1", "1"]
    detail = inspector.get(address := row.a["href"])
    assert "Cyrus" in detail.text and f"{TABLES}{table.pk}/change/" in detail.text
    assert circle.code not in detail.text and "Tea is" not in detail.text
    for path in (TABLES, HANDS):
        assert f"{path}?venue={circle.pk}" in detail.text
        assert len(soup(inspector.get(path, {"venue": circle.pk})).select("tbody tr")) == 1
    assert client_of(staff_member()).get(circles).status_code == 403
    superuser = client_of(staff_member(is_superuser=True))
    for path in (address, f"{circles}{circle.pk}/delete/", f"{circles}add/"):
        assert superuser.post(path, {"post": "yes"}).status_code == 403
