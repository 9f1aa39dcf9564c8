"""The sides' chances through a hand, as bands that fill a chart from the bottom up."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from games.presenters.roster import Roster

HEIGHT = 100


class Band(NamedTuple):
    name: Markup
    outline: str
    """The points of its polygon, with one unit of width for each move."""
    percents: list[int]
    """By move, from the first."""


def chart_of(chances: Sequence[Sequence[float]], roster: Roster, own_seat: int) -> list[Band]:
    """The reader's side is at the bottom, so higher is better for them."""
    bands, below = [], [0.0] * len(chances)
    for side in roster.sides_from(own_seat):
        above = [floor + by_side[side] for floor, by_side in zip(below, chances, strict=True)]
        corners = [*enumerate([above[0], *above]), *reversed(list(enumerate([below[0], *below])))]
        outline = " ".join(f"{move},{HEIGHT * (1 - share):.1f}" for move, share in corners)
        bands.append(
            Band(roster.side(side), outline, [round(100 * by_side[side]) for by_side in chances])
        )
        below = above
    return bands
