"""The walk of `test_every_page`, for a circle's time, its reminders and the home page."""

from datetime import time

from django.utils import timezone

from circles.services import schedule
from circles.timetable import weekly
from tests.browser.test_every_page import _walk, people, site_environment, walk  # noqa: F401
from tests.circles.family import member, start_circle
from tests.support.tables import start_table


def test_the_next_evening_and_its_reminders(walk, people):  # noqa: F811
    circle, me = (
        start_circle(people, "Thursdays at Maman Bozorg’s, with all the cousins"),
        people[0],
    )
    link, zone = circle.get_absolute_url(), "America/Argentina/Buenos_Aires"
    schedule.set_timetable(member(circle, me), weekly(2, time(20), zone, timezone.now()))
    schedule.set_feed(member(circle, me), True)
    for person in people:
        schedule.answer(member(circle, person), True)
    start_table(people, first=0)
    walk("next evening", me, link, shows=".coming")
    walk("time", me, f"{link}time/", shows="#timetable")
    walk("reminders", me, f"{link}reminders/", shows="#calendar [readonly]")
    walk("home with a circle", me, "/", shows="#my-circles time")
    assert walk.faults == {}
