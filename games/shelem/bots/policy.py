"""What the policy notices in Shelem. It reads the hand of the seat to act, and no other.

Each feature joins a few small facts with `cross`, and each role that a move can have has its own
range of values. The weights were trained on exactly these numbers, so a change here means
training again. `out` is the cards that the seat has not seen.
"""

import numpy as np

from games.bots.kernel.bits import (
    ONE_SUIT,
    RANK_MASK,
    SUIT_BITS,
    Record,
    above,
    below,
    count,
    highest,
    lowest,
    suit_mask,
)
from games.bots.kernel.compiling import inner
from games.bots.kernel.interface import THROWN
from games.bots.kernel.network import OWN, SHARED, cross, offer
from games.bots.kernel.tricks import (
    LAST_SEAT,
    NEXT_SEAT,
    OPPONENTS,
    PARTNER,
    beating,
    highest_of_each_suit,
    lowest_of_each_suit,
    offer_cards,
    playable,
    seats_with,
    top_cards,
    unseen,
)
from games.shelem.bots.table import (
    ACE,
    ACES,
    BID,
    BID_STEP,
    BLACK_JOKER,
    COUNTERS,
    DISCARD,
    FIRST_LEAD,
    FIVES,
    HAND,
    JOKERS,
    KINGS,
    PASS,
    QUEEN,
    TENS,
    best_suit,
    bid_in_question,
    distinct,
    with_jokers_in,
)

# Leading, ducking and beating each have a second role, for trumps.
_LEAD, _DUCK, _BEAT = 0, 2, 4
_THROW, _RUFF, _PUT_AWAY, _RAISE, _PASS = range(6, 11)
_VALUES_A_ROLE = 128
_WHILE_BIDDING = 1400
"""The shared features' values from here on belong to the bidding."""
_HOPELESS = 24
"""No bid is weighed that is so many hundredths of the total above the hand's worth."""
# What becomes of a trick that our side heads, and then of one that the other side does.
_OURS, _UNLESS_RUFFED, _ONE_HIGHER, _MORE_HIGHER, _TO_BE_RUFFED = range(5)
_THEIRS, _LIKELY_THEIRS, _PARTNER_MAY_WIN = range(5, 8)


@inner
def _dealt_cards(table: Record) -> int:
    """A guess at a Hakem's cards includes the widow, so some go, by a lot that the cards fix."""
    cards: int = table.hands[table.to_act] | table.hands[THROWN + table.to_act]
    table.luck[0] = np.uint64(cards)
    while count(cards) > HAND:
        rest = cards
        for _ in range(below(table.luck, count(cards))):
            rest &= rest - 1
        cards ^= rest & -rest
    return cards


@inner
def _margin(table: Record, hand: int) -> int:
    """A rough count of what the hand takes as Hakem, less the bid, in hundredths of the total."""
    suit = best_suit(hand)
    top = (hand & suit) >> lowest(suit) + QUEEN
    worth = 3 * count(hand & suit & ~JOKERS) + 11 * count(hand & JOKERS) + 5 * count(hand & ACES)
    worth += 2 * count(hand & KINGS) + 2 * count(top & 7)
    worth += 44 if table.unplayed & JOKERS else 49
    return int(worth - 100 * bid_in_question(table) // table.total)


@inner
def shortlist(table: Record, choices: Record) -> None:
    hand = table.hands[table.to_act]
    if table.stage == BID:
        offer_cards(choices, 1 << PASS)
        if _margin(table, _dealt_cards(table)) > -_HOPELESS:
            offer(choices, bid_in_question(table))
        return
    if table.stage == DISCARD:
        side = hand & ~table.trumps & ~ACES & ~JOKERS
        cards = lowest_of_each_suit(side & ~COUNTERS) | side & COUNTERS
        cards = cards or lowest_of_each_suit(hand & ~JOKERS)
    else:
        cards = playable(table) & distinct(table)
        if table.stage == FIRST_LEAD:
            cards = with_jokers_in(table.trumps, cards) & table.trumps
        plain = cards & ~COUNTERS
        high = plain & beating(table) if table.place else highest_of_each_suit(plain)
        cards = lowest_of_each_suit(plain) | high | cards & COUNTERS
    offer_cards(choices, cards)


@inner
def _variant(table: Record) -> int:
    return int(cross((table.unplayed & JOKERS != 0, 2), (table.points[ACE] > 10, 2)))


@inner
def _standing(table: Record, seat: int) -> int:
    """How high a seat has bid, if it has, and whether it has passed. There are 24 values."""
    height = max(1, 100 * table.bids[seat] // table.total // 3 - 17) if table.bids[seat] else 0
    return int(cross((height, 12), (table.passed[seat], 2)))


@inner
def _describe_bid(table: Record, choices: Record) -> None:
    seat, hand = table.to_act, _dealt_cards(table)
    after, partner, before = seat + 1 & 3, seat ^ 2, seat + 3 & 3
    suit, margin = best_suit(hand), _margin(table, hand) + _HOPELESS
    trumps, side = hand & suit & ~JOKERS, hand & ~suit & ~JOKERS
    holder = 0 if not table.bid else 1 if table.hakem == partner else 2
    passes = seats_with(table.passed, (before, partner, after), 1)
    height = max(0, 100 * bid_in_question(table) // table.total // 3 - 15)
    length, jokers = max(0, count(trumps) - 3), (hand | hand >> 32) & JOKERS
    jokers = (jokers | jokers >> SUIT_BITS) >> BLACK_JOKER & 3

    for feature in range(SHARED):
        choices.shared[feature] = _WHILE_BIDDING
    choices.shared[0] += cross((holder, 3), (passes, 8))
    own = choices.own[1]
    own[0] = cross((margin // 2, 32), (holder, 3))
    own[1] = cross((height, 16), (passes, 8))
    own[2] = cross((length, 6), (trumps >> lowest(suit) + QUEEN, 8), (jokers > 0, 2))
    second = count(side & best_suit(side))
    own[3] = cross((count(side & ACES), 4), (count(side & KINGS), 4), (second, 6))
    own[4] = cross((jokers, 4), (_variant(table), 4), (table.scores_the_bid, 2), (table.doubles, 2))
    own[5] = cross((_standing(table, partner), 24), (holder, 3))
    own[6] = cross((_standing(table, after), 24), (holder, 3))
    own[7] = cross((_standing(table, before), 24), (holder, 3))
    own[8] = cross((count(side & side >> 1 & KINGS), 3), (count(hand & ACES), 5), (length, 6))
    own[9] = cross((margin // 4, 16), (passes, 8))
    own[10] = cross((margin // 4, 16), (_variant(table), 4), (table.bids[partner] > 0, 2))
    for feature in range(OWN):
        own[feature] += _RAISE * _VALUES_A_ROLE
        choices.own[0, feature] = _PASS * _VALUES_A_ROLE


@inner
def _fate(table: Record, card: int, out: int, lacking: int, no_trumps: int) -> int:
    """Who is likely to take the trick after this card. `lacking` is the seats void in its suit."""
    place = table.place
    heads = place == 0 or beating(table) >> card & 1 == 1
    best = card if heads else table.best
    higher, is_trump = count(out & above(best)), table.trumps >> best & 1
    if not heads and table.best_seat != table.to_act ^ 2:
        if place > 1 or (is_trump and not higher):
            return _THEIRS
        may_win = ~no_trumps & PARTNER if lacking & PARTNER else higher * (table.led >> best & 1)
        return _PARTNER_MAY_WIN if may_win else _LIKELY_THEIRS
    rivals = OPPONENTS if place == 0 else NEXT_SEAT if place < 3 else 0
    trumpers = rivals & ~no_trumps
    if is_trump and place and table.led != table.trumps:
        if not higher or not trumpers:
            return _OURS
        return _MORE_HIGHER if trumpers & lacking else _UNLESS_RUFFED
    if not is_trump and trumpers & lacking:
        return _TO_BE_RUFFED
    if higher and rivals & ~lacking:
        return _ONE_HIGHER if higher == 1 else _MORE_HIGHER
    return _UNLESS_RUFFED if trumpers and not is_trump else _OURS


@inner
def describe(table: Record, choices: Record) -> None:
    if table.stage == BID:
        _describe_bid(table, choices)
        return
    seat, trumps, place = table.to_act, table.trumps, table.place
    hand, out = with_jokers_in(trumps, table.hands[seat]), with_jokers_in(trumps, unseen(table))
    seats = seat + 1 & 3, seat ^ 2, seat + 3 & 3
    # The Hakem and the seat that heads the trick are counted round from the seat to act.
    hakem, heading = table.hakem - seat & 3, table.best_seat - seat & 3 if place else 0
    everybody = NEXT_SEAT | PARTNER | LAST_SEAT
    no_trumps = seats_with(table.void, seats, trumps) if out & trumps else everybody
    my_trumps, held, at_stake = count(hand & trumps), count(hand), table.at_stake // 10
    masters = hand & highest_of_each_suit(hand | out) & ~trumps
    over_best = count(out & above(table.best)) if place else 0
    is_ruffed = place > 0 and not table.led >> table.best & 1
    # How many fives of points the defenders still need to break the contract.
    wanted = max(0, (table.total - table.bid - table.defended) // BID_STEP + 1)
    voids, shortest = 0, HAND
    for start in range(0, 4 * SUIT_BITS, SUIT_BITS):
        length = count(hand & ~trumps & ONE_SUIT << start)
        voids, shortest = voids + (length == 0), min(shortest, length or HAND)

    shared = choices.shared
    shared[0] = cross((place, 4), (heading, 4), (is_ruffed, 2), (over_best, 4), (hakem, 4))
    shared[1] = cross((my_trumps, 8), (count(out & trumps), 10), (hakem, 4))
    shared[2] = cross((no_trumps, 8), (hakem, 4), (table.defended == 0, 2), (_variant(table), 4))
    shared[3] = cross((count(masters), 4), (top_cards(hand & trumps, out & trumps), 32), (hakem, 4))
    shared[4] = cross((wanted, 16), (held // 2, 7), (hakem & 1, 2))
    void_in_led = seats_with(table.void, seats, table.led)
    shared[5] = cross((place, 4), (count(out & table.led), 10), (void_in_led, 8), (hakem, 4))
    shared[6] = cross((voids, 4), (shortest, 5), (at_stake, 4), (table.stage, 4))

    for choice in range(choices.count):
        card = choices.moves[choice]
        suit = suit_mask(card)
        mine, others, is_trump = hand & suit, out & suit, suit == trumps
        wins = beating(table) >> card & 1
        if place == 0:
            role = _PUT_AWAY if table.stage == DISCARD else _LEAD + is_trump
        elif suit == table.led:
            role = (_BEAT if wins else _DUCK) + is_trump
        else:
            role = _RUFF if wins else _THROW
        higher, length, about = others & above(card), count(mine), count(others)
        over, points = count(higher), table.points[card & RANK_MASK] // 5
        run = count(mine & above(card) & (higher & -higher) - 1)
        lacking = seats_with(table.void, seats, suit) if others else everybody
        lacking_led = lacking if place == 0 else void_in_led if out & table.led else everybody
        fate = _fate(table, card, out, lacking_led, no_trumps)
        loose = cross((mine & TENS != 0, 2), (mine & FIVES != 0, 2))
        to_catch = cross((others & ACES != 0, 2), (others & TENS != 0, 2), (others & FIVES != 0, 2))

        own = choices.own[choice]
        if role == _PUT_AWAY:
            losers = count(mine & (1 << highest(others | 1)) - 1)
            own[0] = cross((length, 7), (held - HAND - 1, 6), (points, 3))
            own[1] = cross((losers, 7), (held - HAND - 1, 6), (length - losers, 3))
        else:
            own[0] = cross((fate, 8), (points, 4), (place, 4))
            own[1] = cross((fate, 8), (at_stake, 4), (hakem, 4))
        own[2] = cross((over, 8), (about - over, 8), (is_trump, 2))
        own[3] = cross((length, 8), (about, 12))
        own[4] = cross(
            (top_cards(mine, others), 32), (count(mine & above(card)) > run, 2), (hakem & 1, 2)
        )
        own[5] = cross((lacking, 8), (no_trumps, 8), (over == 0, 2))
        own[6] = cross((my_trumps, 6), (length, 5), (hakem, 4))
        own[7] = cross((held, 14), (over, 3), (points, 3))
        own[8] = cross((to_catch, 8), (loose, 4), (over, 4))
        own[9] = cross((card & RANK_MASK, 16), (hakem, 4), (run > 0, 2))
        own[10] = cross((seats_with(table.opened, seats, suit), 8), (hakem, 4), (over, 4))
        for feature in range(OWN):
            own[feature] += role * _VALUES_A_ROLE
