"""A day's results, for somebody who has finished it."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from circles.models import Member
from circles.presenters.people import Person, everybody_in, people
from common import text
from games.presenters.faces import FACES
from practice.models import DEALS_A_DAY, Attempt, Day

MOST_BARS = 9
BEST_SHOWN = 3
_AGAINST_THE_EXPERT = {1: "⭐", 0: "🟩", -1: "⬜"}


class Bar(NamedTuple):
    least: int
    most: int
    players: int
    is_mine: bool
    is_experts: bool


class Row(NamedTuple):
    place: int | None
    """None for somebody who gave up."""
    attempt: Attempt
    person: Person | None = None


@dataclass(frozen=True, slots=True)
class Results:
    averages: list[float]
    """Everybody's, for each deal and then for the total. Empty while nobody has finished."""
    players: int
    place: int | None
    bars: list[Bar]
    best: list[Row]
    circles: list[tuple[str, list[Row]]]


def read_results(mine: Attempt) -> Results:
    day, finished = mine.day, mine.day.attempts.exclude(total=None)
    leads = list(finished.values_list("leads", flat=True))
    totals = sorted(map(sum, leads))
    best = finished.exclude(table=None).order_by("-total", "pk")[:BEST_SHOWN]
    return Results(
        averages=[*map(fmean, zip(*leads, strict=True)), fmean(totals)] if totals else [],
        players=len(totals),
        place=_place(mine, totals),
        bars=_bars(totals, mine.total, sum(day.expert_leads)),
        best=[Row(_place(attempt, totals), attempt) for attempt in best],
        circles=_circle_tables(day, mine.user_id or 0),
    )


def line_to_send(mine: Attempt, streak: int, link: str) -> str:
    """Each deal is only compared with the expert's, so it names no card, trump or score."""
    day = mine.day
    marks = [
        _AGAINST_THE_EXPERT[(own > experts) - (own < experts)]
        for own, experts in zip(mine.leads, day.expert_leads, strict=False)
    ]
    names = {"game": FACES[day.game].title, "date": text.day(day.date)}
    lines = [
        _("%(game)s, the daily deal of %(date)s") % names,
        "".join(marks).ljust(DEALS_A_DAY, "⬜"),
    ]
    if streak > 1 and mine.is_on_time:
        running = ngettext("%(count)s day running", "%(count)s days running", streak)
        lines[-1] += f" {running % {'count': text.digits(streak)}}"
    return "\n".join([*lines, link])


def _place(attempt: Attempt, totals: list[int]) -> int | None:
    """Equal totals share a place."""
    return (
        None if attempt.total is None else len(totals) - bisect_left(totals, attempt.total + 1) + 1
    )


def _bars(totals: list[int], mine: int | None, experts: int) -> list[Bar]:
    least, most = min([*totals, experts]), max([*totals, experts])
    width = (most - least) // MOST_BARS + 1
    counts = Counter((total - least) // width for total in totals)
    starts = range(least, most + 1, width)
    return [
        Bar(start, span[-1], counts[place], is_mine=mine in span, is_experts=experts in span)
        for place, start in enumerate(starts)
        if (span := range(start, start + width))
    ]


def _circle_tables(day: Day, user_id: int) -> list[tuple[str, list[Row]]]:
    tables = []
    for own in (
        Member.objects.current().filter(user=user_id).select_related("circle").order_by("pk")
    ):
        members = everybody_in(own.circle_id)
        named = people(members)
        by_user = {
            one.user_id: named[one.pk] for one in members if one.status == Member.Status.MEMBER
        }
        ended = list(
            day.attempts.filter(user__in=by_user.keys() - {None}, ended_at__isnull=False).order_by(
                "pk"
            )
        )
        totals = sorted(attempt.total for attempt in ended if attempt.total is not None)
        rows = [
            Row(_place(attempt, totals), attempt, by_user[attempt.user_id]) for attempt in ended
        ]
        tables.append((own.circle.name, sorted(rows, key=lambda row: row.place or len(rows) + 1)))
    return tables
