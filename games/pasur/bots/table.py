"""The rules of Pasur on bit masks.

A card is sixteen times its suit, plus 1 for the ace up to 13 for the king. A move is the mask of
the card that is played and of those that it takes.
"""

import numpy as np

from games.bots.kernel.bits import (
    EACH_SUIT,
    ONE_SUIT,
    RANK_MASK,
    SUIT_BITS,
    Array,
    Record,
    count,
    highest,
    lowest,
    ranks,
)
from games.bots.kernel.compiling import inner
from games.bots.kernel.interface import COMMON_FIELDS
from games.bots.kernel.network import MOST_MOVES, offer

ELEVEN = JACK = 11
PACK, NUMERALS, COURT = ranks(1, 13), ranks(1, 10), ranks(12, 13)
ACES, NINES, TENS, JACKS = (ranks(rank, rank) for rank in (1, 9, 10, JACK))
CLUBS = PACK & ONE_SUIT << 3 * SUIT_BITS
TWO_OF_CLUBS, TEN_OF_DIAMONDS = 3 * SUIT_BITS + 2, 2 * SUIT_BITS + 10
BIG = 1 << TWO_OF_CLUBS | 1 << TEN_OF_DIAMONDS
SCORING = ACES | JACKS | BIG
_MOST_CLUBS = 7
_MOST_CAPTURES = MOST_MOVES // 4

TABLE = np.dtype(
    [
        *COMMON_FIELDS,
        ("sur_points", "i8"),
        ("surs_cancel", "i8"),
        ("may_sur", "i8", 3),
        ("pool", "i8"),
        ("piles", "i8", 3),
        ("surs", "i8", 3),
        ("last_taker", "i8"),
        # By seat, for the policy: cards that would have captured when it laid one down instead.
        ("declined", "i8", 4),
    ],
    align=True,
)


@inner
def points_in(cards: int) -> int:
    big = 2 * (cards >> TWO_OF_CLUBS & 1) + 3 * (cards >> TEN_OF_DIAMONDS & 1)
    return int(count(cards & (ACES | JACKS)) + big)


@inner
def same_ranks(cards: int) -> int:
    cards |= cards >> 2 * SUIT_BITS
    return ((cards | cards >> SUIT_BITS) & ONE_SUIT) * EACH_SUIT


@inner
def takers(pool: int) -> int:
    """Every card, jacks aside, that can take something from this pool."""
    missing, numerals = 1 << ELEVEN, pool & NUMERALS
    while numerals:
        missing |= missing >> (lowest(numerals) & RANK_MASK)
        numerals &= numerals - 1
    return missing * EACH_SUIT & NUMERALS | same_ranks(pool & COURT)


@inner
def _offer_elevens(choices: Record, card: int, pool: int) -> None:
    """Walk the pool's subsets depth first, with the set so far as the only stack."""
    need, room = ELEVEN - (card & RANK_MASK), _MOST_CAPTURES
    eligible = untried = pool & ((2 << need) - 1) * EACH_SUIT
    chosen = 0
    while room and (untried or chosen):
        if not untried:
            last = highest(chosen)
            chosen ^= 1 << last
            need += last & RANK_MASK
            untried = eligible & (-2 << last)
            continue
        other = lowest(untried)
        untried &= untried - 1
        if other & RANK_MASK == need:
            offer(choices, 1 << card | chosen | 1 << other)
            room -= 1
        elif other & RANK_MASK < need:
            chosen |= 1 << other
            need -= other & RANK_MASK


@inner
def list_moves(table: Record, choices: Record) -> None:
    hand, pool, able = table.hands[table.to_act], table.pool, takers(table.pool)
    choices.count = 0
    while hand:
        card, bit = lowest(hand), hand & -hand
        hand ^= bit
        if bit & JACKS:
            offer(choices, bit | pool & ~COURT)
        elif not bit & able:
            offer(choices, bit)
        elif bit & NUMERALS:
            _offer_elevens(choices, card, pool)
        else:
            matches = pool & same_ranks(bit)
            while matches:
                offer(choices, bit | matches & -matches)
                matches &= matches - 1


@inner
def canonical_move(table: Record, move: int) -> int:
    return move


@inner
def habit_chance(table: Record, move: int) -> float:
    return 1.0


@inner
def sur_counts(table: Record, side: int) -> bool:
    return bool(table.stock_at < table.stock_end and table.may_sur[side])


@inner
def side_to_act(table: Record) -> int:
    return int(table.to_act & 1 if table.sides == 2 else table.to_act)


@inner
def make(table: Record, move: int, dice: Array) -> None:
    seat, side = table.to_act, side_to_act(table)
    card = move & table.hands[seat]
    table.hands[seat] ^= card
    if move == card:
        table.declined[seat] |= takers(table.pool)
        table.pool |= card
    else:
        table.pool &= ~move
        table.piles[side] |= move
        table.last_taker = side
        if not table.pool and not card & JACKS and sur_counts(table, side):
            if table.surs_cancel and table.sides == 2 and table.surs[1 - side]:
                table.surs[1 - side] -= 1
            else:
                table.surs[side] += 1
    table.to_act = seat + 1 if seat + 1 < table.players else 0
    table.left -= 1
    if not table.left:
        if table.last_taker >= 0:
            table.piles[table.last_taker] |= table.pool
    elif not table.hands[table.to_act]:
        for turn in range(table.players):
            seat = (table.first + turn) % table.players
            table.declined[seat] = 0
            for _ in range(4):
                table.hands[seat] |= 1 << int(table.stock[table.stock_at])
                table.stock_at += 1


@inner
def horizon(table: Record) -> int:
    return int(table.left - (table.stock_end - table.stock_at))


@inner
def _share_of_most_clubs(table: Record, side: int) -> float:
    """Exact once it is settled, and before that a guess from the clubs taken so far."""
    mine = count(table.piles[side] & CLUBS)
    one = count(table.piles[(side + 1) % table.sides] & CLUBS)
    two = count(table.piles[(side + 2) % 3] & CLUBS) if table.sides == 3 else 0
    loose = 13 - mine - one - two
    if mine > max(one, two) + loose:
        return 1.0
    if max(one, two) >= 7:
        return 0.0
    if not table.left:
        return 1.0 if table.sides == 3 and one == two else 0.0
    steepness = 1.4 / np.sqrt(loose + 0.5)
    rivals = np.exp(steepness * (one - mine))
    if table.sides == 3:
        rivals += np.exp(steepness * (two - mine))
    return float(1 / (1 + rivals))


@inner
def value(table: Record, side: int) -> float:
    """The side's points less the others' average."""
    ours = _MOST_CLUBS * _share_of_most_clubs(table, side)
    theirs = _MOST_CLUBS - ours
    for other in range(table.sides):
        points = points_in(table.piles[other]) + table.sur_points * table.surs[other]
        if other == side:
            ours += points
        else:
            theirs += points
    return float(ours - theirs / (table.sides - 1))
