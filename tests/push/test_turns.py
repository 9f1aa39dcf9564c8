import json
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Connection
from games.services import talk
from push import looking, turns
from tests.history.pages import CARD
from tests.support.push import heard
from tests.support.tables import WORKER, connect, now_at, play_until, start_table, step

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def wait():
    """Let some seconds pass, and then run the chore, twice."""
    with time_machine.travel(timezone.now()) as clock:

        def wait(seconds=6):
            clock.shift(timedelta(seconds=seconds))
            turns.tell_unseen()
            turns.tell_unseen()

        yield wait


def test_a_player_who_is_away_hears_once_of_each_turn(push_service, cast, wait):
    table = start_table(cast.four, first=0)
    ava, babak = push_service.subscribe(cast.ava), push_service.subscribe(cast.babak)
    wait(0)
    assert heard(ava) == []
    wait()
    (message,) = heard(ava)
    assert (message["title"], message["body"]) == ("Your turn", "Hokm for 4")
    assert message["path"] == table.get_absolute_url() and not CARD.search(json.dumps(message))

    talk.say(table.code, cast.babak.pk, "Are you there?")
    connect(table, cast.ava)()
    wait()
    assert heard(ava) == heard(babak) == []
    play_until(table, lambda now: now.to_act == 1)
    wait()
    assert (len(heard(ava)), len(heard(babak))) == (0, 1)
    play_until(table, lambda now: now.to_act == 0)
    wait()
    assert (len(heard(ava)), len(heard(babak))) == (1, 0)


def test_a_hidden_tab_is_not_looking_unless_another_is_in_sight(push_service, cast, wait):
    table, ava = start_table(cast.four, first=0), push_service.subscribe(cast.ava)
    connect(table, cast.ava)
    tab = Connection.objects.get().pk
    wait()
    looking.note_hidden(WORKER, {tab})
    wait(1)
    looking.note_hidden(WORKER, set())
    wait()
    assert heard(ava) == []
    close_second = connect(table, cast.ava)
    looking.note_hidden(WORKER, {tab})
    wait()
    assert heard(ava) == []
    close_second()
    wait()
    assert len(heard(ava)) == 1


def test_a_move_asks_nothing_about_push(push_service, cast):
    table = start_table(cast.four, first=0)
    push_service.subscribe(cast.babak)
    step(table)
    with CaptureQueriesContext(connection) as queries:
        step(table)
    assert now_at(table).to_act == 1 and not any("push_" in query["sql"] for query in queries)
