"""Choosing a day's deals: those in which skill changes the result."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from common.threads import release_connection
from games import bots
from games.bots.playing import play_hand
from games.models import Hand, SharedDeals
from games.models.tables import new_secret
from games.rules.replay import play_out
from games.services import shared_deals
from practice.models import DEALS_A_DAY, SEAT, Day

# In units of the smallest slip that a review reports: one point of Hokm, or fifty of Shelem.
_CLEAR_GAIN = 5


class Outing(NamedTuple):
    moves: list[tuple[int, str]]
    lead: int


def choose_one_deal() -> None:
    """The site calls this often. It takes a few seconds, and does nothing when no day waits."""
    if not bots.is_warm():
        return
    waiting, today = (
        Day.objects.filter(is_ready=False).select_related("deals"),
        timezone.localdate(),
    )
    # Most people wait for today's, and nobody for tomorrow's.
    day = min(waiting, key=lambda day: (day.date != today, day.date > today, day.pk), default=None)
    if day is None:
        return
    release_connection()
    secret, by_expert = next(_telling_deals(day))
    leads = [*day.expert_leads, by_expert.lead]
    with transaction.atomic():
        # Another process may have chosen this deal meanwhile.
        if Day.objects.filter(pk=day.pk, expert_leads=day.expert_leads).update(
            expert_moves=[*day.expert_moves, by_expert.moves],
            expert_leads=leads,
            is_ready=len(leads) == DEALS_A_DAY,
        ):
            SharedDeals.objects.filter(pk=day.deals_id).update(secrets=[*day.deals.secrets, secret])


def play_as(level: str, day: Day, hand: Hand) -> Outing:
    """This bot in the player's seat, against the day's own."""
    levels = [level if seat == SEAT else day.bot_level for seat in range(day.players)]
    moves = play_hand(hand.dealt(), levels)
    result = play_out(hand.dealt(), moves).result
    assert result
    return Outing(moves, result.points[0] - result.points[1])


def _telling_deals(day: Day) -> Iterator[tuple[str, Outing]]:
    """Both better bots must beat `casual`, so that the gain is seldom one lucky guess."""
    from games.bots.engine import engine_for

    gain = _CLEAR_GAIN * engine_for(day.game).smallest_slip
    while True:
        secrets = [*day.deals.secrets, new_secret()]
        hand = shared_deals.dealt(SharedDeals(secrets=secrets), day.setup, len(secrets))
        # The player opens the first deal, so in Hokm they name trump.
        if hand.number == 1 and hand.first != SEAT:
            continue
        enough = play_as("casual", day, hand).lead + gain
        if play_as("strong", day, hand).lead < enough:
            continue
        if (by_expert := play_as("expert", day, hand)).lead >= enough:
            yield secrets[-1], by_expert
