"""A crowd of spectators gets what each would get alone, and costs little."""

import threading

from django.db import connection, transaction
from django.utils import translation

from accounts.models import User
from common import priority
from games import snapshots
from games.presenters import frames
from games.presenters.frames import Frames, render_frame
from games.services import joining, seating, talk
from tests.circles import family
from tests.history.pages import browsing
from tests.support.site import PATIENCE
from tests.support.tables import connect, new_user, now_at, play_match, start_table, step

SHORT = {"hand_target_tricks": 2, "match_target_points": 1}


def guests(count):
    return [User.objects.create_guest(f"Fan {number}") for number in range(count)]


def assert_each_gets_their_own(table, viewers):
    now = now_at(table)
    for order in (viewers, viewers[::-1]):
        shared = Frames(now)
        for language in ("en", "fa"):
            with translation.override(language):
                for viewer in order:
                    assert shared.of(viewer.pk) == render_frame(now, viewer.pk), viewer.name


def test_a_shared_frame_is_the_one_that_its_viewer_would_get_alone(cast):
    table, fans = start_table(cast.four, options=SHORT, spectators=True), guests(4)
    viewers = [*fans, *cast.four]
    for viewer in viewers:
        connect(table, viewer)
    step(table)
    talk.say(table.code, fans[0].pk, "Bravo")
    seating.leave(table.code, cast.darya.pk)
    joining.ask(table.code, fans[1].pk, "seat")
    assert_each_gets_their_own(table, viewers)
    seating.offer_seat(table.code, cast.ava.pk, 3)
    assert_each_gets_their_own(table, viewers)


def test_a_circles_members_and_strangers_share_no_frame_that_differs(db):
    people, stranger = family.relatives(7), new_user()
    circle = family.start_circle(people, fields=SHORT | {"spectators": "on"})
    table = start_table(people[:4], options=SHORT, spectators=True)
    type(table).objects.filter(pk=table.pk).update(venue=circle.pk, edits=99)
    browsing(people[4]).post(f"{circle.get_absolute_url()}rest/", {"resting": "true"})
    assert_each_gets_their_own(table, [*people, stranger])
    play_match(table)
    assert_each_gets_their_own(table, [*people, stranger])


def test_a_crowd_is_rendered_once_in_each_language(cast, monkeypatch):
    shared, rendered = Frames(now_at(start_table(cast.four, spectators=True))), []
    monkeypatch.setattr(
        frames, "render_frame", lambda now, user_id, after: rendered.append(user_id)
    )
    for number, fan in enumerate(guests(10)):
        with translation.override(("en", "fa")[number % 2]):
            shared.of(fan.pk)
    assert len(rendered) == 2


def test_a_full_table_turns_a_new_spectator_away_and_nobody_else(cast, monkeypatch):
    monkeypatch.setattr(snapshots, "MOST_SPECTATORS", 2)
    table, (first, second, late) = start_table(cast.four, spectators=True), guests(3)
    leave = connect(table, first)
    for viewer in (second, late, second, cast.babak):
        connect(table, viewer)
    assert set(now_at(table).present) == {first.pk, second.pk, cast.babak.pk}
    refused = browsing(late).get(table.get_absolute_url())
    assert refused.status_code == 429 and "as many spectators as it can take" in refused.text
    for viewer in (second, cast.cyrus):
        assert browsing(viewer).get(table.get_absolute_url()).status_code == 200
    leave()
    assert browsing(late).get(table.get_absolute_url()).status_code == 200


def test_long_work_waits_for_a_move_but_never_while_it_holds_a_lock(transactional_db, monkeypatch):
    waits = []
    monkeypatch.setattr(priority, "give_way", waits.append)
    with priority.giving_way():
        User.objects.count()
        assert not waits
        with priority.urgent():
            User.objects.count()
            assert len(waits) == 1
            with transaction.atomic():
                User.objects.count()
            assert len(waits) == 1
    assert not connection.execute_wrappers


def test_work_that_gives_way_goes_on_as_soon_as_the_move_is_done():
    waiting = threading.Thread(target=priority.give_way, args=[10 * PATIENCE], daemon=True)
    with priority.urgent():
        waiting.start()
        waiting.join(0.05)
        assert waiting.is_alive()
    waiting.join(PATIENCE)
    assert not waiting.is_alive()
