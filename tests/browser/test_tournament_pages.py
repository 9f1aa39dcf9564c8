"""A tournament's pages fit every screen, in both languages, with the longest names."""

import pytest

from tests.browser.test_every_page import LONG_NAMES, _walk, site_environment, walk  # noqa: F401
from tests.support.playing import advance, still_bots  # noqa: F401
from tests.support.tables import new_user
from tests.tournaments.events import Event, dealt, seated
from tournaments.services import rounds


@pytest.fixture
def people(site):
    return [new_user(name) for name in LONG_NAMES * 2]


def finish_round(event):
    for table in event.tables:
        advance(dealt(table), lambda now: now.table.status == "finished")
    rounds.run_due()


def test_a_knockout_from_its_form_to_its_podium(walk, people):  # noqa: F811
    event = Event(people[:7], players=4, system="knockout", hands=1, round_minutes=30)
    organiser, path = event.organiser, event.path
    event.post("invite", people[1], player=event.player_of(people[0]))
    walk("the form", organiser, "/tournaments/new/")
    walk("the invitation", None, path)
    walk("entered", people[0], path)
    table = dealt(event.start().tables[0])
    event.post("enter", people[7], late="true")
    walk("in play", organiser, path)
    walk("organising", organiser, f"{path}organise/")
    walk("a ruling", organiser, f"{path}matches/{event.matches[0]['id']}/")
    walk("an entry", organiser, f"{path}entries/{event.matches[0]['entries'][0]}/")
    walk("a table", next(filter(None, seated(table))), table.get_absolute_url(), shows="#felt")
    finish_round(event)
    finish_round(event)
    walk("the podium", people[0], path, shows=".podium")
    walk("the standings", people[0], f"{path}standings/")
    assert walk.faults == {}


def test_duplicate(walk, people):  # noqa: F811
    event = Event(people, players=4, system="duplicate", rounds=1, hands=1).start()
    table = event.tables[0]
    finish_round(event)
    walk("a table afterwards", seated(table)[0], table.get_absolute_url(), shows="#banner")
    walk("a deal", event.organiser, f"{event.path}deals/1/1/")
    assert walk.faults == {}
