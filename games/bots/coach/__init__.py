"""Why a move is good, by the method in docs/contributors/coach.md. This loads no compiler."""

from collections.abc import Iterator
from pkgutil import resolve_name

from games.rules.claims import CLAIM
from games.rules.game import View
from games.rules.moves import Move
from games.rules.registry import PLUGINS
from games.rules.story import Event


class Coach:
    """What a game's folder supplies. It sees one seat's view, and nothing else."""

    themes: tuple[str, ...] = ()

    def reasons(self, view: View, move: Move) -> Iterator[Event]:
        """All that is true of this position and speaks for the move, the most telling first."""
        return iter(())

    def theme(self, view: View, move: Move) -> str | None:
        """Which of `themes` a puzzle with this answer belongs to."""
        return None


def coach_for(game: str) -> Coach:
    name = PLUGINS[game].coach
    coach: Coach = resolve_name(name) if name else Coach()
    return coach


def simple_reason(view: View, move: Move, rival: Move | None = None) -> Event | None:
    """With a `rival`, only a reason that does not speak for that move too."""
    if move == CLAIM:
        return Event("claim")
    if len(view.legal) == 1:
        return Event("only_move")
    coach = coach_for(view.game)
    shared = {one.kind for one in coach.reasons(view, rival)} if rival and rival != CLAIM else set()
    return next((one for one in coach.reasons(view, move) if one.kind not in shared), None)


def explain(view: View, move: Move, rival: Move | None = None) -> Event:
    """A simple reason, or else how the move compares with `rival` or with the next best."""
    if reason := simple_reason(view, move, rival):
        return reason
    from games.bots.coach import weighing

    return weighing.compare(view, move, rival)
