"""Rounds that follow each other by themselves, their clock, and their tables."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connections
from django.utils import timezone

from games import runner
from games.models import Hand, Table
from games.rules.records import read_record
from games.rules.replay import replay
from games.services import audit, clock
from games.services.tables import close_for_site
from tests.support.tables import new_user, now_at, play_hand, play_until
from tests.tournaments.events import Event, browsing, dealt, play_out, resign, run_bots, seated
from tournaments.services import rounds

pytestmark = pytest.mark.django_db(transaction=True)


def later(**delay):
    return time_machine.travel(timezone.now() + timedelta(**delay))


def is_sound():
    return not any(batch.findings for batch in audit.audit(Table.objects.all()))


@pytest.mark.parametrize(
    ("system", "round_count"), [("knockout", 3), ("round_robin", 5), ("swiss", 3)]
)
def test_an_event_runs_from_its_start_to_its_standings(system, round_count):
    state = Event(5, system=system).start().play_to_the_end()
    assert (state["stage"], len(state["rounds"])) == ("over", round_count)
    matches = [match for matches in state["rounds"] for match in matches]
    entries = {entry["id"]: entry for entry in state["entries"]}
    for match in matches:
        if match["table"] is None:
            assert match["entries"] == [match["winner"]]
            continue
        table = Table.objects.get(code=match["table"].split("/")[2])
        assert [[user.name] for user in seated(table)] == [
            entries[n]["names"] for n in match["entries"]
        ]
        assert match["winner"] == match["entries"][table.result.winner]
    for number, entry in entries.items():
        assert entry["points"] == sum(match["winner"] == number for match in matches)
    assert sorted(entry["place"] for entry in entries.values()) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("game", "players"), [("hokm", 4), ("pasur", 2), ("pasur", 4), ("shelem", 4)]
)
def test_an_organiser_can_rehearse_any_game_with_bots_alone(game, players):
    event = Event(game=game, players=players, hands=1, system="knockout")
    event.post("bots", count=2)
    run_bots(event.start())
    assert [entry["points"] for entry in event.state["entries"]] == [1, 0]
    assert is_sound()


def test_partners_sit_opposite_each_other():
    event = Event(4, players=4).start()
    (table,), (match,) = event.tables, event.matches
    assert [event.entry_of(user) for user in seated(table)] == match["entries"] * 2


def test_a_match_of_fixed_length_ignores_the_target_and_its_record_replays():
    event = Event(2, hands=4, system="knockout").start()
    table = play_out(event.tables[0])
    assert table.hands.count() == 4 and max(table.score) > 1
    record = event.client.get(f"{table.get_absolute_url()}record.json").content
    assert json.loads(record)["last_hand"] == 4
    assert replay(read_record(record)).winner == table.winner and is_sound()


def test_nobody_has_a_hosts_powers_or_a_hint_and_a_stand_in_is_casual():
    event = Event(1, hints="true", bot_level="expert")
    event.post("bots")
    table = dealt(event.start().tables[0])
    (ava,), path = event.people, table.get_absolute_url()
    own = now_at(table).seat_of(ava.pk)
    for client in (browsing(ava), event.client):
        for route in ("close", "allow", "host", "offer", "hint", "bot", "remove"):
            posted = {
                "seat": 1 - own,
                "bot_level": "casual",
                "version": now_at(table).table.version,
            }
            assert client.post(f"{path}{route}/", posted).status_code == 403, route
    browsing(ava).post(f"{path}bot/", {"seat": own, "bot_level": "expert"})
    assert [now_at(table).seats[seat].bot_level for seat in (own, 1 - own)] == ["casual", "expert"]


def test_timers_run_for_the_absent_so_the_event_ends_without_them():
    event = Event(2, system="knockout").start()
    with later(seconds=0) as clock:
        while event.row.stage == "play":
            if not runner.run_due():
                clock.shift(61)
            rounds.run_due()
    assert event.matches[0]["winner"] is not None


def test_the_next_round_waits_for_the_break_and_the_page_says_what_comes():
    event = Event(4, system="knockout", break_seconds=90).start()
    winner, other = (seated(table)[0] for table in event.tables)
    event.resign_round()
    page = event.get("", winner)
    assert "Next: The final" in page and "data-countdown" in page
    assert f"Your next opponents are <bdi>{other.name}</bdi>" in page
    with later(seconds=85):
        rounds.run_due()
        assert not event.tables
    with later(seconds=91):
        rounds.run_due()
    assert f'data-new-seat="{event.tables[0].get_absolute_url()}"' in event.get("", winner)
    old = Table.objects.filter(seats__user=winner).earliest("pk")
    assert "Go to the next match" in browsing(winner).get(old.get_absolute_url()).content.decode()


def test_when_time_is_up_the_hand_in_play_is_finished_and_between_hands_none_is_dealt():
    event = Event(4, match_target_points=21, round_minutes=10, rounds=1).start()
    playing, resting = map(dealt, event.tables)
    play_until(playing, lambda now: now.hand.number == 2 and now.move_count == 3)
    play_hand(resting)
    with later(minutes=11):
        rounds.run_due()
        assert event.tables == [playing]
        assert (
            "Last hand"
            in browsing(seated(playing)[0]).get(playing.get_absolute_url()).content.decode()
        )
        event.play_round()
    assert [table.hands.count() for table in (playing, resting)] == [2, 1]
    assert event.state["stage"] == "over" and None not in [one["winner"] for one in event.matches]
    assert is_sound()


def test_a_rounds_clock_stands_still_while_the_site_is_down(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    clock.beat()
    (table,) = map(dealt, Event(2, match_target_points=21, round_minutes=10).start().tables)
    time_machine.shift(timedelta(hours=1))
    # After a restart, either of these may come first.
    for step in (rounds.run_due, clock.beat, rounds.run_due, clock.beat):
        step()
    assert now_at(table).table.last_hand is None
    assert now_at(table).venue.time_is_up_at == timezone.now() + timedelta(minutes=10)


def test_a_swiss_with_more_rounds_than_can_be_paired_is_cut_with_a_word_to_all():
    event = Event(4, rounds=7).start()
    assert "round 3 is the last" in event.get("", event.people[0])
    event.resign_round()
    assert event.state["stage"] == "play"
    assert len(event.play_to_the_end(event.resign_round)["rounds"]) == 3


def test_a_swiss_that_withdrawals_leave_unpairable_is_cut_too():
    event = Event(4, rounds=3, break_seconds=5).start()
    staying, leaving = map(seated, event.tables)
    event.resign_round()
    for person in leaving:
        event.post("withdraw", person)
    event.post("next")
    assert event.state["stage"] == "over" and "round 1 is the last" in event.get("", staying[0])


@pytest.mark.parametrize("system", ["knockout", "round_robin", "swiss", "duplicate"])
def test_those_who_withdraw_forfeit_and_it_ends_when_fewer_than_two_remain(system):
    event = Event(4, system=system).start()
    *leavers, last = event.people
    for person in leavers[:2]:
        event.post("withdraw", person)
    assert all(now_at(table).seat_of(leavers[0].pk) is None for table in event.tables)
    assert event.standing(event.entry_of(leavers[0]))["withdrawn"]
    browsing(leavers[2]).post(f"{event.path}withdraw/")
    rounds.run_due()
    assert event.state["stage"] == "over" and not event.tables
    assert event.standing(event.entry_of(last))["place"] == 1


def test_a_table_that_the_site_closes_is_won_by_nobody_and_holds_nothing_up():
    event = Event(4, rounds=2).start()
    closed, other = event.tables
    close_for_site(closed.code)
    resign(other, side=0)
    rounds.run_due()
    first, second = event.state["rounds"]
    assert [match["winner"] for match in first] == [None, first[1]["entries"][1]] and len(
        second
    ) == 2


def test_many_workers_at_a_rounds_end_pair_the_next_once():
    event = Event(8, rounds=3).start()
    for table in event.tables:
        resign(table, side=0)

    def work(_number):
        rounds.advance(event.pk)
        connections.close_all()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(8)))
    assert list(map(len, event.state["rounds"])) == [4, 4] and len(event.tables) == 4


def test_a_crash_while_pairing_leaves_nothing_and_the_round_is_paired_afterwards(monkeypatch):
    event = Event(4, rounds=2).start()
    with monkeypatch.context() as broken:
        broken.setattr("tournaments.services.tables.Match.objects.bulk_create", lambda rows: 1 / 0)
        event.resign_round()
    assert len(event.state["rounds"]) == 1 and not event.tables
    rounds.run_due()
    assert len(event.state["rounds"]) == 2 and len(event.tables) == 2


def test_the_organiser_opens_any_finished_hand_and_sees_no_more_than_a_player_does():
    event = Event(3, hands=2)
    event.post("enter")
    other = next(table for table in event.start().tables if event.organiser not in seated(table))
    neighbour = next(one for one in event.people if one not in seated(other))
    now = play_until(dealt(other), lambda now: now.hand.number == 2 and now.move_count == 1)
    path = other.get_absolute_url()
    for viewer in (event.organiser, neighbour):
        client = browsing(viewer)
        assert client.get(f"{path}hands/1/").status_code == 200
        assert client.get(f"{path}hands/2/").status_code == 404
        seen = (
            client.get(path).content.decode()
            + client.get(f"{event.path}organise/").content.decode()
        )
        assert not any(f'"{card}"' in seen for cards in now.state.hands for card in cards)
        assert Hand.objects.get(table=other, number=2).secret not in seen
    assert browsing(new_user()).get(f"{path}hands/1/").status_code == 403
