"""What the deep network notices in Pasur: for each rank, where its cards are and what they take.

Details are built as features are, but all share one range of rows. Each starts where
the one before it ends.
"""

from itertools import accumulate

from games.bots.kernel.bits import EACH_SUIT, Record, count
from games.bots.kernel.compiling import inner, outlined
from games.bots.kernel.network import cross
from games.pasur.bots.policy import threats, whereabouts
from games.pasur.bots.table import (
    ACES,
    CLUBS,
    COURT,
    JACK,
    JACKS,
    PACK,
    TEN_OF_DIAMONDS,
    TWO_OF_CLUBS,
    points_in,
    side_to_act,
    sur_counts,
)

_RANKS = 13
_STAKES, _RANK, _HAUL, _RACE, _PRIZES, _TURN, _KEPT, VALUES_USED = accumulate(
    (0, 48, 3120, 160, 256, 240, 240, 252)
)


@inner
def _danger(rank: int, pool: int, threatened: tuple[int, int, int, int, int]) -> tuple[int, int]:
    """The best that a plain card of this rank would take from the pool, from 0 for nothing."""
    if rank == JACK:
        return points_in(pool) + count(pool & CLUBS & ~COURT), 6
    anything, points, big, clubs, everything = threatened
    danger = max(anything >> rank & 1, 2 * (clubs >> rank & 1), 3 * (points >> rank & 1))
    return max(danger, 4 * (big >> rank & 1), 5 * (everything >> rank & 1)), 6


@inner
def _deals_to_come(table: Record) -> int:
    return int((table.stock_end - table.stock_at) // (4 * table.players))


@outlined
def detail(table: Record, choices: Record) -> None:
    seat, side, pool = table.to_act, side_to_act(table), table.pool
    after = seat + 1 if seat + 1 < table.players else 0
    next_side = after & 1 if table.sides == 2 else after
    hand = table.hands[seat]
    out = PACK & ~(table.piles[0] | table.piles[1] | table.piles[2]) & ~pool & ~hand
    likely = out & ~table.declined[after] if table.hands[after] else out
    our_clubs, their_clubs = count(table.piles[side] & CLUBS), count(table.piles[next_side] & CLUBS)
    we_sur = table.sur_points > 0 and sur_counts(table, side)
    they_sur = table.sur_points > 0 and sur_counts(table, next_side)
    turn = seat - table.first + table.players * (seat < table.first)
    deals = (_deals_to_come(table), 6)

    choices.shared_count, choices.own_count = 1, _RANKS + 5
    choices.shared_details[0] = _STAKES + cross(
        deals, (we_sur, 2), (they_sur, 2), (table.last_taker == side, 2)
    )
    for choice in range(choices.count):
        move, own = choices.moves[choice], choices.own_details[choice]
        card = move & hand
        takes = move != card
        won, left = (move, pool & ~move) if takes else (0, pool | card)
        kept, threatened = hand ^ card, threats(left)
        for rank in range(1, _RANKS + 1):
            cards = EACH_SUIT << rank
            own[rank - 1] = _RANK + cross(
                (rank - 1, _RANKS),
                _danger(rank, left, threatened),
                (count(likely & cards), 5),
                (kept & cards != 0, 2),
                (out & cards & CLUBS != 0, 2),
                (left & cards != 0, 2),
            )
        is_sur = not left and not card & JACKS and we_sur
        own[13] = _HAUL + cross((points_in(won), 8), (count(won & CLUBS), 5), (is_sur, 2), (takes, 2))
        own[14] = _RACE + cross(
            (our_clubs + count(won & CLUBS), 8), (their_clubs, 8), (count(left & CLUBS), 4)
        )
        own[15] = _PRIZES + cross(
            (whereabouts(TEN_OF_DIAMONDS, left, out, kept), 4),
            (whereabouts(TWO_OF_CLUBS, left, out, kept), 4),
            (count(left & ACES), 3),
            (count(out & ACES), 5),
        )
        own[16] = _TURN + cross((turn, 4), (count(hand), 5), (takes, 2), deals)
        own[17] = _KEPT + cross(
            (count(kept & CLUBS), 4),
            (count(kept & JACKS), 3),
            (count(left & ~COURT), 7),
            (count(left & COURT), 3),
        )
