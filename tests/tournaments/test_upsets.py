"""Where two of an evening's accidents meet: rulings, substitutes, logins and the clock."""

import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import User
from games.models import Table
from tests.support.tables import new_user, play_hand
from tests.tournaments.events import SHORT, Event, browsing, dealt, guests, play_out, resign, seated
from tests.tournaments.test_accounts import as_guest, log_in
from tournaments.models import Round
from tournaments.services import entering, rounds

pytestmark = pytest.mark.django_db(transaction=True)


def late(event, user=None):
    user = user or new_user("Late")
    event.post("enter", user, late="true")
    return user


def places(event):
    return [entry["place"] for entry in event.state["entries"]]


def guest_named(name):
    return User.objects.get(display_name=name)


@pytest.mark.parametrize("organiser_plays", [False, True])
def test_the_desk_does_not_tell_who_leads_in_a_sealed_deal(organiser_plays):
    organiser = new_user("Omid")
    people = [organiser if organiser_plays else new_user("Sara"), *guests(3)]
    event = Event(people, organiser=organiser, system="duplicate", rounds=1, hands=1).start()
    table = dealt(next(table for table in event.tables if organiser not in seated(table)))

    def waits_for():
        return re.findall(r"Waiting for (.*?):", strip_tags(event.get("organise/")))

    assert waits_for() == []
    slow = {"moved_at": timezone.now() - timedelta(seconds=30), "edits": 99}
    Table.objects.filter(pk=table.pk).update(**slow)
    (name,) = waits_for()
    assert name in (["a player"] if organiser_plays else [user.name for user in seated(table)])


def test_somebody_who_was_replaced_is_not_told_how_the_later_sealed_deals_went():
    event = Event(4, system="duplicate", rounds=1, hands=2).start()
    table = event.tables[0]
    leaver = seated(table)[0]
    play_hand(dealt(table))
    event.post("substitute", player=event.player_of(leaver))
    play_out(table)

    def told():
        client = browsing(leaver)
        (match,) = json.loads(b"".join(client.get("/history/data.json").streaming_content))[
            "matches"
        ]
        return match["score"], match["winner"], 'class="standings"' in client.get("/history/").text

    assert told() == ([], None, False)
    event.play_round()
    assert told() == (table.score, table.winner, True)


def test_logging_in_after_coming_in_as_ones_own_substitute_keeps_the_entry():
    event, client = Event(4, system="swiss", rounds=2).start(), Client()
    ava, entry = event.people[0], event.entry_of(event.people[0])
    client.post(f"{event.path}enter/", {"display_name": "Ava again", "late": "true"})
    event.post(
        "substitute", player=event.player_of(ava), other=event.player_of(guest_named("Ava again"))
    )
    log_in(client, ava)
    assert event.entry_of(ava) == entry and not event.standing(entry)["withdrawn"]


def test_logging_in_to_an_account_that_only_waits_for_a_place_keeps_the_guests():
    event = Event(3, system="swiss", rounds=2)
    client = as_guest(event, "Mina")
    entry = event.start().entry_of(guest_named("Mina"))
    log_in(client, account := late(event))
    assert event.entry_of(account) == entry and not event.standing(entry)["withdrawn"]
    assert any(account in seated(table) for table in event.tables)


def test_a_guest_who_logs_out_after_winning_their_last_match_keeps_their_place():
    event = Event(3, system="swiss", rounds=1)
    client = as_guest(event, "Mina")
    mina = guest_named("Mina")
    entry = event.start().entry_of(mina)
    table = next(table for table in event.tables if mina in seated(table))
    resign(table, side=1 - seated(table).index(mina))
    client.post("/accounts/logout/", {"confirm": "1"})
    event.resign_round()
    assert "_auth_user_id" not in client.session and event.standing(entry)["place"] <= 2


def test_a_withdrawal_in_the_last_round_can_be_undone():
    event = Event(4, system="swiss", rounds=1).start()
    entry = event.entry_of(event.people[0])
    event.post("remove", entry=entry)
    event.post("admit", entry=entry)
    assert not event.standing(entry)["withdrawn"]


def test_a_round_robin_takes_an_entry_back_only_until_a_round_is_paired_without_it():
    event = Event(4, system="round_robin", break_seconds=60).start()
    entry = event.entry_of(event.people[0])
    event.resign_round()
    for route in ("remove", "admit", "remove", "next"):
        event.post(route, entry=entry)
    assert "byes in its place" in event.post("admit", entry=entry, status=409).text


@pytest.mark.parametrize("system", ["swiss", "knockout"])
def test_a_round_that_is_ended_early_gives_nothing_for_its_bye(system):
    event = Event(3, system=system).start()
    event.post("end")
    assert [entry["points"] for entry in event.state["entries"]] == [0, 0, 0]


def test_a_replaced_player_can_neither_resign_nor_take_a_second_seat():
    event = Event(3, system="knockout", hands=3).start()
    table = dealt(event.tables[0])
    leaver = seated(table)[0]
    event.post("substitute", player=event.player_of(leaver))
    assert browsing(leaver).post(f"/t/{table.code}/resign/").status_code == 403
    event.post("admit", entry=event.entry_of(late(event, leaver)), status=409)


def test_a_match_that_reopens_a_round_gets_a_clock_of_its_own():
    event = Event(3, system="knockout", hands=5, round_minutes=10, break_seconds=300).start()
    event.resign_round()
    Round.objects.update(time_is_up_at=timezone.now())
    event.post("admit", entry=event.entry_of(late(event)))
    assert [table.last_hand for table in event.tables] == [5]


def test_a_final_that_both_forfeit_has_no_champion():
    event = Event(2, system="knockout").start()
    (final,) = event.matches
    event.post("forfeit", match=final["id"], entry=final["entries"][0], other=final["entries"][1])
    assert places(event) == [2, 2]
    event.post("correct", match=final["id"], winner=final["entries"][0])
    assert places(event) == [1, 2]
    assert event.get("rounds/").count("Forfeited") == 1


def test_a_finished_knockout_gets_no_second_champion_by_a_correction():
    event = Event(4, system="knockout").start()
    match = event.matches[0]
    event.post("forfeit", match=match["id"], entry=match["entries"][0], other=match["entries"][1])
    event.resign_round()
    event.post("correct", match=match["id"], winner=match["entries"][0], status=409)
    assert places(event).count(1) == 1


@pytest.mark.parametrize(("entries", "is_promised"), [(3, False), (4, True)])
def test_a_match_for_third_is_promised_only_if_there_can_be_one(entries, is_promised):
    event = Event(entries, system="knockout", break_seconds=60).start()
    loser = seated(event.tables[0])[1]
    event.resign_round()
    rounds.run_due()
    assert ("third place next" in event.get(user=loser)) == is_promised


def test_bots_for_partners_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(entering, "MOST_ENTRIES", 3)
    event = Event(5, players=4)
    event.post("pair", player=event.player_of(event.people[0]))
    event.post("pair", player=event.player_of(event.people[1]), status=429)
    assert len(event.start().state["entries"]) == 3


def test_the_commitments_change_only_when_other_deals_are_needed():
    plan = {"system": "duplicate", "rounds": 1, "players": 2, **SHORT}
    event = Event(2, hands=1, **plan)
    published = event.state["commitments"]
    event.post("settings", name="Another name", hands=1, **plan)
    assert event.state["commitments"] == published
    event.post("settings", name="Another name", hands=2, **plan)
    assert list(map(len, event.state["commitments"])) == [2]
