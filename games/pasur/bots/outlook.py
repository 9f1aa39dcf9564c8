"""What the outlook notices between two deals of Pasur. It reads no hand, and not the stock."""

from games.bots.kernel.bits import Record, count
from games.bots.kernel.compiling import inner
from games.bots.kernel.network import cross
from games.pasur.bots.policy import threats, whereabouts
from games.pasur.bots.table import (
    ACES,
    BIG,
    CLUBS,
    COURT,
    JACKS,
    NINES,
    NUMERALS,
    PACK,
    TEN_OF_DIAMONDS,
    TENS,
    TWO_OF_CLUBS,
    points_in,
    sur_counts,
)


@inner
def describe_outlook(table: Record, side: int, choices: Record) -> None:
    pool, sides, piles = table.pool, table.sides, table.piles
    out = PACK & ~pool & ~(piles[0] | piles[1] | piles[2])
    anything, points, big, clubs, everything = threats(pool)
    turn = ((side - table.first) % sides, 3)
    deals = (table.left // (4 * table.players) - 1, 5)
    after = (side + 1) % sides
    ours, nexts = count(piles[side] & CLUBS), count(piles[after] & CLUBS)
    lasts = 13 - count((out | pool) & CLUBS) - ours - nexts
    most = max(ours, nexts, lasts)
    race = (0 if most >= 7 else 1 + (2 * most - ours - nexts - lasts < 3), 3)
    may_sur = (table.sur_points > 0 and sur_counts(table, table.first % sides), 2)
    taker = (table.last_taker - side) % sides if table.last_taker >= 0 else 3
    jacks, numerals = (count(out & JACKS), 5), (count(pool & ~COURT), 7)
    ten = (whereabouts(TEN_OF_DIAMONDS, pool, out, 0), 3)
    two = (whereabouts(TWO_OF_CLUBS, pool, out, 0), 3)

    choices.count = 1
    shared, own = choices.shared, choices.own[0]
    shared[0] = cross(turn, deals, (taker, 4), (count(pool & COURT), 3))
    shared[1] = cross(turn, (ours, 8), (nexts, 8), (lasts, 7))
    shared[2] = cross(turn, deals, jacks, numerals)
    shared[3] = cross(turn, deals, ten, two, (count(out & ACES), 5))
    shared[4] = cross(turn, deals, (points_in(pool), 8), jacks)
    shared[5] = cross(turn, race, (count(pool & CLUBS & NUMERALS), 5), jacks, deals)
    shared[6] = cross(
        turn,
        deals,
        (table.sur_points > 0 and sur_counts(table, side), 2),
        (table.sur_points > 0 and sur_counts(table, after), 2),
        (count(pool & COURT), 3),
        numerals,
    )
    own[0] = cross(turn, deals, may_sur, (count(out & everything), 5), (pool == 0, 2))
    own[1] = cross(turn, deals, (count(out & points), 12), (points_in(pool), 6))
    own[2] = cross(turn, deals, (count(out & big), 9), (points_in(pool & BIG), 4))
    own[3] = cross(turn, deals, race, (count(out & clubs), 14))
    own[4] = cross(turn, deals, (count(out & anything) // 2, 12), numerals)
    own[5] = cross(turn, deals, (points_in(out & anything), 10), (points_in(out & ~JACKS), 10))
    own[6] = cross(turn, deals, race, (count(out & anything & CLUBS), 6), (count(out & CLUBS), 5))
    own[7] = cross(turn, deals, (ours - max(nexts, lasts) + 7, 15), (most >= 7, 2))
    own[8] = cross(
        turn,
        race,
        (count(out & COURT), 9),
        (count(pool & COURT & CLUBS), 3),
        (count(out & COURT & CLUBS), 3),
    )
    # The ten of diamonds makes eleven with an ace, and the two of clubs with a nine.
    own[9] = cross(turn, deals, ten, (count(pool & ACES), 4), (count(out & TENS), 5))
    own[10] = cross(turn, deals, two, (count(pool & NINES), 3), (count(out & NINES), 5))
