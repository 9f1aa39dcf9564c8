"""Circles in a given state, reached through the services as real use reaches them."""

import uuid

from circles.models import Circle, Member, NextMatch
from circles.services import attendance, evenings, membership
from games import venues
from games.forms import SetupForm
from games.models import Table
from games.services import presence
from tests.support.tables import WORKER, begin, connect, new_user, play_match

NAMES = ("Ava", "بابک", "Cyrus", "دریا", "Elham", "فرید", "Golnaz", "Hamid", "ایران")


def relatives(count):
    return [new_user(name) for name in NAMES[:count]]


def setup_of(**fields):
    form = SetupForm({"match_target_points": 1, "bot_level": "casual"} | fields)
    assert form.is_valid(), form.errors
    return form.setup


def start_circle(people, name="Yalda", fields=None, **customs):
    """The first person keeps it. Its game is Hokm to one point, as far as `fields` leave it."""
    circle = membership.start_circle(people[0].pk, name, setup_of(**fields or {}))
    for person in people[1:]:
        membership.join(circle, person.pk)
    Circle.objects.filter(pk=circle.pk).update(**{"name": name} | customs)
    return Circle.objects.get(pk=circle.pk)


def member(circle, user):
    return Member.objects.get(circle=circle, user=user)


def arrive(circle, user):
    """The user has the circle's page open until the function that this returns is called."""
    socket = presence.Socket(uuid.uuid4(), venues.room_of(circle.pk), user.pk)
    presence.record(WORKER, socket.code, [socket], [])
    return lambda: presence.depart(socket.code, [socket.id])


def live_tables(circle):
    return list(Table.objects.filter(venue=circle.pk, status__in=Table.UNFINISHED).order_by("pk"))


def seated(table):
    """The people at a table, by seat."""
    return {seat.number: seat.user for seat in table.seats.all() if seat.user}


def bench(circle):
    return [waiting.user for waiting in attendance.read(circle.pk).bench]


def play_out(table, seed=0):
    """Its people come to the table, play its match to the end, and leave it."""
    leavings = [connect(table, person) for person in seated(table).values()]
    if table.hostless:
        begin(table)
    play_match(table, seed)
    for leave in leavings:
        leave()
    table.refresh_from_db()
    return table


def go_on(circle):
    """Let the pause after a match run out, and return the circle's tables then."""
    assert NextMatch.objects.filter(circle=circle).exists()
    evenings.go_on_when_due()
    return live_tables(circle)
