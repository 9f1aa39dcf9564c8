"""Daily deals in a given state."""

import itertools
import random

from django.utils import timezone

from games import bots, runner
from games.models import Participant, SharedDeals, Table
from games.services import moves, shared_deals
from practice.models import DEALS_A_DAY, SEAT, Day, Search
from practice.services import choosing, daily, puzzles
from tests.support.tables import begin, now_at


def quick_day(game="hokm", on=None):
    """A ready day that costs no search: its deals are any, and `casual` plays every part."""
    day = daily.find(game, on or timezone.localdate())
    day.bot_level, day.is_ready = "casual", True
    for start in itertools.count():
        deals = SharedDeals(
            secrets=[f"{start + n:064x}" for n in range(DEALS_A_DAY)], is_sealed=False
        )
        hands = [shared_deals.dealt(deals, day.setup, n + 1) for n in range(DEALS_A_DAY)]
        if hands[0].first == SEAT:
            break
    outings = [choosing.play_as("casual", day, hand) for hand in hands]
    day.expert_moves, day.expert_leads = map(list, zip(*outings, strict=True))
    deals.save()
    day.deals = deals
    day.save()
    return Day.objects.get(pk=day.pk)


def as_bot(level):
    return lambda now: bots.choose(level, now.state.view(SEAT), seed=now.move_count)


def at_random(seed):
    rng = random.Random(seed)
    return lambda now: rng.choice(now.state.legal_moves())


def play(day, user, choose=None, until=lambda now: False, run=runner.run_due):
    """Begin the day or go on with it, as far as its end."""
    attempt, choose = daily.begin(day, user.pk), choose or as_bot("casual")
    table = attempt.table
    if not now_at(table).table.started_at:
        begin(table)
    while (now := now_at(table)).table.status == Table.Status.PLAYING and not until(now):
        if now.to_act == SEAT:
            moves.move_as_person(table.code, user.pk, now.table.version, str(choose(now)))
        else:
            run()
    attempt.refresh_from_db()
    return attempt


def store_some_practice(user):
    daily.begin(quick_day(), user.pk)
    puzzles.note_answer(user.pk, "0123456789", is_right=True)
    Search.objects.create(participant=Participant.objects.filter(user=user).first(), mistakes={})
