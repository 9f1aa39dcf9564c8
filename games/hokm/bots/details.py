"""What the deep network notices in Hokm: every suit of the hand, and who may hold what.

Details are built as features are, but all share one range of rows. Each starts where the one
before it ends.
"""

from itertools import accumulate

from games.bots.kernel.bits import ONE_SUIT, SUIT_BITS, Record, above, count, highest, suit_mask
from games.bots.kernel.compiling import inner, outlined
from games.bots.kernel.network import cross
from games.bots.kernel.tricks import beating, seats_with, top_cards, unseen
from games.hokm.bots.table import PLAY

_LEAD, _FOLLOW, _THROW = 0, 2, 4
_ROLES = 6
"""Each of the three has a second role, for trumps."""
(
    _SCORE, _TRICK, _HAKEM, _LENGTHS, _TOPS, _HOLDERS,
    _OWN_TRICK, _OWN_TOPS, _OWN_LENGTHS, _OWN_HOLDERS, _OWN_HONOURS, _OWN_LEADS, VALUES_USED,
) = accumulate((0, 81, 256, 216, 192, 320, 384, 384, 384, 576, 768, 1152, 486))  # fmt: skip


@inner
def _holdings(may_hold: tuple[int, int, int], suit: int) -> int:
    """For each other seat, how many of the suit's cards it may hold."""
    after, across, before = may_hold
    return int(
        cross(
            ((count(after & suit) + 1) // 2, 4),
            ((count(across & suit) + 1) // 2, 4),
            ((count(before & suit) + 1) // 2, 4),
        )
    )


@inner
def _holders(may_hold: tuple[int, int, int], cards: int) -> int:
    return int(seats_with(may_hold, (0, 1, 2), cards))


@inner
def _unseen_and_likely(table: Record, seat: int) -> int:
    return int(unseen(table) & ~(table.void[seat] | table.denied[seat] | table.spared[seat]))


@inner
def _manner_of_lead(table: Record, seat: int, suit: int) -> tuple[int, int]:
    return (table.opened[seat] & suit != 0) + (table.led_high[seat] & suit != 0), 3


@outlined
def detail(table: Record, choices: Record) -> None:
    if table.stage != PLAY or table.players != 4:
        choices.shared_count = choices.own_count = 0
        return
    seat, trumps, place = table.to_act, table.trumps, table.place
    hand, out = table.hands[seat], unseen(table)
    after, across, before = (seat + 1) & 3, seat ^ 2, (seat + 3) & 3
    may_hold = (
        _unseen_and_likely(table, after),
        _unseen_and_likely(table, across),
        _unseen_and_likely(table, before),
    )
    ours, theirs = table.tricks[seat & 1], table.tricks[after & 1]
    head_start = 7 - table.target
    heading = (table.best_seat - seat) & 3 if place else 0
    threats = out & above(table.best) if place else 0
    winners = beating(table) if place else 0

    shared = choices.shared_details
    choices.shared_count, choices.own_count = 15, 6
    shared[0] = _SCORE + cross((ours + head_start, 9), (theirs + head_start, 9))
    shared[1] = _TRICK + cross(
        (place, 4), (heading, 4), (_holders(may_hold, threats), 8), (winners & ~trumps == 0, 2)
    )
    shared[2] = _HAKEM + cross(
        ((table.first - seat) & 3, 4), (count(hand & trumps), 6), (count(out & trumps), 9)
    )
    for number in range(4):
        suit = ONE_SUIT << SUIT_BITS * number
        mine, others, is_trump = hand & suit, out & suit, (suit == trumps, 2)
        length = count(mine)
        shared[3 + number] = _LENGTHS + cross(is_trump, (length, 8), (count(others), 12))
        shared[7 + number] = _TOPS + cross(is_trump, (top_cards(mine, others), 32), (length, 5))
        shared[11 + number] = _HOLDERS + cross(is_trump, (_holdings(may_hold, suit), 64), (length, 3))

    for choice in range(choices.count):
        card = choices.moves[choice]
        bit, suit = 1 << card, suit_mask(card)
        mine, others = hand & suit, out & suit
        kind = _LEAD if place == 0 else _FOLLOW if suit == table.led else _THROW
        role, higher = (kind + (suit == trumps), _ROLES), others & above(card)
        is_lowest, over = (mine & bit - 1 == 0, 2), (count(higher), 3)
        top = 1 << highest(others | 1)
        second = 1 << highest(others & ~top | 1)

        own = choices.own_details[choice]
        own[0] = _OWN_TRICK + cross(
            role, (place, 4), (bit & winners != 0, 2), (_holders(may_hold, higher), 8)
        )
        own[1] = _OWN_TOPS + cross(role, (top_cards(mine, others), 32), is_lowest)
        own[2] = _OWN_LENGTHS + cross(role, (count(mine), 8), (count(others), 12))
        own[3] = _OWN_HOLDERS + cross(role, (_holdings(may_hold, suit), 64), (higher == 0, 2))
        own[4] = _OWN_HONOURS + cross(
            role, (_holders(may_hold, top), 8), (_holders(may_hold, second), 8), over
        )
        own[5] = _OWN_LEADS + cross(
            role,
            _manner_of_lead(table, after, suit),
            _manner_of_lead(table, across, suit),
            _manner_of_lead(table, before, suit),
            over,
        )
