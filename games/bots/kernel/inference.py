"""Reading the others' play: a random walk that visits each deal as often as it explains them.

Nobody says who sits in a seat, so each is taken to be one of three kinds of player. The moves that
a seat has made weigh its kind and its cards together.
"""

import numpy as np

from games.bots.kernel import interface as game
from games.bots.kernel.bits import Array, Record, uniform
from games.bots.kernel.compiling import inner
from games.bots.kernel.interface import STOCK, THROWN
from games.bots.kernel.network import BEGINNER, POLICY, score, soften
from games.bots.kernel.sampling import deal, stir

_PRACTISED, _BY_MAXIMS, _ERRATIC = range(3)
_KINDS = 3
_ERRATIC_RANDOM_SHARE = 0.4
_SHARE_TAKEN = 0.35
"""The stride is adjusted until about this share of the steps is taken."""
# Work is counted in moves that the policy makes. Other steps count by their rough cost in those.
_READING_A_MOVE, _REPLAYING_A_MOVE, _STIRRING = 2.0, 0.1, 0.08

WALK = np.dtype(
    [
        ("seat", "i8"),
        ("random_share", "f8"),
        ("reading_temperature", "f8"),
        # By seat and kind: the chance before the history, and with it in the present deal.
        ("prior", "f8", (4, _KINDS)),
        ("present", "f8", (4, _KINDS)),
        ("proposed", "f8", (4, _KINDS)),
        # The present deal, and its likelihood. That is 0 until the first step.
        ("hands", "i8", STOCK),
        ("slots", "u1", 52),
        ("likelihood", "f8"),
        ("stride", "f8"),
        ("steps", "i8"),
        ("work", "f8"),
    ],
    align=True,
)


def new_walk(
    seat: int, random_share: float, reading_temperature: float, beginners: float, erratic: float
) -> Array:
    walk = np.zeros(1, WALK)
    walk["seat"], walk["random_share"] = seat, random_share
    walk["reading_temperature"] = reading_temperature
    walk["prior"] = 1 - beginners - erratic, beginners, erratic
    return walk


@inner
def _chance_of(move: int, temperature: float, weights: Array, choices: Record) -> float:
    if choices.count == 1:
        return 1.0 if choices.moves[0] == move else 0.0
    score(weights, choices)
    soften(choices, temperature)
    for place in range(choices.count):
        if choices.moves[place] == move:
            return float(choices.scores[place])
    return 0.0


@inner
def read_move(
    table: Record, move: int, walk: Record, kinds: Array, weights: Array, choices: Record
) -> None:
    """Multiply each kind's chance by how likely it was to make this move with these cards."""
    game.list_moves(table, choices)
    if choices.count == 1:
        return
    by_chance, habit = 1 / choices.count, game.habit_chance(table, move)
    game.shortlist(table, choices)
    if choices.count > 1:
        game.describe(table, choices)
        walk.work += _READING_A_MOVE
    made = game.canonical_move(table, move)
    practised = habit * _chance_of(made, walk.reading_temperature, weights[POLICY], choices)
    by_maxims = habit * _chance_of(made, 1.0, weights[BEGINNER], choices)
    either = (practised + by_maxims) / 2
    kinds[_PRACTISED] *= practised + walk.random_share * (by_chance - practised)
    kinds[_BY_MAXIMS] *= by_maxims + walk.random_share * (by_chance - by_maxims)
    kinds[_ERRATIC] *= either + max(walk.random_share, _ERRATIC_RANDOM_SHARE) * (by_chance - either)


@inner
def _total(kinds: Array) -> float:
    return float(kinds[_PRACTISED] + kinds[_BY_MAXIMS] + kinds[_ERRATIC])


@inner
def _holds_the_same(table: Record, walk: Record, seat: int) -> bool:
    thrown = THROWN + seat
    return bool(table.hands[seat] == walk.hands[seat] and table.hands[thrown] == walk.hands[thrown])


@inner
def _replay(
    table: Record,
    history: Array,
    least: float,
    walk: Record,
    weights: Array,
    choices: Record,
    dice: Array,
) -> float:
    """The likelihood of the history in this deal. It gives up once that is below `least`."""
    to_read, likelihood = 0, 1.0
    for seat in range(table.players):
        is_known = walk.steps > 0 and _holds_the_same(table, walk, seat)
        to_read |= (not is_known and seat != walk.seat and walk.random_share < 1) << seat
        for kind in range(_KINDS):
            walk.proposed[seat, kind] = (walk.present if is_known else walk.prior)[seat, kind]
        likelihood *= _total(walk.proposed[seat])
    for move in history:
        if to_read >> table.to_act & 1:
            kinds = walk.proposed[table.to_act]
            before = _total(kinds)
            read_move(table, move, walk, kinds, weights, choices)
            likelihood *= _total(kinds) / before
            if likelihood < least:
                break
        game.make(table, move, dice)
        walk.work += _REPLAYING_A_MOVE
    return likelihood


@inner
def step(
    walk: Record,
    belief: Record,
    opening: Array,
    history: Array,
    weights: Array,
    tables: Array,
    choices: Record,
    dice: Array,
) -> bool:
    """Stir the deal, and keep it by Metropolis's rule. `tables[0]` is then that deal as of now."""
    longest = 2.0 * belief.unseen
    walk.stride = min(walk.stride, longest) if walk.steps else longest
    stir(belief, int(np.ceil(walk.stride)), dice)
    walk.work += 1 + _STIRRING * walk.stride
    tables[0] = opening[0]
    deal(belief, tables[0])
    tables[1] = tables[0]
    least = walk.likelihood * uniform(dice)
    likelihood = _replay(tables[0], history, least, walk, weights, choices, dice)
    is_taken: bool = likelihood >= least
    if is_taken:
        walk.likelihood = likelihood
        for home in range(STOCK):
            walk.hands[home] = tables[1].hands[home]
        for seat in range(tables[1].players):
            for kind in range(_KINDS):
                walk.present[seat, kind] = walk.proposed[seat, kind]
    for place in range(belief.size):
        walk.slots[place] = belief.slots[place] = (belief.slots if is_taken else walk.slots)[place]
    walk.steps += 1
    # The adjustments die away, so that the stride does not favour any deal.
    walk.stride = max(1.0, walk.stride * (1 + (is_taken - _SHARE_TAKEN) * 8 / (walk.steps + 20)))
    return is_taken


@inner
def assign_networks(walk: Record, table: Record, dice: Array) -> None:
    """Draw the network that plays for each of the other seats in the present deal."""
    for seat in range(table.players):
        kinds = walk.present[seat]
        by_maxims = seat != walk.seat and uniform(dice) * _total(kinds) < kinds[_BY_MAXIMS]
        table.networks[seat] = BEGINNER if by_maxims else POLICY
