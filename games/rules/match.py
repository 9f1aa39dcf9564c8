"""A match applies each hand's result. It never works one out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.rules.game import BySide, Result, Terms, side_count, side_of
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
    if terms.options.duplicate:
        first = (terms.first + 1) % terms.players
        return replace(terms, first=first, score=score_after(terms, result))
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
    if options.fixed_length:
        return None
    return sole_leader(score) if any(map(options.is_reached_by, score)) else None


def counts_towards_length(result: Result, options: Options) -> bool:
    """A hand that is thrown in is dealt again, unless other tables have to play the same deals."""
    return result.outcome is not Outcome.REDEAL or options.duplicate


def winner_at_the_last_hand(
    score: Sequence[int], tallies: Iterable[Mapping[str, Sequence[int]]], opening: Terms
) -> int:
    """The side ahead, then the one that took more in all, then the one that went first last.

    What a side took is the last of each hand's `tallies`, such as Hokm's tricks.
    """
    taken = [list(hand.values())[-1] for hand in tallies]
    opener, sides = side_of(opening.first, opening.players), len(score)

    def merit(side: int) -> tuple[int, int, int]:
        return score[side], sum(hand[side] for hand in taken), (side - opener) % sides

    return max(range(sides), key=merit)
