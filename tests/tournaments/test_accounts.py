"""What the admin, a download and a change to an account have to do with tournaments."""

import json

import pytest
from django.test import Client

from accounts.models import User
from games.services import housekeeping
from tests.admin.staff import staff_member
from tests.support.tables import PASSWORD, new_user
from tests.tournaments.events import Event, browsing, dealt, seated
from tournaments.models import Tournament
from tournaments.services import rounds

pytestmark = pytest.mark.django_db(transaction=True)
LIST = "/admin/tournaments/tournament/"


def as_guest(event, name="Guest"):
    client = Client()
    client.post(f"{event.path}enter/", {"display_name": name})
    return client


def log_in(client, account):
    login = {"username": account.username, "password": PASSWORD, "bring_guest": "on"}
    assert client.post("/accounts/login/", login).status_code == 302


def test_the_download_has_a_players_own_part_and_nobody_elses():
    event = Event(2, system="knockout").start()
    winner = seated(event.tables[0])[0]
    event.resign_round()
    for user, organised, places in ((winner, False, [1]), (event.organiser, True, [])):
        data = json.loads(b"".join(browsing(user).get("/history/data.json").streaming_content))
        (part,) = data["tournaments"]
        assert (part["name"], part["organised"]) == ("Yalda Cup", organised)
        assert [entry["place"] for entry in part["entries"]] == places
        assert not any(one.name in json.dumps(part, ensure_ascii=False) for one in event.people)


def test_a_deleted_players_partner_plays_on_with_a_bot_and_the_name_is_gone():
    event = Event(4, players=4, system="knockout").start()
    leaver, _, partner, _ = seated(dealt(event.tables[0]))
    name = leaver.name
    leaver.delete()
    entry = event.standing(event.entry_of(partner))
    assert not entry["withdrawn"] and "(bot)" in entry["names"][0]
    event.play_to_the_end()
    assert name not in event.get("rounds/") + event.get("standings.csv")
    assert "Former player" in event.get("rounds/")


def test_an_entry_whose_only_player_is_disabled_withdraws():
    event = Event(2, rounds=1).start()
    leaver, other = seated(event.tables[0])
    leaver.is_active = False
    leaver.save()
    rounds.run_due()
    assert event.state["stage"] == "over" and event.standing(event.entry_of(other))["place"] == 1


def test_a_deleted_organisers_role_passes_on_or_an_empty_tournament_goes():
    event = Event(2)
    empty = Event(organiser=event.organiser, system="duplicate")
    event.organiser.delete()
    assert list(Tournament.objects.values_list("pk", flat=True)) == [event.pk] != [empty.pk]
    event.post("start", event.people[0])


def test_a_guest_who_logs_in_keeps_their_place_but_never_has_two():
    event = Event(1)
    account = new_user("Mina")
    log_in(as_guest(event), account)
    log_in(as_guest(event), event.people[0])
    assert [entry["names"] for entry in event.state["entries"]] == [["Ava"], ["Mina"]]


def test_a_guest_who_waits_weeks_for_the_start_is_not_cleared_away():
    as_guest(Event())
    User.objects.update(date_joined="2020-01-01T00:00Z", last_login=None)
    assert housekeeping.clean_up().guests == 0


def test_staff_find_a_tournament_with_its_standings_and_notices_but_not_its_link():
    event = Event(2).start()
    event.post("pause")
    staff = browsing(staff_member("inspector"))
    for typed in ("yalda", "بابك", f"https://hokm.example{event.path}"):
        assert f"{LIST}{event.pk}/change/" in staff.get(LIST, {"q": typed}).content.decode()
    assert f"{LIST}{event.pk}/change/" not in staff.get(LIST, {"q": "other"}).content.decode()
    page = staff.get(f"{LIST}{event.pk}/change/").content.decode()
    assert "Ava" in page and "The organiser paused" in page and event.row.code not in page
    assert browsing(event.organiser).get(LIST).status_code == 302
