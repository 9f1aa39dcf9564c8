"""What the organiser can do once it has started, and that everybody sees it."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games import runner
from games.models import Table
from tests.support.tables import connect, new_user, now_at, play_until
from tests.tournaments.events import Event, browsing, dealt, play_out, resign, seated
from tournaments.services import rounds, rulings

pytestmark = pytest.mark.django_db(transaction=True)


def told(event):
    """What a player's page says."""
    return event.get("", event.people[-1])


def come_late(event, name="Latecomer"):
    event.post("enter", person := new_user(name), late="true")
    return person


def test_only_the_organiser_has_these_powers():
    event = Event(4).start()
    match, ava = event.matches[0], event.people[0]
    posted = {"match": match["id"], "player": event.player_of(ava)}
    posted |= dict.fromkeys(("entry", "winner"), match["entries"][0])
    routes = "pause next end forfeit correct admit remove substitute pair bots delete settings"
    for route in routes.split():
        event.post(route, ava, status=403, **posted)
    for page in ("organise/", f"matches/{match['id']}/", f"entries/{posted['entry']}/"):
        event.get(page, ava, status=403)
        event.get(page)
    assert not event.state["notices"]


def test_the_organiser_sees_who_is_holding_a_table_up():
    event = Event(2, hands=3).start()
    table = dealt(event.tables[0])
    slow = now_at(table).to_act
    connect(table, seated(table)[slow])
    with time_machine.travel(table.hands.get().started_at + timedelta(seconds=45), tick=False):
        page = event.get("organise/")
    assert f"Waiting for <bdi>{seated(table)[slow].name}</bdi>: 45 s" in page
    assert f"Away: <bdi>{seated(table)[1 - slow].name}</bdi>" in page and "Hand 1 of 3" in page


def test_a_pause_stops_moves_timers_and_the_clock_and_resuming_gives_the_time_back():
    event = Event(4, round_minutes=10, match_target_points=21).start()
    table, undealt = dealt(event.tables[0]), event.tables[1]
    event.post("pause")
    now = now_at(table)
    mover, path = browsing(seated(table)[now.to_act]), table.get_absolute_url()
    move = {"move": str(now.state.legal_moves()[0]), "version": now.table.version}
    assert mover.post(f"{path}move/", move).status_code == 409
    page = mover.get(path).content.decode()
    assert "has paused play" in page and "data-move=" not in page
    assert "The organiser paused" in told(event)
    with time_machine.travel(timezone.now() + timedelta(hours=1)) as clock:
        rounds.run_due()
        assert runner.run_due() == 0 and now_at(undealt).hand is None
        event.post("pause", paused="false")
        clock.shift(4)
        runner.run_due()
        assert now_at(undealt).hand and now_at(table).table.last_hand is None
        assert not now_at(table).actor.bot_level
        move["version"] = now_at(table).table.version
        assert mover.post(f"{path}move/", move).status_code == 204
        clock.shift(600)
        rounds.run_due()
        assert now_at(table).table.last_hand == 1


def test_a_decision_reaches_its_tables_even_if_the_site_stops_just_after_it():
    event = Event(2).start()
    rulings.set_paused(event.pk, event.organiser.pk, True)
    assert not event.tables[0].is_on_hold
    rounds.run_due()
    assert event.tables[0].is_on_hold


def test_a_break_can_be_paused_or_cut_short_and_a_second_tap_skips_nothing():
    event = Event(4, rounds=3, break_seconds=30).start()
    event.resign_round()
    event.post("pause")
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        rounds.run_due()
        assert not event.tables
        event.post("next", after=1)
        assert len(event.tables) == 2 and not event.state["paused"]
        event.resign_round()
        event.post("next", status=409, after=1)


def test_a_substitute_takes_the_seat_at_the_next_deal_and_never_sees_the_leavers_cards():
    event = Event(2, hands=2).start()
    table = dealt(event.tables[0])
    leaver, newcomer = seated(table)[0], come_late(event)
    event.post("substitute", player=event.player_of(leaver), other=event.player_of(newcomer))
    assert "</bdi> came in for <bdi>" in told(event)
    assert seated(table)[0] == leaver and "at the next deal" in event.get("", newcomer)
    play_until(table, lambda now: now.hand.number == 2)
    assert seated(table)[0] == newcomer
    assert f'data-new-seat="{table.get_absolute_url()}"' in event.get("", newcomer)
    assert event.standing(event.matches[0]["entries"][0])["names"] == ["Latecomer"]
    assert not event.state["waiting"]


def test_a_bot_that_substitutes_is_casual_and_somebody_who_played_this_round_cannot():
    event = Event(4, hands=2, bot_level="expert").start()
    first, second = map(dealt, event.tables)
    leaver = seated(first)[1]
    event.post("substitute", player=event.player_of(leaver))
    assert play_until(first, lambda now: now.hand.number == 2).seats[1].bot_level == "casual"
    event.post("enter", leaver, late="true")
    other = event.player_of(seated(second)[0])
    event.post("substitute", status=409, player=other, other=event.player_of(leaver))


@pytest.mark.parametrize("system", ["swiss", "round_robin", "duplicate"])
def test_a_late_entry_plays_from_the_next_round_with_no_points(system):
    event = Event(3, system=system, rounds=3).start()
    entry = event.entry_of(come_late(event))
    assert len(event.state["entries"]) == 3 and event.state["waiting"][0]["id"] == entry
    event.post("admit", entry=entry)
    assert "The organiser admitted" in told(event) and len(event.tables) == 1
    event.resign_round()
    assert event.standing(entry)["points"] == 0
    assert any(entry in match["entries"] and match["table"] for match in event.matches)


def test_a_late_entry_to_a_knockout_takes_a_byes_empty_place_or_is_refused():
    event = Event(3, system="knockout").start()
    first, second = (event.entry_of(come_late(event, name)) for name in ("First", "Second"))
    event.post("admit", entry=first)
    assert len(event.tables) == 2 and all(match["table"] for match in event.matches)
    assert "bye’s empty place" in event.post("admit", status=409, entry=second).content.decode()
    assert len(event.play_to_the_end(event.resign_round)["entries"]) == 4


def test_an_entry_that_the_organiser_withdrew_sits_out_until_it_is_let_back_in():
    event = Event(6, rounds=4).start()
    gone, opponent = event.matches[0]["entries"]
    event.post("remove", entry=gone)
    assert event.matches[0]["winner"] == opponent and "The organiser withdrew" in told(event)
    event.resign_round()
    assert all(gone not in match["entries"] for match in event.matches)
    event.post("admit", entry=gone)
    event.resign_round()
    assert any(gone in match["entries"] for match in event.matches)


def test_a_forfeit_closes_the_table_and_the_loser_stays_in():
    event = Event(4, rounds=2).start()
    (one, two), table = event.matches, event.tables[0]
    event.post("forfeit", status=422, match=one["id"], entry=two["entries"][0])
    event.post("forfeit", match=one["id"], entry=one["entries"][0])
    assert now_at(table).table.status == Table.Status.CLOSED and "forfeited round 1" in told(event)
    event.post("forfeit", status=409, match=one["id"], entry=one["entries"][1])
    event.post("forfeit", match=two["id"], entry=two["entries"][0], other=two["entries"][1])
    assert [match["winner"] for match in event.state["rounds"][0]] == [one["entries"][1], None]
    assert len(event.tables) == 2


def test_a_correction_changes_the_standings_and_leaves_the_result_as_it_was():
    event = Event(2, rounds=1).start()
    (match,), table = event.matches, event.tables[0]
    event.post("correct", status=409, match=match["id"], winner=match["entries"][1])
    event.resign_round()
    event.post("correct", status=422, match=match["id"])
    event.post("correct", match=match["id"], winner=match["entries"][1])
    assert next((one["id"], one["points"]) for one in event.state["entries"]) == (
        match["entries"][1],
        1,
    )
    assert "The organiser corrected round 1" in told(event) and table.result.winner == 0


def test_a_correction_in_a_knockout_seats_the_right_entries_unless_it_is_too_late():
    event = Event(4, system="knockout").start()
    semi, other = event.matches
    event.resign_round()
    mistaken = event.tables
    event.post("correct", match=semi["id"], winner=semi["entries"][1])
    assert [match["entries"] for match in event.matches] == [
        [semi["entries"][1], other["entries"][0]],
        [semi["entries"][0], other["entries"][1]],
    ]
    assert len(event.tables) == 2 and not set(mistaken) & set(event.tables)
    resign(event.tables[0], side=0)
    event.post("correct", status=409, match=semi["id"], winner=semi["entries"][0])


def test_ending_early_closes_the_tables_and_makes_the_standings_final():
    event = Event(4, rounds=3).start()
    play_out(event.tables[0])
    event.post("pause")
    event.post("end")
    assert event.state["stage"] == "over" and not event.tables
    assert [entry["points"] for entry in event.state["entries"]] == [1, 0, 0, 0]
    assert "ended the tournament early" in told(event)
