"""Making a tournament, coming to it, and finding a partner."""

import pytest
from django.test import Client

from accounts.models import User
from circles.models import Match as CircleMatch
from games.models import SharedDeals
from tests.circles.family import start_circle
from tests.support.tables import new_user
from tests.tournaments.events import Event, browsing, guests
from tournaments.models import Tournament
from tournaments.services import entering

pytestmark = pytest.mark.django_db(transaction=True)


def names(event):
    return [entry["names"] for entry in event.state["entries"]]


def test_a_tournament_needs_only_a_name_and_does_not_enter_its_organiser():
    client = browsing(new_user())
    path = client.post("/tournaments/new/", {"name": "  جام  يلدا "}).url
    state = client.get(f"{path}state.json").json()
    assert (state["stage"], state["entries"], state["rounds"]) == ("entry", [], [])
    setup = Tournament.objects.get().setup
    assert (setup.game.name, setup.players, setup.turn_seconds) == ("hokm", 4, 60)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": " "}, "required"),
        ({"system": "ladder"}, "knockout, round_robin, swiss, duplicate"),
        ({"rounds": "many"}, "is not a whole number from 0 to 30"),
        ({"hands": "-1"}, "is not a whole number"),
        ({"players": "3"}, "two sides"),
        ({"game": "chess"}, "No game is called"),
    ],
)
def test_a_bad_value_is_named_and_what_was_typed_is_kept(fields, reason):
    posted = {"name": "Yalda Cup", "round_minutes": "۲۵"} | fields
    response = browsing(new_user()).post("/tournaments/new/", posted)
    page = response.content.decode()
    assert response.status_code == 422 and reason in page and 'value="25"' in page
    assert not Tournament.objects.exists()


def test_somebody_enters_with_only_a_name_and_a_stranger_sees_no_players():
    event, client = Event([new_user("Ava")]), Client()
    page = client.get(event.path).content.decode()
    assert "Yalda Cup" in page and "Ava" not in page
    assert client.get(f"{event.path}state.json").status_code == 403
    event.get("state.json", new_user(), status=403)
    assert client.post(f"{event.path}enter/", {"display_name": " "}).status_code == 422
    assert client.post(f"{event.path}enter/", {"display_name": "Ava"}).url == event.path
    client.post(f"{event.path}enter/")
    assert names(event) == [["Ava"], ["Ava (2)"]]
    assert client.get(f"{event.path}state.json").json()["stage"] == "entry"
    assert client.get(f"{event.path})").url == event.path


def test_a_pair_forms_when_an_invitation_is_accepted():
    event = Event(3, players=4)
    ava, babak, cyrus = event.people
    event.post("invite", ava, player=event.player_of(babak))
    event.post("invite", cyrus, player=event.player_of(babak))
    assert len(names(event)) == 3 and "asks you to be their partner" in event.get("", babak)
    event.post("invite", babak, player=event.player_of(ava))
    assert names(event) == [["Ava", "بابک"], ["Cyrus"]]
    event.post("invite", babak, status=409, player=event.player_of(cyrus))
    event.post("split", babak)
    assert sorted(names(event)) == [["Ava"], ["Cyrus"], ["بابک"]]


def test_a_players_own_link_makes_the_first_who_follows_it_their_partner():
    event = Event(1, players=4)
    link = f"{event.path}?partner={event.row.players.get().token}"
    assert "asks you to be their partner" in Client().get(link).content.decode()
    assert len(names(event)) == 1
    for name in ("Babak", "Cyrus"):
        posted = {"display_name": name, "partner": link.rpartition("=")[2]}
        assert Client().post(f"{event.path}enter/", posted).status_code == 302
    assert names(event) == [["Ava", "Babak"], ["Cyrus"]]


def test_the_organiser_pairs_some_and_the_lot_pairs_the_rest_with_a_bot_for_the_odd_one():
    event = Event(5, players=4)
    ava, babak = map(event.player_of, event.people[:2])
    event.post("pair", event.people[0], status=403, player=ava, other=babak)
    event.post("pair", player=ava, other=babak)
    entries = names(event.start())
    assert ["Ava", "بابک"] in entries and list(map(len, entries)) == [2, 2, 2]
    assert sum("(bot)" in name for entry in entries for name in entry) == 1


def test_withdrawing_before_the_start_leaves_the_partner_in():
    event = Event(2, players=4)
    ava, babak = event.people
    event.post("pair", player=event.player_of(ava), other=event.player_of(babak))
    event.post("withdraw", ava)
    assert names(event) == [["بابک"]]
    event.post("withdraw", ava, status=403)
    event.post("enter", ava)
    event.post("pair", player=event.player_of(ava), other=event.player_of(babak))
    assert names(event) == [["Ava", "بابک"]]


def test_it_does_not_start_with_one_entry_or_twice_or_for_anybody_else():
    event = Event(2, players=4)
    event.post("start", status=409)
    assert len(names(event)) == 2
    event.post("bots")
    event.post("start", event.people[0], status=403)
    event.start().post("start", status=409)
    event.post("enter", new_user(), status=409)
    assert len(event.state["rounds"]) == 1


def test_the_257th_entry_is_refused_and_leaves_no_guest_behind():
    event = Event(organiser=new_user(is_staff=True))
    event.post("bots", count=255)
    event.post("enter", new_user())
    assert "at most 256 entries" in event.post("enter", new_user(), status=429).content.decode()
    assert Client().post(f"{event.path}enter/", {"display_name": "Late"}).status_code == 429
    assert not User.objects.filter(display_name="Late").exists()
    entries = names(event)
    assert len(entries) == len({entry[0] for entry in entries}) == entering.MOST_ENTRIES


def test_somebody_who_is_not_staff_can_add_only_so_many_bots():
    event = Event(players=4)
    event.post("bots", count=32)
    assert "at most 64 bots" in event.post("bots", status=429).content.decode()


def test_the_organiser_can_change_it_or_call_it_off_before_it_starts():
    event = Event(2, system="duplicate", rounds=2)
    event.post("settings", event.people[0], status=403, name="Mine")
    event.post("settings", name="Nowruz Cup", system="duplicate", rounds=3, hands=2, players=2)
    assert event.state["name"] == "Nowruz Cup"
    assert list(map(len, event.state["commitments"])) == [2, 2, 2]
    event.post("delete", event.people[0], status=403)
    event.post("delete")
    event.get(status=404)
    assert not SharedDeals.objects.exists()


def test_a_circles_tournament_is_for_its_members_and_counts_in_its_season():
    people = guests(3)
    circle = start_circle(people)
    outsider = browsing(new_user())
    refused = outsider.post("/tournaments/new/", {"name": "Mine", "circle": circle.code})
    assert refused.status_code == 403
    event = Event(people[:2], people[0], circle=circle.code, system="knockout")
    assert outsider.post(f"{event.path}enter/").status_code == 403
    for path in ("/", circle.get_absolute_url()):
        assert event.path in browsing(people[2]).get(path).content.decode()
    event.start().play_to_the_end()
    assert CircleMatch.objects.get(circle=circle).players.count() == 2
    assert "Standings" in event.get("", people[2])


def test_a_name_stays_text_on_every_page_and_in_the_csv():
    event = Event([new_user("<i id=x>"), new_user("=1+1")], name="<i id=x>", system="knockout")
    event.start().post("withdraw", event.people[0])
    for route in ("", "standings/", "rounds/", "screen/", "picture/", "organise/"):
        assert "<i id=x>" not in event.get(route) and "&lt;i id=x&gt;" in event.get(route)
    assert event.get("standings.csv").splitlines()[1] == "1,'=1+1,1,0"
    assert ",'=1+1" in event.get("matches.csv")
