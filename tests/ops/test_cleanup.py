"""What is cleared away, when, and what never is."""

import uuid
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from games.models import Hand, Table
from games.services import presence, tables
from games.services.housekeeping import clean_up
from tests.support.site import session_key
from tests.support.tables import new_user, open_table, play_hand, start_table


@pytest.fixture
def after(db, time_machine):
    def clean_up_after(days):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        return clean_up()

    return clean_up_after


def status(table):
    return Table.objects.filter(pk=table.pk).values_list("status", flat=True).first()


def test_an_idle_lobby_is_closed_after_two_weeks_and_deleted_a_week_later(after):
    lobby = open_table([new_user()])
    for days, expected in [(13, "lobby"), (2, "closed"), (6, "closed"), (2, None)]:
        after(days)
        assert status(lobby) == expected


def test_an_abandoned_match_is_closed_after_sixty_days_and_keeps_its_finished_hands(after, cast):
    table = start_table(cast.four)
    play_hand(table)
    for days, expected in [(59, "playing"), (2, "closed"), (1000, "closed")]:
        after(days)
        assert status(table) == expected
    assert Hand.objects.finished().filter(table=table).count() == 1


def test_a_table_is_not_abandoned_while_somebody_is_there_or_has_just_been(after, cast):
    table = start_table(cast.four)
    socket = presence.Socket(uuid.uuid4(), table.code, cast.ava.pk)
    presence.record(uuid.uuid4(), table.code, [socket], [])
    after(100)
    presence.depart(table.code, [socket.id])
    after(59)
    assert status(table) == "playing"


def test_only_a_guest_with_nothing_to_come_back_to_is_deleted(after):
    unused, played, seated = (new_user(is_guest=True) for _ in range(3))
    member = new_user()
    finished = start_table([played])
    play_hand(finished)
    tables.close_for_site(finished.code)
    start_table([seated])
    assert after(29).guests == 0
    assert after(2).guests == 1
    assert set(User.objects.all()) == {played, seated, member}
    assert not User.objects.filter(pk=unused.pk).exists()


def test_the_command_can_count_first_and_clears_expired_logins(after, time_machine, capsys):
    session_key(new_user())
    time_machine.move_to(timezone.now() + timedelta(days=400))
    living = session_key(new_user())
    call_command("cleanup", dry_run=True)
    assert "Expired sessions to delete: 1" in capsys.readouterr().out
    assert Session.objects.count() == 2
    call_command("cleanup")
    assert [session.pk for session in Session.objects.all()] == [living]
