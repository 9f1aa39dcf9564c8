"""A match applies each hand's result. It never works one out."""

from dataclasses import replace
from typing import NamedTuple

from games.rules.game import BySide, Result, Terms, side_count
from games.rules.options import Options
from games.rules.vocabulary import Outcome


class Resignation(NamedTuple):
    """A match that was given up. Its score stays as the last finished hand left it."""

    sides: tuple[int, ...]
    winner: int


def opening_terms(players: int, options: Options, first: int) -> Terms:
    return Terms(players, options, first, score=(0,) * side_count(players))


def score_after(terms: Terms, result: Result | None) -> BySide:
    if result is None:
        return terms.score
    return tuple(had + won for had, won in zip(terms.score, result.points, strict=True))


def next_terms(terms: Terms, result: Result) -> Terms:
    return replace(
        terms,
        first=result.next_first,
        score=score_after(terms, result),
        redeals=terms.redeals + 1 if result.outcome is Outcome.REDEAL else 0,
    )


def sole_leader(amounts: BySide) -> int | None:
    most = max(amounts)
    return amounts.index(most) if amounts.count(most) == 1 else None


def match_winner(score: BySide, options: Options) -> int | None:
    return sole_leader(score) if any(map(options.is_reached_by, score)) else None
