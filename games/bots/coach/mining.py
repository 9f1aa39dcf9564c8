"""Finding puzzles: in self-play, and among a person's own moves."""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from games import bots
from games.bots.coach import coach_for
from games.bots.coach.weighing import Weights, choices, weigh
from games.bots.engine import engine_for
from games.bots.review import review_hand
from games.bots.search import choose_by_policy
from games.rules.chance import Chance
from games.rules.game import Game, HandState, View
from games.rules.match import opening_terms
from games.rules.moves import Move
from games.rules.replay import play_out

_GLANCE, _LOOK, _CONFIRMATION = 10_000, 60_000, 400_000
_BEYOND_NOISE = 3
"""In standard errors."""
_CLEARLY = 1.5
"""In units of the smallest slip that a review reports."""


def mine(
    game: Game, players: int, seed: int, is_wanted: Callable[[str], bool], *, easy_too: bool = True
) -> Iterator[dict[str, Any] | None]:
    """For each hand of self-play, without end: a line of the puzzles' file, or None."""
    coach, options = coach_for(game.name), game.options_type.parse({}, players)
    for number in itertools.count():
        chance = Chance(f"puzzles:{seed}:{number}")
        first, deck = chance.below(players), game.shuffle(players, chance, options)
        state, found = game.deal(opening_terms(players, options, first), deck), []
        moves: list[str] = []
        while (seat := state.to_act) is not None:
            view = state.view(seat)
            move = bots.choose("strong", view, len(moves))
            is_plain = not easy_too and _is_a_choice(view) and _difficulty(view, move) == "easy"
            if _is_a_choice(view) and not is_plain and is_wanted(coach.theme(view, move) or ""):
                found.append((view, list(moves)))
            moves.append(str(move))
            state = state.apply(seat, move)
        # One puzzle a hand, since a second would show the first's answer.
        random.Random(number).shuffle(found)
        for view, before in found:
            answer = clearly_best(view)
            if (
                answer
                and (easy_too or _difficulty(view, answer) != "easy")
                and is_wanted(theme := coach.theme(view, answer) or "")
            ):
                yield {
                    "theme": theme,
                    "difficulty": _difficulty(view, answer),
                    "answer": str(answer),
                    "players": players,
                    "first": first,
                    "deck": " ".join(deck),
                    "moves": ", ".join(before),
                }
                break
        else:
            yield None


def clearly_best(view: View) -> Move | None:
    """It must stand out on two sets of guesses, be confirmed on a third, and be `expert`'s move."""
    margin, moves = _CLEARLY * engine_for(view.game).smallest_slip, choices(view)
    for work in (_GLANCE, _LOOK):
        weights = weigh(view, moves, work, seed=work)
        best, second, *_others = weights.ranked
        if weights.lead(best) - weights.lead(second) < margin:
            return None
    confirmed = weigh(view, moves, _CONFIRMATION, seed=31)
    is_clear = _not_clearly_worse(confirmed, best, margin) == [best]
    return best if is_clear and bots.choose("expert", view) == best else None


def mistakes(
    dealt: HandState, moves: Sequence[tuple[int, str]], seat: int
) -> Iterator[tuple[int, list[Move]]]:
    """The number of each of this seat's slips, with the moves that would have done."""
    for slip in review_hand(dealt, moves, (seat,)):
        view = play_out(dealt, moves[: slip.number - 1]).view(seat)
        if _is_a_choice(view, least=2):
            weights = weigh(view, choices(view), _CONFIRMATION, seed=32)
            good = _not_clearly_worse(weights, slip.better, engine_for(view.game).smallest_slip)
            if slip.played not in good:
                yield slip.number, good


def _is_a_choice(view: View, least: int = 3) -> bool:
    """Not where a claim is open, or where several moves are made together."""
    is_plain = choices(view) == list(view.legal) and view.legal[0].verb != "discard"
    return is_plain and len(view.legal) >= least


def _not_clearly_worse(weights: Weights, best: Move, margin: float) -> list[Move]:
    def is_worse(move: Move) -> bool:
        gap = weights.lead(best) - weights.lead(move)
        return gap >= margin and gap > _BEYOND_NOISE * weights.error(move, best)

    return [best, *(move for move in weights.ranked if move != best and not is_worse(move))]


def _difficulty(view: View, answer: Move) -> str:
    """By who finds it with no search: a beginner's maxims and a practised eye, one, or neither."""
    finders = (bots.choose("casual", view) == answer) + (choose_by_policy(view) == answer)
    return ("hard", "medium", "easy")[finders]
