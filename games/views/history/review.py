"""What the expert says of finished play: a hand's slips and chances, and a match's accuracy.

The search brings a compiler with it, so it is imported only when there is work for it.
"""

from functools import partial
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common import ratelimits
from games.bots import coach
from games.presenters import advice as reasons
from games.presenters.faces import FACES
from games.presenters.history.chart import chart_of
from games.presenters.history.slips import advice
from games.presenters.roster import rosters_of_hands
from games.rules.replay import play_out
from games.rules.story import Event
from games.services import history
from games.services.history import Played
from games.services.refusals import Refused
from games.views.history import thinking
from games.views.history.decorators import private, table_of, visitor_of
from games.views.history.sources import Finder

if TYPE_CHECKING:
    from games.bots.coach.accuracy import Choice
    from games.bots.review import Slip

HANDS_A_REQUEST = 2


@require_safe
@private
def review(request: HttpRequest, find: Finder, **where: Any) -> HttpResponse:
    source = find(request, **where)
    hand, play = played = source.played
    thinking.require_expert(played)
    seats = {"": None} | {str(seat): (seat,) for seat in range(hand.players)}
    if (chosen := request.GET.get("seat", "")) not in seats:
        raise Refused(_("This hand has no such seat."))
    work = partial(_slips, played, seats[chosen])
    slips = thinking.answer(
        ["review", chosen], played, work, ratelimits.REVIEWS, visitor_of(request)
    )
    if slips is None:
        return render(request, "history/review-waiting.html", status=202)
    face, findings = FACES[hand.game], []
    for slip, reason in slips:
        roster = source.roster.at_move(slip.number)
        mover = roster.mover(slip.seat, by_bot=slip.number in play.bot_moves)
        findings.append(
            (slip, advice(face, mover, slip.played, slip.better), reasons.sentence(face, reason))
        )
    return render(request, "history/review.html", {"findings": findings})


@require_safe
@private
def chances(request: HttpRequest, find: Finder, **where: Any) -> HttpResponse:
    source = find(request, **where)
    hand, play = played = source.played
    thinking.require_expert(played)

    def work() -> list[tuple[float, ...]]:
        from games.bots.coach.chances import through_the_hand

        return through_the_hand(hand.dealt(), play.moves)

    found = thinking.answer("chances", played, work, ratelimits.ANALYSES, visitor_of(request))
    chart = found and chart_of(found, source.roster, source.seat or 0)
    return render(request, "history/chances.html", {"chart": chart}, status=200 if found else 202)


@require_safe
@private
def accuracy(request: HttpRequest, code: str) -> HttpResponse:
    """A long match takes several requests, each of which judges a few more hands."""
    table = table_of(request, code)
    history.require_unsealed(table)
    hands = list(history.finished_hands(table).prefetch_related("moves"))
    damaged = history.damaged_hands(table, hands)
    hands = [hand for hand in hands if hand.number not in damaged]
    by_player: dict[str, list[Choice]] = {}
    budget = HANDS_A_REQUEST
    for done, (hand, roster) in enumerate(zip(hands, rosters_of_hands(hands), strict=True)):
        played = history.load_played(hand)
        thinking.require_expert(played)
        budget -= thinking.known("accuracy", played) is None
        work, rate = partial(_judge, played), ratelimits.ANALYSES
        judged = (
            thinking.answer("accuracy", played, work, rate, visitor_of(request))
            if budget >= 0
            else None
        )
        if judged is None:
            return render(
                request, "history/accuracy.html", {"done": done, "all": len(hands)}, status=202
            )
        for choice in judged:
            owner = roster.at_move(choice.number).owner(choice.seat)
            # A stand-in's moves are not its owner's.
            if owner.bot_level or choice.number not in played.play.bot_moves:
                by_player.setdefault(owner.name, []).append(choice)
    return render(request, "history/accuracy.html", {"figures": _figures(by_player)})


def _slips(played: Played, seats: tuple[int] | None) -> "list[tuple[Slip, Event]]":
    from games.bots.review import review_hand

    dealt, moves = played.hand.dealt(), played.play.moves
    return [
        (
            slip,
            coach.explain(
                play_out(dealt, moves[: slip.number - 1]).view(slip.seat), slip.better, slip.played
            ),
        )
        for slip in review_hand(dealt, moves, seats)
    ]


def _judge(played: Played) -> "list[Choice]":
    from games.bots.coach.accuracy import judge_hand

    return judge_hand(played.hand.dealt(), played.play.moves)


def _figures(by_player: "dict[str, list[Choice]]") -> list[tuple[str, int | None, int]]:
    from games.bots.coach.accuracy import accuracy

    in_seat_order = sorted(by_player.items(), key=lambda player: player[1][0].seat)
    return [(name, accuracy(choices), len(choices)) for name, choices in in_seat_order]
