"""Playing a record through the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from games.rules.errors import BadRecord, RuleError
from games.rules.game import BySide, HandState, Terms
from games.rules.match import (
    match_winner,
    next_terms,
    opening_terms,
    score_after,
    winner_at_the_last_hand,
)
from games.rules.records import Record


@dataclass(frozen=True, slots=True)
class Replay:
    hands: tuple[HandState, ...]
    """Each hand as its last move left it."""
    score: BySide
    winner: int | None
    resigned: tuple[int, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "hands": [_summary(hand) for hand in self.hands],
            "score": list(self.score),
            "winner": self.winner,
        } | ({"resigned": list(self.resigned)} if self.resigned else {})


def positions(dealt: HandState, moves: Iterable[tuple[int, str]]) -> Iterator[HandState]:
    """The hand as dealt, and then after each move."""
    yield (state := dealt)
    for number, (seat, text) in enumerate(moves, 1):
        try:
            state = state.apply(seat, state.parse_move(text))
        except RuleError as error:
            error.move = number
            raise
        yield state


def play_out(dealt: HandState, moves: Iterable[tuple[int, str]]) -> HandState:
    *_, last = positions(dealt, moves)
    return last


def replay(record: Record) -> Replay:
    opening = opening_terms(record.players, record.options, first=0)
    score = record.start.score if record.start else opening.score
    played: list[HandState] = []
    for number, hand in enumerate(record.hands, 1):
        try:
            if _winner(record, played, score) is not None:
                raise BadRecord("The match was over before this hand.", cause="match_over")
            if played:
                terms = _terms_after(played[-1], hand.first)
            else:
                terms = replace(opening, first=hand.first, score=score)
            state = play_out(record.game.deal(terms, hand.deck), hand.moves)
        except RuleError as error:
            error.hand = number
            raise
        played.append(state)
        score = score_after(terms, state.result)
    winner = _winner(record, played, score)
    if record.resignation is None:
        return Replay(tuple(played), score, winner)
    if winner is not None:
        raise BadRecord("The match was over before the resignation.", cause="match_over")
    return Replay(tuple(played), score, record.resignation.winner, record.resignation.sides)


def _winner(record: Record, played: list[HandState], score: BySide) -> int | None:
    winner = match_winner(score, record.options)
    if winner is not None or not (record.last_hand and played and played[-1].result):
        return winner
    if len(played) + (record.start.hand - 1 if record.start else 0) < record.last_hand:
        return None
    return winner_at_the_last_hand(score, (hand.tallies() for hand in played), played[0].terms)


def _terms_after(previous: HandState, first: int) -> Terms:
    if previous.result is None:
        raise BadRecord(
            "The hand before this one is unfinished. Only the last may be.", cause="unfinished_hand"
        )
    terms = next_terms(previous.terms, previous.result)
    if first != terms.first:
        raise BadRecord(
            f"'first' is {first}, but the rules give seat {terms.first}.", cause="wrong_first"
        )
    return terms


def _summary(hand: HandState) -> dict[str, Any]:
    result = hand.result
    return {
        "outcome": result.outcome.value if result else None,
        **hand.summary(),
        "points": list(result.points) if result else [0] * len(hand.terms.score),
    }
