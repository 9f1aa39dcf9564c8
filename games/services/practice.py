"""Tables that count for nothing: one hand against bots, from any position."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common import ratelimits
from games.models import Hand, Move, Participant, Table
from games.models.tables import Policy
from games.rules.replay import play_out
from games.services.editing import editing
from games.services.refusals import Refused, TooMany
from games.services.tables import Setup, open_table

KEPT_FOR = timedelta(days=2)
POLICY = Policy(fixed_seats=True, allows_rematch=False, allows_sharing=False)


def open_at(
    user_id: int,
    seat: int,
    dealt: Hand,
    moves: Sequence[tuple[int, str]],
    *,
    kind: Table.Practice,
    bot_level: str,
    came_from: str,
) -> Table:
    """Seat a user in a copy of a hand, just after these moves. `dealt` need not be saved."""
    state = play_out(dealt.dealt(), moves)
    if state.result or seat not in range(dealt.players):
        raise Refused(_("Choose a move before the end of the hand, and one of its seats."))
    if not ratelimits.PRACTICE_TABLES.spend(user_id):
        raise TooMany(_("You have opened too many tables this hour. Try again later."))
    pace = Table.Pace.CALM if kind == Table.Practice.LESSON else Table.Pace.USUAL
    setup = Setup(
        dealt.rules,
        dealt.players,
        state.terms.options,
        bot_level,
        chat=False,
        hints=True,
        pace=pace,
    )
    seats: dict[int, int | str] = dict.fromkeys(range(dealt.players), bot_level)
    with transaction.atomic():
        code = open_table(setup, seats | {seat: user_id}, policy=POLICY).code
        with editing(code) as snapshot:
            table, now = snapshot.table, timezone.now()
            table.practice, table.came_from, table.options = kind, came_from, dealt.options
            table.status, table.started_at = Table.Status.PLAYING, now
            table.score, table.last_hand = list(dealt.score_before), dealt.number
            # Marked as counted, they never reach the statistics.
            table.start_counted = table.end_counted = True
            table.begin_turn(now)
            copied = (
                "number",
                "game",
                "players",
                "options",
                "first",
                "score_before",
                "redeals",
                "deck",
            )
            hand = Hand.objects.create(
                **{name: getattr(dealt, name) for name in copied},
                table=table,
                seeds=[""] * dealt.players,
                declarer=state.declarer,
                trump=state.call or "",
                counted=True,
            )
            Move.objects.bulk_create(
                Move(hand=hand, number=number, seat=mover, text=text)
                for number, (mover, text) in enumerate(moves, 1)
            )
            Participant.objects.bulk_create(Participant.of(one, hand) for one in table.seats.all())
    return table


def outworn(now: datetime) -> QuerySet[Table]:
    return Table.objects.filter(practice__gt="", moved_at__lt=now - KEPT_FOR)
