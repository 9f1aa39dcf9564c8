"""What the policy notices in Hokm. It reads the hand of the seat to act, and no other.

A feature is a few small facts, joined by `cross` from `(value, how many values)` pairs into the
number of one row of weights. The weights were trained on exactly these numbers, so changing a
pair or its place means training again. `out` is the cards that the seat has not seen, and a
master is the highest card of its suit that is still in play.
"""

from games.bots.kernel.bits import (
    ONE_SUIT,
    RANK_MASK,
    SUIT_BITS,
    Record,
    above,
    count,
    highest,
    ranks,
    suit_mask,
)
from games.bots.kernel.compiling import inner
from games.bots.kernel.network import OWN, cross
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
from games.hokm.bots.table import (
    ACE,
    DISCARD,
    DRAW,
    EIGHT,
    KEEP,
    KING,
    NINE,
    PLAY,
    QUEEN,
    REDEAL,
    SARAS,
    SIX,
    TEN,
    TRUMP,
    all_reordered,
    distinct,
    list_moves,
)

# What a move is for. Leading, ducking and beating each have a second role, for trumps.
_LEAD, _DUCK, _BEAT = 0, 2, 4
_THROW, _RUFF, _PUT_AWAY, _TAKE, _CALL = range(6, 11)
_ROLES = 11
_MOST_TRICKS_BESIDE_A_TIE = 5
"""Of three seats, the one on five tricks wins a hand that ends 6-6-5."""
_EMPTY_SEAT = 3
"""With fewer than four players, this seat stands for the missing partner."""
_SUIT_CALL, _ORDER_CALL, _REDEAL_CALL = range(3)
_CALL_KINDS, _VALUES_A_CALL = 3, 128
"""A call's features are its kind. Four of them add the hand's shape, in the values after those."""
_ACES, _KINGS = ranks(ACE, ACE), ranks(KING, KING)
_TENS_TO_QUEENS, _SIXES_TO_EIGHTS = ranks(TEN, QUEEN), ranks(SIX, EIGHT)


@inner
def shortlist(table: Record, choices: Record) -> None:
    if table.stage != PLAY:
        list_moves(table, choices)
        return
    cards = playable(table) & distinct(table)
    high = cards & beating(table) if table.place else highest_of_each_suit(cards)
    may_want_to_lose = table.sides == 3 and table.tricks[table.to_act] <= _MOST_TRICKS_BESIDE_A_TIE
    if may_want_to_lose and table.place:
        high |= highest_of_each_suit(cards & ~high)
    offer_cards(choices, lowest_of_each_suit(cards) | high)


@inner
def _describe_calls(table: Record, choices: Record) -> None:
    for place in range(choices.count):
        call, own = choices.moves[place], choices.own[place]
        hand = all_reordered(table.hands[table.first], call)
        trumps = hand >> SUIT_BITS * call & ONE_SUIT if call < SARAS else 0
        kind = _SUIT_CALL if call < SARAS else _REDEAL_CALL if call == REDEAL else _ORDER_CALL
        aces, kings = count(hand & _ACES), count(hand & _KINGS)
        middling, middle_trumps = count(hand & _TENS_TO_QUEENS), count(trumps & _SIXES_TO_EIGHTS)
        for feature in range(OWN):
            own[feature] = cross((_CALL, _ROLES), (kind, _VALUES_A_CALL))
        if call != REDEAL:
            own[1] += _CALL_KINDS + count(trumps)
            own[2] += _CALL_KINDS + (trumps >> NINE)
            own[3] += _CALL_KINDS + cross((kind, 2), (aces, 4), (kings, 4), (middling, 3))
            own[4] += _CALL_KINDS + cross((count(trumps), 5), (middle_trumps, 3), (aces, 3))


@inner
def _winners_and_losers(
    table: Record, seats: tuple[int, int, int], no_trumps: int
) -> tuple[int, int]:
    """With three players: the tricks that the hand can count on, and its cards that cannot win."""
    hand, out = table.hands[table.to_act], unseen(table)
    winners = losers = 0
    for start in range(0, 4 * SUIT_BITS, SUIT_BITS):
        suit = ONE_SUIT << start
        mine, others = hand & suit, out & suit
        sure = count(mine & above(highest(others))) if others else count(mine)
        if suit == table.trumps:
            sure = max(sure, count(mine) - (count(others) + 1) // 2)
        elif no_trumps & OPPONENTS != OPPONENTS:
            is_ruffed = seats_with(table.void, seats, suit) & ~no_trumps
            sure = 0 if is_ruffed else min(sure, count(others) // 2)
        winners += sure
        losers += count(mine & (others & -others) - 1) if others else 0
    return winners, losers


@inner
def describe(table: Record, choices: Record) -> None:
    seat, players, trumps, place = table.to_act, table.players, table.trumps, table.place
    hand, out = table.hands[seat], unseen(table)
    after = seat + 1 if seat + 1 < players else 0
    before = seat - 1 if seat else players - 1
    seats = after, seat ^ 2 if players == 4 else _EMPTY_SEAT, before
    sides = (seat & 1, after & 1, before & 1) if table.sides == 2 else (seat, after, before)
    ours, nexts, lasts = table.tricks[sides[0]], table.tricks[sides[1]], table.tricks[sides[2]]
    # A shorter hand is described as the end of one that is played to seven tricks.
    head_start = 7 - table.target
    # The Hakem and the seat that heads the trick are counted round from the seat to act.
    hakem = table.first - seat + players * (table.first < seat)
    my_trumps = count(hand & trumps)
    no_trumps = seats_with(table.void, seats, trumps) if out & trumps else OPPONENTS | PARTNER
    masters = count(hand & highest_of_each_suit(hand | out) & ~trumps)
    stage = table.stage
    if stage != PLAY:
        place = 0
    heading = table.best_seat - seat + players * (table.best_seat < seat) if place else 0
    over_best = out & above(table.best) if place else 0
    is_ruffed = place > 0 and not table.led >> table.best & 1

    shared = choices.shared
    shared[0] = cross((ours + head_start, 10), (nexts + head_start, 10), (lasts + head_start, 10))
    trumps_about = cross((my_trumps, 9), (count(out & trumps), 12))
    best_cards = cross((masters, 4), (top_cards(hand & trumps, out & trumps), 32))
    if players == 3:
        # A tie gives the hand to the third seat, so it matters exactly how many tricks will come.
        sure, losers = _winners_and_losers(table, seats, no_trumps)
        shared[1] = cross((ours, 8), (sure, 9), (count(hand), 18))
        next_is_out, last_is_out = no_trumps & NEXT_SEAT != 0, no_trumps & LAST_SEAT != 0
        shared[2] = cross((trumps_about, 9 * 12), (next_is_out, 2), (last_is_out, 2), (hakem, 3))
        shared[3] = cross((best_cards, 4 * 32), (losers, 5))
    else:
        shared[1] = cross((trumps_about, 9 * 12), (trumps == 0, 2))
        shared[2] = cross((no_trumps, 8), (hakem, 4), (ours == 0, 2), (nexts + lasts == 0, 2))
        shared[3] = best_cards
    shared[4] = cross((place, 4), (heading, 4), (is_ruffed, 2), (count(over_best), 7))
    shared[5] = cross(
        (place, 4), (count(out & table.led), 12), (seats_with(table.void, seats, table.led), 8)
    )
    voids = longest = 0
    shortest = 13
    for start in range(0, 4 * SUIT_BITS, SUIT_BITS):
        length = count(hand & ~trumps & ONE_SUIT << start)
        voids += length == 0
        longest, shortest = max(longest, length), min(shortest, length or 13)
    tops = highest_of_each_suit(hand | out)
    seconds = count(hand & highest_of_each_suit((hand | out) & ~tops) & ~trumps)
    shared[6] = cross(
        (voids, 4), (shortest, 5), (seconds, 4), (seats_with(table.opened, seats, trumps), 8)
    )
    if stage == TRUMP:
        _describe_calls(table, choices)
        return

    winners = beating(table)
    progress = table.tricks_played if stage == PLAY else count(hand)
    for choice in range(choices.count):
        move = choices.moves[choice]
        card = int(table.stock[table.stock_at]) if stage == DRAW else move
        bit, suit = 1 << card, suit_mask(card)
        mine, others = hand & suit, out & suit & ~bit
        is_trump = suit == trumps
        if stage != PLAY:
            kind = _PUT_AWAY if stage == DISCARD or move != KEEP else _TAKE
        elif place == 0:
            kind = _LEAD + is_trump
        elif suit == table.led:
            kind = (_BEAT if bit & winners else _DUCK) + is_trump
        else:
            kind = _RUFF if bit & winners else _THROW
        higher = others & above(card)
        over, length, about = count(higher), count(mine), count(others)
        # Our higher cards: those that no unseen card parts from this one, and the rest.
        run = count(mine & above(card) & ((higher & -higher) - 1))
        mine_over = count(mine & above(card)) - run
        role, is_master = (kind, _ROLES), (over == 0, 2)
        top_out = others & 1 << highest(others | 1)

        own = choices.own[choice]
        own[0] = cross(role, (place, 4), (heading, 4), (over, 8))
        own[1] = cross(role, (over, 8), (about - over, 8), (is_trump, 2))
        own[2] = cross(role, (length, 8), (about, 12))
        own[3] = cross(role, (top_cards(mine, others), 32), (mine_over > 0, 2), (is_trump, 2))
        own[4] = cross(role, (seats_with(table.void, seats, suit), 8), (no_trumps, 8), is_master)
        own[5] = cross(
            role,
            (seats_with(table.opened, seats, suit), 8),
            (seats_with(table.shed, seats, suit), 8),
            is_master,
        )
        own[6] = cross(role, (mine_over, 4), (run, 4), (count(over_best & ~higher), 6))
        own[8] = cross(role, (my_trumps, 6), (length, 5), (hakem, 4))
        own[9] = cross(role, (progress, 16), (over, 3), (is_trump, 2))
        # The seats that would have played the suit's top unseen card by now, if they held it.
        denied, rank = seats_with(table.denied, seats, top_out), (card & RANK_MASK, 13)
        if players == 3:
            under_mine = count(others & (mine & -mine) - 1)
            own[7] = cross(role, (under_mine, 4), (about - over, 5), (length, 3), (denied > 0, 2))
            own[10] = cross(role, rank, (length == longest, 2), (count(mine & bit - 1), 4))
        else:
            own[7] = cross(role, (denied, 8), (over, 4), (place, 4))
            own[10] = cross(
                role,
                rank,
                (length == longest, 2),
                (suit == table.last_side_lead[seats[1]], 2),
                (table.opened[seat] & suit != 0, 2),
            )
