"""A seat's view in, a move out. Importing this package loads no compiler."""

from pkgutil import resolve_name

from games.bots.levels import LEVELS, UnknownLevel
from games.bots.warming import is_warm, warm_up
from games.rules.claims import CLAIM
from games.rules.game import View
from games.rules.moves import Move
from games.rules.registry import PLUGINS

__all__ = ["choose", "is_warm", "obvious_move", "warm_up"]


def obvious_move(view: View) -> Move | None:
    """The only move, or a claim, which nothing can better. No search ever meets a claim."""
    if CLAIM in view.legal:
        return CLAIM
    return view.legal[0] if len(view.legal) == 1 else None


def choose(level: str, view: View, seed: int = 0, effort: float = 1.0) -> Move:
    """The move of the seat to act. It depends on these arguments and on nothing else."""
    if level not in LEVELS:
        raise UnknownLevel(level)
    if not 0 < effort <= 1:
        raise ValueError(f"Effort is above 0 and at most 1, not {effort}.")
    if not view.legal:
        raise ValueError("It is not this viewer's turn, so there is no move to choose.")
    if obvious := obvious_move(view):
        return obvious
    if PLUGINS[view.game].level_for(level) == "casual":
        move: Move = resolve_name(PLUGINS[view.game].casual)(view)
        return move
    from games.bots import search

    return search.choose(view, search.STYLES[level], seed, effort)
