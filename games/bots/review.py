"""The moves of a hand that cost most, judged on what each player knew at the time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from games.bots import choose
from games.bots.engine import engine_for
from games.bots.search import STYLES, Search, Trial
from games.rules.claims import CLAIM
from games.rules.game import HandState, View
from games.rules.moves import Move
from games.rules.replay import positions

_FIRST_PASS_WORK, _SECOND_PASS_WORK = 30_000, 300_000
"""The work spent on every move, and then on each suspect."""
_SPARE_SUSPECTS = 4
_BEYOND_NOISE = 3
"""In standard errors."""


@dataclass(frozen=True, slots=True)
class Slip:
    number: int
    """The move's place in the hand, from 1."""
    seat: int
    played: Move
    better: Move
    """What `expert` plays with the same view."""
    cost: float
    """How much the move lowered its side's expected lead, in match points."""


def review_hand(
    dealt: HandState,
    moves: Sequence[tuple[int, str]],
    seats: Collection[int] | None = None,
    most: int = 3,
) -> list[Slip]:
    """The costliest slips of these seats, or of all, the worst first."""
    states = list(positions(dealt, moves))
    turns = []
    for number, (state, (seat, text)) in enumerate(zip(states, moves, strict=False), 1):
        view, played = state.view(seat), state.parse_move(text)
        # A claim is never a slip, and playing on instead is judged against the other cards.
        others = tuple(move for move in view.legal if move != CLAIM)
        if (seats is None or seat in seats) and len(others) > 1 and played != CLAIM:
            turns.append((number, seat, replace(view, legal=others), played))
    turns.sort(key=lambda turn: -_suspicion(*turn[2:]))
    slips = filter(None, (_confirm(*turn) for turn in turns[: most + _SPARE_SUSPECTS]))
    return sorted(slips, key=lambda slip: -slip.cost)[:most]


def _suspicion(view: View, played: Move) -> float:
    rivals = [move for move in engine_for(view.game).candidates(view) if move != played]
    gains = _gains(view, played, rivals, _FIRST_PASS_WORK, seed=1) if rivals else []
    return max((gain - error for gain, error in gains), default=-1)


def _confirm(number: int, seat: int, view: View, played: Move) -> Slip | None:
    better = choose("expert", view)
    if better == played:
        return None
    # Fresh guesses: those that picked the better move would flatter it.
    ((cost, error),) = _gains(view, played, [better], _SECOND_PASS_WORK, seed=2)
    smallest = engine_for(view.game).smallest_slip
    is_real = cost >= smallest and cost > _BEYOND_NOISE * error
    return Slip(number, seat, played, better, round(cost, 2)) if is_real else None


def _gains(
    view: View, played: Move, rivals: list[Move], work: int, seed: int
) -> list[tuple[float, float]]:
    """What each rival gains over the move played, with its standard error."""
    picture = engine_for(view.game).picture(view, plain_points=True)
    style = replace(STYLES["expert"], work=work, rounds=1, worlds=work // 50)
    search = Search(view, picture, style, seed)
    credence, values = search.run(search.encode([played, *rivals]))
    trial = Trial(credence / credence.sum(), values)
    gains = (trial.means - trial.means[0]).tolist()
    return list(zip(gains, trial.errors(against=0).tolist(), strict=True))[1:]
