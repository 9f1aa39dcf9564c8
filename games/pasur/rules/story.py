"""A hand of Pasur, told for a person."""

from collections.abc import Iterator

from games.pasur.rules.view import PasurView, Turn


def tell(view: PasurView) -> Iterator[str]:
    yield f"Seat {view.terms.first} leads. The pool is {' '.join(view.opening_pool)}."
    if view.buried:
        yield f"{view.buried} went from the pool to the bottom of the stock."
    yield from map(_tell_turn, view.turns)
    if view.swept:
        yield f"Side {view.last_taker} captured last, and gets {' '.join(view.swept)}."
    for side, count in enumerate(view.counts_by_side):
        yield (
            f"Side {side} counts {count.points}: cards {' '.join(count.scoring_cards) or 'none'}; "
            f"clubs {count.clubs}, worth {count.club_points}; "
            f"surs {count.surs}, worth {count.sur_points}."
        )


def _tell_turn(turn: Turn) -> str:
    if not turn.taken:
        return f"Seat {turn.seat} lays down {turn.card}."
    capture = f"Seat {turn.seat} takes {' '.join(turn.taken)} with {turn.card}"
    if turn.cancelled:
        return f"{capture}: a sur, which cancels one of the other side's."
    return f"{capture}: a sur." if turn.sur else f"{capture}."
