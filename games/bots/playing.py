"""A whole hand between bots."""

from collections.abc import Sequence

from games import bots
from games.rules.game import HandState


def play_hand(dealt: HandState, levels: Sequence[str]) -> list[tuple[int, str]]:
    """`levels` is by seat. The seeds are those of a table with repeatable bots."""
    state = dealt
    moves: list[tuple[int, str]] = []
    while (seat := state.to_act) is not None:
        move = bots.choose(levels[seat], state.view(seat), seed=len(moves))
        moves.append((seat, str(move)))
        state = state.apply(seat, move)
    return moves
