"""Figures as people read them, and the geometry of their plots, in per cent of the picture."""

import itertools
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import get_language

from common import text

NO_FIGURE = "–"
_PERSIAN_SIGNS = str.maketrans(",%", "٬٪")


class Bar(NamedTuple):
    label: object
    count_text: str
    share: str
    width: str


class Column(NamedTuple):
    day: str
    count_text: str
    x: str
    y: str
    width: str
    height: str


class DayPlot(NamedTuple):
    columns: list[Column]
    top: str
    middle: str


def figure(value: float, form: str = ",") -> str:
    written = text.digits(format(value, form))
    return written.translate(_PERSIAN_SIGNS) if get_language() == "fa" else written


def share(part: int, whole: int) -> str:
    return figure(part / whole, ".1%") if whole else NO_FIGURE


def mean(total: int, count: int) -> str:
    return figure(total / count, ",.1f") if count else NO_FIGURE


def bar(label: object, part: int, whole: int) -> Bar:
    return Bar(label, figure(part), share(part, whole), _per_cent(part / whole if whole else 0))


def bars(parts: Iterable[tuple[object, int]]) -> list[Bar]:
    """Each part as a share of them all."""
    parts = list(parts)
    whole = sum(count for _, count in parts)
    return [bar(label, count, whole) for label, count in parts]


def day_plot(counts: Mapping[date, int], days: list[date]) -> DayPlot:
    top, step = _round_top(max(counts[day] for day in days)), 1 / len(days)
    columns = [
        Column(
            day=text.day(datetime.combine(day, time(12), timezone.get_current_timezone())),
            count_text=figure(counts[day]),
            x=_per_cent((place + 0.12) * step),
            y=_per_cent(1 - counts[day] / top),
            width=_per_cent(0.76 * step),
            height=_per_cent(counts[day] / top),
        )
        for place, day in enumerate(days)
    ]
    return DayPlot(columns, figure(top), figure(top // 2))


def _round_top(most: int) -> int:
    """The least round number that holds the tallest column, and whose half is whole."""
    tops: Iterable[int] = (
        step * 10**power for power in itertools.count() for step in (2, 4, 6, 8, 10)
    )
    return next(top for top in tops if top >= most)


def _per_cent(fraction: float) -> str:
    return f"{fraction:.2%}"
