"""A row of every model of `circles` and `push`, for the tests of backups."""

import uuid
from datetime import time, timedelta

from django.utils import timezone

from circles.models import Handover, NextMatch, PersonalLink, Shortage
from circles.services import chat, membership, schedule, seasons
from circles.timetable import weekly
from push import outbox
from push.keys import site_key
from push.kinds import TURN
from push.models import HiddenTab, NotedTurn, Subscription
from tests.circles.family import member, start_circle
from tests.circles.seasons import enter
from tests.support.push import Device
from tests.support.tables import new_user


def store_a_circle(people, table):
    circle, now = start_circle(people), timezone.now()
    keeper, relative = (member(circle, person) for person in people[:2])
    chat.say(keeper, "سلام")
    circle.former_codes.create(code="replaced")
    NextMatch.objects.create(circle=circle, table=table, due_at=now)
    membership.join(circle, new_user().pk, is_claim=True)
    Handover.objects.create(member=relative, agreed_by=keeper)
    PersonalLink.objects.create(member=relative)
    enter(circle, people[:1], people[1:2], points=[7, 3])
    seasons.end(keeper, None, "زمستان")

    schedule.set_timetable(keeper, weekly(3, time(20, 30), "Asia/Tehran", now))
    schedule.answer(keeper, True)
    schedule.set_feed(keeper, True)
    Shortage.objects.create(circle=circle, called_at=now)
    site_key()
    Subscription.objects.create(user=keeper.user, language="fa", **Device("").fields)
    outbox.notify([keeper.user_id], TURN, lambda: outbox.Message("نوبت", "", "/"), timedelta(1))
    HiddenTab.objects.create(pk=uuid.uuid4())
    NotedTurn.objects.create(pk=1, began_at=now)
