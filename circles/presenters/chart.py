"""Ratings over a season, as the coordinates of a drawing. Each match takes the same width."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from circles.ratings import START
from circles.standings import Standings

WIDTH, HEIGHT = 320, 200
LEFT, RIGHT, TOP, BOTTOM = 40, 310, 10, 190
MOST_LINES = 5
_STEPS = (10, 25, 50, 100, 250, 500, 1000)
_MOST_STEPS = 4


class Line(NamedTuple):
    member: int
    rating: int
    points: str
    end: str


class Chart(NamedTuple):
    lines: list[Line]
    levels: list[tuple[int, float]]
    """Each rating that is ruled across, and its height."""
    days: list[datetime]
    """Of the first match and the last."""
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT


def chart_of(standings: Standings, members: Sequence[int]) -> Chart | None:
    members, now = members[:MOST_LINES], standings.now
    if not members:
        return None
    moments = [*(moment for moment in standings.moments if moment.matches < now.matches), now]
    curves = [[moment.ratings.get(member, START) for moment in moments] for member in members]
    least, most = min(map(min, curves)), max(map(max, curves))
    step = next((step for step in _STEPS if most - least <= step * _MOST_STEPS), _STEPS[-1])
    low = least // step * step
    high = max(-(-most // step) * step, low + step)

    def height(rating: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low), 1)

    across = [round(LEFT + (RIGHT - LEFT) * moment.matches / now.matches, 1) for moment in moments]
    lines = []
    for member, curve in zip(members, curves, strict=True):
        points = [f"{x},{height(rating)}" for x, rating in zip(across, curve, strict=True)]
        lines.append(Line(member, curve[-1], " ".join(points), points[-1]))
    return Chart(
        lines,
        [(rating, height(rating)) for rating in range(low, high + 1, step)],
        [datetime.fromtimestamp(moment.at, UTC) for moment in (moments[0], now)],
    )
