"""What the policy notices in Pasur. It reads the hand of the seat to act, and no other.

The features are built as Hokm's are. `out` is the cards that this seat has not seen, and `likely`
those of them that the next seat may hold, since it has not passed up a capture with them.
"""

from games.bots.kernel.bits import EACH_SUIT, RANK_MASK, Record, count, lowest
from games.bots.kernel.compiling import inner
from games.bots.kernel.network import cross
from games.pasur.bots.table import (
    ACES,
    BIG,
    CLUBS,
    COURT,
    ELEVEN,
    JACKS,
    NUMERALS,
    PACK,
    SCORING,
    TEN_OF_DIAMONDS,
    TWO_OF_CLUBS,
    points_in,
    same_ranks,
    side_to_act,
    sur_counts,
)


@inner
def threats(pool: int) -> tuple[int, int, int, int, int]:
    """The cards, jacks aside, that would take anything, points, a big card, a club, and all."""
    # Bit N is set once some of the pool adds up to 11 - N, so that a card of rank N takes it.
    anything, points, big, clubs, total = 1 << ELEVEN, 0, 0, 0, 0
    numerals = pool & NUMERALS
    while numerals:
        bit, rank = numerals & -numerals, lowest(numerals) & RANK_MASK
        numerals ^= bit
        points |= (anything if bit & SCORING else points) >> rank
        big |= (anything if bit & BIG else big) >> rank
        clubs |= (anything if bit & CLUBS else clubs) >> rank
        anything |= anything >> rank
        total += rank
    everything = 0
    if not pool & ~NUMERALS and 0 < total < ELEVEN:
        everything = EACH_SUIT << (ELEVEN - total)
    elif count(pool) == 1:
        everything = same_ranks(pool & COURT)
    able = anything * EACH_SUIT & NUMERALS | same_ranks(pool & COURT)
    return (
        able,
        points * EACH_SUIT & NUMERALS | able & SCORING,
        big * EACH_SUIT & NUMERALS | able & BIG,
        clubs * EACH_SUIT & NUMERALS | same_ranks(pool & COURT & CLUBS) | able & CLUBS,
        everything,
    )


@inner
def whereabouts(card: int, pool: int, out: int, hand: int) -> int:
    """0 if the card is taken, 1 in the pool, 2 unseen, and 3 in the hand."""
    return int((pool >> card & 1) + 2 * (out >> card & 1) + 3 * (hand >> card & 1))


@inner
def describe(table: Record, choices: Record) -> None:
    seat, side, pool = table.to_act, side_to_act(table), table.pool
    after = seat + 1 if seat + 1 < table.players else 0
    next_side = after & 1 if table.sides == 2 else after
    hand = table.hands[seat]
    gone = table.piles[0] | table.piles[1] | table.piles[2]
    out = PACK & ~gone & ~pool & ~hand
    held, next_holds = count(hand), count(table.hands[after])
    likely = out & ~table.declined[after] if next_holds else out
    stock = table.stock_end - table.stock_at
    our_clubs = count(table.piles[side] & CLUBS)
    their_clubs = count(table.piles[next_side] & CLUBS)
    their_clubs = max(their_clubs, count(gone & CLUBS) - our_clubs - their_clubs)
    # The race for most clubs is settled (0), led by three or more (1), or close (2).
    race = 0 if max(our_clubs, their_clubs) >= 7 else 1 + (abs(our_clubs - their_clubs) < 3)
    we_sur = table.sur_points > 0 and sur_counts(table, side)
    they_sur = table.sur_points > 0 and sur_counts(table, next_side)
    turn = seat - table.first + table.players * (seat < table.first)
    jacks_out, is_last_deal = count(out & JACKS), stock == 0
    age = 0 if is_last_deal else 1 + stock // 14

    shared = choices.shared
    shared[0] = cross((held, 5), (turn, 4), (stock // 4, 11))
    shared[1] = cross((our_clubs, 8), (their_clubs, 8))
    shared[2] = cross((jacks_out, 5), (count(hand & JACKS), 3), (age, 4))
    shared[3] = cross((we_sur, 2), (they_sur, 2), (is_last_deal, 2), (table.last_taker == side, 2))
    shared[4] = cross((count(pool & ~COURT), 7), (count(pool & COURT), 3), (points_in(pool), 5))
    shared[5] = cross((points_in(hand & ~JACKS), 5), (count(hand & CLUBS), 4), (held, 5))
    shared[6] = cross(
        (whereabouts(TEN_OF_DIAMONDS, pool, out, hand), 4),
        (whereabouts(TWO_OF_CLUBS, pool, out, hand), 4),
        (count(out & ACES), 5),
        (count(likely & JACKS), 3),
        (age, 4),
    )

    for choice in range(choices.count):
        move = choices.moves[choice]
        card = move & hand
        takes, is_jack = move != card, card & JACKS != 0
        won, left = (move, pool & ~move) if takes else (0, pool | card)
        kept, rank = hand ^ card, lowest(card) & RANK_MASK
        anything, points, big, clubs, everything = threats(left)
        is_sur = not left and not is_jack and we_sur
        exposed = count(likely & everything) if they_sur else 0
        loot = points_in(left) + (count(left & CLUBS & NUMERALS) if race else 0)

        own = choices.own[choice]
        own[0] = cross((points_in(won), 8), (count(won & CLUBS), 5), (race, 3), (is_sur, 2))
        own[1] = cross((takes, 2), (rank, 14), (card & CLUBS != 0, 2), (held, 5))
        own[2] = cross((exposed, 5), (next_holds, 5), (age, 4), (count(out & everything), 5))
        own[3] = cross((count(likely & points), 9), (points_in(left), 6), (next_holds, 5))
        own[4] = cross((count(likely & clubs), 10), (race, 3), (next_holds, 5), (age, 4))
        own[5] = cross((loot, 8), (jacks_out, 4), (kept & JACKS != 0, 2), (next_holds, 5), (age, 4))
        own[6] = cross(
            (count(kept & anything), 3),
            (kept & points != 0, 2),
            (kept & clubs != 0, 2),
            (kept & everything != 0, 2),
            (count(likely & anything) // 2, 8),
            (held, 5),
        )
        own[7] = cross((count(left & ~COURT), 6), (count(left & COURT), 3), (takes, 2), (age, 4))
        own[8] = cross(
            (points_in(kept & ~JACKS), 5),
            (count(kept & CLUBS), 3),
            (count(kept & COURT), 3),
            (count(kept & JACKS), 3),
            (held, 5),
        )
        own[9] = cross(
            (takes, 2),
            (points_in(card), 4),
            (points_in(likely & anything), 6),
            (count(out & anything & ~likely), 5),
            (next_holds, 5),
        )
        own[10] = cross(
            (count(likely & big), 7),
            (points_in(left & BIG), 4),
            (kept & big != 0, 2),
            (count(kept & same_ranks(card)) > 0, 2),
            (next_holds, 5),
            (takes, 2),
        )
