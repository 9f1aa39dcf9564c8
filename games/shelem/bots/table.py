"""The rules of Shelem on bit masks. A card is sixteen times its suit, plus its rank.

The jokers are the two ranks above the ace. They lie in any suit until the first lead moves them
into trumps, so leading a joker in a suit names that suit. A bid is its number, and a pass is 0.
"""

import numpy as np

from games.bots.kernel.bits import (
    ONE_SUIT,
    RANK_MASK,
    SUIT_BITS,
    Array,
    Record,
    count,
    highest,
    lowest,
    ranks,
    suit_mask,
)
from games.bots.kernel.compiling import inner
from games.bots.kernel.interface import COMMON_FIELDS, THROWN
from games.bots.kernel.network import offer
from games.bots.kernel.tricks import beating, offer_cards, playable, unseen

BID, DISCARD, FIRST_LEAD, PLAY = range(4)
PASS = 0
FACE_DOWN = 63
"""In a history, the discard of whichever card is next in `face_down`."""
BEFORE_PLAY = 99
HAND, BID_STEP, TRICK = 12, 5, 5
TWO, FIVE, TEN, QUEEN, KING, ACE, BLACK_JOKER, RED_JOKER = 0, 3, 8, *range(10, 15)
FIVES, TENS, KINGS, ACES = (ranks(rank, rank) for rank in (FIVE, TEN, KING, ACE))
JOKERS = ranks(BLACK_JOKER, RED_JOKER)
COUNTERS = FIVES | TENS | ACES | JOKERS
"""The cards that are worth points."""
_BELOW_ACES = ranks(TWO, KING)
_MOST_TURNS = 40
_UNUSUAL_CHANCE = 0.2

TABLE = np.dtype(
    [
        *COMMON_FIELDS,
        ("points", "u1", SUIT_BITS),
        ("total", "i2"),
        ("minimum_bid", "i2"),
        ("scores_the_bid", "i2"),
        ("doubles", "i2"),
        ("target", "i8"),
        ("score", "i8", 2),
        ("match_worth", "f8"),
        ("stage", "i8"),
        # Turns taken in the bidding or, in play, in this trick.
        ("place", "i8"),
        # The bids of a history by turn, so that a jump is read at the height that it went to.
        ("called", "u1", _MOST_TURNS),
        ("bid", "i8"),
        # The seat whose bid stands.
        ("hakem", "i8"),
        # By seat: its last bid, and whether it has passed.
        ("bids", "i2", 4),
        ("passed", "i2", 4),
        ("face_down", "i8"),
        ("luck", "u8", 1),
        # Before the first lead, the suit that the Hakem is likely to name.
        ("trumps", "i8"),
        ("unplayed", "i8"),
        ("led", "i8"),
        ("best", "i8"),
        ("best_seat", "i8"),
        ("at_stake", "i8"),
        # What the defenders have taken. The Hakem's side has the rest in the end.
        ("defended", "i8"),
        # By seat, for the policy: suits shown void, and suits led.
        ("void", "i8", 4),
        ("opened", "i8", 4),
    ],
    align=True,
)


@inner
def with_jokers_in(suit: int, cards: int) -> int:
    jokers = cards & JOKERS
    jokers |= jokers >> 32 | jokers << 32
    jokers |= jokers >> SUIT_BITS | jokers << SUIT_BITS
    return cards & ~JOKERS | jokers & suit


@inner
def best_suit(cards: int) -> int:
    """The mask of the longest suit, and of equals the strongest."""
    best = 0
    for start in range(0, 4 * SUIT_BITS, SUIT_BITS):
        held = (cards & ~JOKERS) >> start & ONE_SUIT
        best = max(best, count(held) << 24 | held << 8 | start)
    return suit_mask(best & 0xFF)


@inner
def distinct(table: Record) -> int:
    """The hand's counters, and of the rest the lowest of each run that nothing comes between."""
    hand: int = table.hands[table.to_act]
    plain = hand & ~COUNTERS
    gaps: int = _BELOW_ACES & ~plain & ~unseen(table) & ~((1 << table.best) & -(table.led != 0))
    # The carry takes each card up through the gap above it, onto the next card that matters.
    return plain & ~((plain << 1) + gaps) | hand & COUNTERS


@inner
def lowest_bid(table: Record) -> int:
    return int(max(table.bid + BID_STEP, table.minimum_bid))


@inner
def bid_in_question(table: Record) -> int:
    """The one bid that the policy weighs against a pass."""
    return int(max(lowest_bid(table), table.called[table.place]))


@inner
def list_moves(table: Record, choices: Record) -> None:
    if table.stage == BID:
        offer_cards(choices, 1 << PASS)
        for bid in range(lowest_bid(table), table.total + 1, BID_STEP):
            offer(choices, bid)
    else:
        cards = playable(table)
        offer_cards(choices, with_jokers_in(-1, cards) if table.stage == FIRST_LEAD else cards)


@inner
def canonical_move(table: Record, move: int) -> int:
    if table.stage == BID:
        return PASS if move == PASS else bid_in_question(table)
    if move == FACE_DOWN:
        return int(lowest(table.face_down))
    if table.stage == DISCARD or COUNTERS >> move & 1:
        return move
    return int(highest(distinct(table) & ~COUNTERS & ((2 << move) - 1)))


@inner
def habit_chance(table: Record, move: int) -> float:
    """A player leads any card of a run, and follows with its lowest."""
    is_following = table.stage == PLAY and table.place > 0
    return _UNUSUAL_CHANCE if is_following and canonical_move(table, move) != move else 1.0


@inner
def _take_widow(table: Record) -> None:
    """A table that is made after the bidding has no widow, and its discards are set out already."""
    hakem = table.hakem
    table.face_down, table.hands[THROWN + hakem] = table.hands[THROWN + hakem], 0
    table.hands[hakem] |= table.face_down
    for place in range(table.stock_end):
        table.hands[hakem] |= 1 << int(table.stock[place])
    table.stage, table.to_act, table.place, table.stock_end = DISCARD, hakem, 0, 0
    table.trumps = best_suit(table.hands[hakem])


@inner
def _bid(table: Record, bid: int) -> None:
    seat = table.to_act
    table.place += 1
    if bid == PASS:
        table.passed[seat] = 1
    else:
        table.bid, table.bids[seat], table.hakem = bid, bid, seat
    passes = table.passed[0] + table.passed[1] + table.passed[2] + table.passed[3]
    if passes == 4:
        table.left = 0
    elif bid == table.total or (passes == 3 and table.bid):
        _take_widow(table)
    else:
        seat = seat + 1 & 3
        while table.passed[seat]:
            seat = seat + 1 & 3
        table.to_act = seat


@inner
def _discard(table: Record, move: int) -> None:
    bit = 1 << canonical_move(table, move)
    table.face_down &= ~bit
    table.hands[table.hakem] ^= bit
    table.hands[THROWN + table.hakem] |= bit
    table.trumps = best_suit(table.hands[table.hakem])
    if count(table.hands[table.hakem]) == HAND:
        table.stage = FIRST_LEAD


@inner
def _name_trump(table: Record, suit: int) -> None:
    table.stage, table.trumps, table.left = PLAY, suit, 4 * HAND
    table.unplayed = with_jokers_in(suit, table.unplayed)
    for home in range(len(table.hands)):
        table.hands[home] = with_jokers_in(suit, table.hands[home])


@inner
def _play(table: Record, card: int) -> None:
    seat, suit = table.to_act, suit_mask(card)
    if table.stage == FIRST_LEAD:
        _name_trump(table, suit)
    if table.place == 0:
        table.led, table.at_stake = suit, TRICK
        table.opened[seat] |= suit
    elif suit != table.led:
        table.void[seat] |= table.led
    if table.place == 0 or beating(table) >> card & 1:
        table.best, table.best_seat = card, seat
    table.hands[seat] ^= 1 << card
    table.unplayed ^= 1 << card
    table.at_stake += table.points[card & RANK_MASK]
    table.left, table.place, table.to_act = table.left - 1, table.place + 1, seat + 1 & 3
    if table.place == 4:
        table.defended += table.at_stake * ((table.best_seat ^ table.hakem) & 1)
        table.to_act, table.place, table.led, table.at_stake = table.best_seat, 0, 0, 0


@inner
def make(table: Record, move: int, dice: Array) -> None:
    if table.stage >= FIRST_LEAD:
        _play(table, move)
    elif table.stage == DISCARD:
        _discard(table, move)
    else:
        _bid(table, move)


@inner
def horizon(table: Record) -> int:
    return BEFORE_PLAY


@inner
def describe_outlook(table: Record, side: int, choices: Record) -> None:
    """A playout of Shelem always ends the hand, so it needs no outlook."""


@inner
def value(table: Record, side: int) -> float:
    """The side's lead in this hand's points, with a prize if they decide the match."""
    if not table.bid:
        return 0.0
    declarers, taken = table.hakem & 1, table.total - table.defended
    if not table.defended:
        scored = 2 * table.total
    elif taken >= table.bid:
        scored = table.bid if table.scores_the_bid else taken
    else:
        scored = -table.bid * (2 if table.doubles and taken < table.defended else 1)
    ours, theirs = table.score[declarers] + scored, table.score[1 - declarers] + table.defended
    lead = float(scored - table.defended)
    if ours != theirs and max(abs(ours), abs(theirs)) >= table.target:
        lead += table.match_worth if ours > theirs else -table.match_worth
    return lead if side == declarers else -lead
