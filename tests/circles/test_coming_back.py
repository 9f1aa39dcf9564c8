import json
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
import recurring_ical_events
import time_machine
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from accounts.signals import guest_brought_along
from circles.models import CalendarFeed, Circle, Promise, Schedule
from circles.services import evenings, membership, reminders
from circles.timetable import weekly
from games.models import Connection
from games.services import seating
from push import looking
from tests.circles.family import arrive, live_tables, member, relatives, setup_of, start_circle
from tests.circles.test_evenings import post
from tests.history.pages import browsing
from tests.support.push import heard
from tests.support.tables import WORKER, begin, connect, new_user, start_table

pytestmark = pytest.mark.django_db(transaction=True)
THURSDAYS = {"weekday": 3, "time": "20:00", "zone": "Europe/Berlin"}


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    """A Monday. Toronto's clocks went forward on the 14th, and Berlin's will on the 28th."""
    with time_machine.travel(utc("2027-03-22 12:00")) as clock:
        yield clock


def meeting(count=2, **fields):
    people = relatives(count)
    circle = start_circle(people)
    assert post(people[0], circle, "time/set", **THURSDAYS | fields).status_code == 302
    return circle, people


def page(user, path, language="en"):
    return BeautifulSoup(browsing(user, language).get(path).text, "html.parser")


def shown(user, circle):
    """When the live page says that the next evening is, and who is coming."""
    panel = page(user, circle.get_absolute_url()).select_one("#next")
    start = panel.time and datetime.fromisoformat(panel.time["datetime"])
    return start, [name.text for name in panel.select(".coming bdi")]


def feed_of(user, circle):
    post(user, circle, "feed")
    return page(user, f"{circle.get_absolute_url()}reminders/").select_one("[readonly]")["value"]


def events_at(address):
    calendar = Calendar.from_ical(browsing().get(address).content)
    return recurring_ical_events.of(calendar).between((2027, 3, 1), (2027, 11, 15))


@pytest.mark.parametrize(
    ("now", "start"),
    [
        ("2027-03-20 12:00", "2027-03-21 01:30"),
        ("2027-03-27 12:00", "2027-03-28 01:30"),  # Skipped, so 03:30 in summer time.
        ("2027-03-28 04:29", "2027-03-28 01:30"),
        ("2027-03-28 04:30", "2027-04-04 00:30"),
        ("2027-10-30 12:00", "2027-10-31 00:30"),  # The first of two.
        ("2027-10-31 12:00", "2027-11-07 01:30"),
    ],
)
def test_half_past_two_on_sundays_across_both_changes_of_the_clocks(now, start):
    for set_at in ("2026-12-01", now):
        timetable = weekly(6, time(2, 30), "Europe/Berlin", utc(set_at))
        assert timetable.next_evening(utc(now)).starts_at == utc(start)


def test_members_say_that_they_are_coming_for_one_evening(clock):
    circle, (ava, babak) = meeting()
    for user in (babak, ava, babak):
        assert post(user, circle, "coming", day="2027-03-25").status_code == 302
    assert shown(ava, circle) == (utc("2027-03-25 19:00"), ["بابک", "Ava"])
    assert "۵ فروردین ۱۴۰۶ ۲۰:۰۰" in page(ava, circle.get_absolute_url(), "fa").time.text
    post(ava, circle, "coming", coming="false")
    post(ava, circle, "time/set", **THURSDAYS | {"time": "۲۱:۳۰", "zone": " europe/berlin "})
    assert shown(ava, circle) == (utc("2027-03-25 20:30"), ["بابک"])

    clock.move_to(utc("2027-03-26 00:00"))
    assert shown(ava, circle) == (utc("2027-04-01 19:30"), [])
    assert post(babak, circle, "coming", day="2027-03-25").status_code == 409
    revision = Circle.objects.get().venue.revision
    reminders.follow_timetables()
    assert Circle.objects.get().venue.revision > revision and not Promise.objects.exists()


def test_a_single_date_passes_and_a_time_can_be_taken_away(clock):
    circle, (ava, _) = meeting(repeat="once", day="2027-04-02", zone="Asia/Tehran")
    assert shown(ava, circle)[0] == utc("2027-04-02 16:30")
    form = page(ava, f"{circle.get_absolute_url()}time/")
    chosen = [option["value"] for option in form.select("[selected]")]
    assert chosen == ["4", "2027-04-02", "Asia/Tehran"]
    clock.move_to(utc("2027-04-03"))
    assert shown(ava, circle)[0] is None and post(ava, circle, "coming").status_code == 409
    post(ava, circle, "time/set", repeat="never")
    assert not Schedule.objects.exists()


def test_only_a_keeper_sets_a_time_and_only_a_real_one():
    circle, (ava, babak) = meeting()
    before, stranger = Schedule.objects.get().timetable, new_user()
    assert post(babak, circle, "time/set", weekday=1).status_code == 403
    for path in ("time/set", "coming", "feed"):
        assert post(stranger, circle, path).status_code == 403
    for path in ("time/", "reminders/"):
        assert browsing(stranger).get(circle.get_absolute_url() + path).status_code == 403
    wrong = [{"zone": "Asia"}, {"time": "24:00"}, {"weekday": 7}, {"repeat": "daily"}]
    wrong += [{"repeat": "once", "day": day} for day in ("", "2027-03-21", "9999-12-31", "soon")]
    for fields in wrong:
        assert post(ava, circle, "time/set", **fields).status_code == 422, fields
    assert Schedule.objects.get().timetable == before


def test_the_feed_keeps_the_hour_across_changes_of_the_clocks(clock):
    circle, (ava, babak) = meeting()
    address = feed_of(babak, circle)
    events = events_at(address)
    local = [event.start.astimezone(ZoneInfo("Europe/Berlin")) for event in events]
    assert [start.date() for start in local] == [
        date(2027, 3, 25) + timedelta(weeks=week) for week in range(34)
    ]
    assert {start.time() for start in local} == {time(20)}
    assert [event.start.hour for event in (*events[:2], *events[-3:])] == [19, 18, 18, 19, 19]
    assert events[0]["summary"] == "Yalda" and circle.code not in browsing().get(address).text

    clock.shift(60)
    post(ava, circle, "time/set", **THURSDAYS | {"time": "21"})
    moved = events_at(address)[0]
    assert moved["uid"] == events[0]["uid"] and moved["sequence"] > events[0]["sequence"]
    assert moved.start == utc("2027-03-25 20:00")


def test_a_feed_is_one_members_and_ends_with_the_membership():
    circle, (ava, babak) = meeting()
    browsing(ava).get(f"{circle.get_absolute_url()}reminders/")
    assert not CalendarFeed.objects.exists()
    first, theirs = feed_of(ava, circle), feed_of(babak, circle)
    assert feed_of(ava, circle) == first != theirs
    post(ava, circle, "feed", wanted="false")
    second = feed_of(ava, circle)
    post(babak, circle, "coming")
    membership.leave(member(circle, babak))
    membership.join(circle, babak.pk)
    assert [browsing().get(one).status_code for one in (first, second, theirs)] == [404, 200, 404]
    assert shown(ava, circle)[1] == []


def test_a_promise_and_a_feed_follow_a_guest_and_end_with_the_account():
    circle, (_, babak) = meeting()
    guest = new_user("Babak", is_guest=True)
    membership.join(circle, guest.pk)
    for user in (guest, babak):
        post(user, circle, "coming")
    address = feed_of(guest, circle)
    guest_brought_along.send(None, guest_id=guest.pk, account_id=babak.pk)
    assert feed_of(babak, circle) == address and shown(babak, circle)[1] == ["بابک"]
    (place,) = json.loads(browsing(babak).get("/history/data.json").getvalue())["circles"]
    assert (place["coming_on"], place["has_calendar_feed"]) == (["2027-03-25"], True)
    babak.delete()
    assert not Promise.objects.exists() and not CalendarFeed.objects.exists()


def test_the_beginning_is_told_once_to_members_who_are_not_looking(push_service, clock):
    circle, (ava, babak, cyrus, darya) = meeting(4)
    here, hidden = push_service.subscribe(ava), push_service.subscribe(babak)
    away, muted = push_service.subscribe(cyrus), push_service.subscribe(darya, evening="false")
    devices = (here, hidden, away, muted, push_service.subscribe(new_user()))
    arrive(circle, babak)
    looking.note_hidden(WORKER, {Connection.objects.get().pk})
    arrive(circle, ava)

    def told_at(moment):
        clock.move_to(utc(moment))
        reminders.follow_timetables()
        reminders.follow_timetables()
        return [heard(device) for device in devices]

    assert not any(told_at("2027-03-25 18:59"))
    messages = told_at("2027-03-25 19:00")
    assert list(map(len, messages)) == [0, 1, 1, 0, 0]
    assert (messages[2][0]["title"], messages[2][0]["path"]) == ("Yalda", circle.get_absolute_url())
    assert not any(told_at("2027-03-25 22:00"))
    assert any(told_at("2027-04-01 18:00"))
    # The site was down as this one began.
    assert not any(told_at("2027-04-08 20:00"))


def new_member(circle):
    user = new_user()
    membership.join(circle, user.pk)
    return user


def calls_after(seconds, clock, device):
    reminders.call_for_fourths()
    clock.shift(seconds)
    reminders.call_for_fourths()
    return [message["body"] for message in heard(device)]


def test_three_on_the_bench_call_those_who_are_away_and_not_again_soon(push_service, clock):
    circle, people = meeting(5)
    here, away, busy = (push_service.subscribe(people[number]) for number in (0, 3, 4))
    connect(start_table([people[4]]), people[4])
    arrive(circle, people[0])
    arrive(circle, people[1])
    assert calls_after(60, clock, away) == []
    leave = arrive(circle, people[2])
    assert calls_after(30, clock, away) == []
    leave()
    assert calls_after(60, clock, away) == []
    leave = arrive(circle, people[2])
    assert calls_after(30, clock, away) == []
    assert calls_after(30, clock, away) == ["A table needs a fourth. Will you play?"]
    assert heard(here) == heard(busy) == []
    assert calls_after(60 * 60, clock, away) == []
    # Their pages have only been left open.
    assert calls_after(3 * 60 * 60, clock, away) == calls_after(60, clock, away) == []
    leave()
    arrive(circle, new_member(circle))
    assert len(calls_after(60, clock, away)) == 1


def test_a_lobby_with_one_seat_left_calls_too(push_service, clock):
    circle, (ava, babak, cyrus) = meeting(3)
    away = push_service.subscribe(cyrus)
    table = evenings.host_table(member(circle, ava), setup_of(players=3))
    connect(table, ava)
    assert calls_after(60, clock, away) == []
    seating.sit(table.code, babak.pk, 1)
    assert calls_after(60, clock, away) == ["A table needs one more player. Will you play?"]
    assert calls_after(4 * 60 * 60, clock, away) == calls_after(60, clock, away) == []


def test_the_home_page_leads_with_my_circles_at_a_fixed_cost():
    def busy_circle(name):
        people = relatives(4)
        circle = start_circle([*people, me], name)
        post(people[0], circle, "time/set", **THURSDAYS)
        post(people[0], circle, "coming")
        for person in people:
            arrive(circle, person)
        evenings.seat_everybody(member(circle, people[0]))
        connect(begin(live_tables(circle)[0]), people[0])

    def queries():
        client = browsing(me)
        with CaptureQueriesContext(connection) as made:
            client.get("/")
        return len(made)

    me = new_user("Omid")
    start_table([me, new_user()], first=0)
    for visitor in (me, None):
        assert page(visitor, "/").select_one("#start-circle a")["href"] == "/circles/new/"
    start_circle([me], "Quiet")
    busy_circle("Yalda")
    home, few = page(me, "/"), queries()
    assert [part["id"] for part in home.select("main section[id]")][:2] == [
        "my-circles",
        "my-tables",
    ]
    first, second = (row.text for row in home.select("#my-circles li"))
    for words in ("Yalda", "1 table in play", "Ava, بابک", "Thursday 25 Mar", "Coming: 1"):
        assert words in first
    assert "Nobody is here" in second and not home.select("#start-circle")
    for name in "ABC":
        busy_circle(name)
    assert queries() == few
