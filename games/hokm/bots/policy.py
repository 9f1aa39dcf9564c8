"""What the policy notices in Hokm. It reads the hand of the seat to act, and no other."""

from games.bots.kernel.bits import (
    EACH_SUIT,
    ONE_SUIT,
    Array,
    Record,
    above,
    count,
    highest,
    suit_mask,
)
from games.bots.kernel.compiling import inner
from games.bots.kernel.network import OWN, cross
from games.hokm.bots.table import (
    DISCARD,
    DRAW,
    KEEP,
    PLAY,
    REDEAL,
    SARAS,
    TRUMP,
    all_reordered,
    beating,
    distinct,
    list_moves,
    offer_cards,
    playable,
    unseen,
)

# What a move is for. Leading, ducking and beating each have a second role, for trumps.
_LEAD, _DUCK, _BEAT = 0, 2, 4
_THROW, _RUFF, _PUT_AWAY, _TAKE, _CALL = range(6, 11)
_ROLES = 11
_MOST_TRICKS_BESIDE_A_TIE = 5
"""Of three seats, the one on five tricks wins a hand that ends 6-6-5."""
_OPPONENTS = 0b101
"""Their bits in what `_who` gives."""
_GUARDS = 0x8000 * EACH_SUIT - 2**64


@inner
def _lowest_of_each_suit(cards: int) -> int:
    return cards & ~((cards | _GUARDS) - EACH_SUIT)


@inner
def _highest_of_each_suit(cards: int) -> int:
    lower = (cards >> 1) & (0x0FFF * EACH_SUIT)
    lower |= (lower >> 1) & (0x0FFF * EACH_SUIT)
    lower |= (lower >> 2) & (0x0FFF * EACH_SUIT)
    lower |= (lower >> 4) & (0x0FFF * EACH_SUIT)
    lower |= (lower >> 8) & (0x00FF * EACH_SUIT)
    return cards & ~lower


@inner
def shortlist(table: Record, choices: Record) -> None:
    if table.stage != PLAY:
        list_moves(table, choices)
        return
    cards = playable(table) & distinct(table)
    high = cards & beating(table) if table.place else _highest_of_each_suit(cards)
    may_want_to_lose = table.sides == 3 and table.tricks[table.to_act] <= _MOST_TRICKS_BESIDE_A_TIE
    if may_want_to_lose and table.place:
        high |= _highest_of_each_suit(cards & ~high)
    offer_cards(choices, _lowest_of_each_suit(cards) | high)


@inner
def _top_cards(mine: int, others: int) -> int:
    """A bit for each of a suit's five best cards still about: whether it is in this hand."""
    pattern = 0
    for _ in range(5):
        pattern = 2 * pattern + (mine > others)
        lower = (1 << highest(mine | others | 1)) - 1
        mine, others = mine & lower, others & lower
    return pattern


@inner
def _who(by_seat: Array, seats: tuple[int, int, int], cards: int) -> int:
    """A bit for each other seat: whether its mask touches these cards."""
    after, across, before = seats
    return int(
        (by_seat[after] & cards != 0)
        + 2 * (by_seat[across] & cards != 0)
        + 4 * (by_seat[before] & cards != 0)
    )


@inner
def _describe_calls(table: Record, choices: Record) -> None:
    for place in range(choices.count):
        call, own = choices.moves[place], choices.own[place]
        hand = all_reordered(table.hands[table.first], call)
        trumps = hand >> 16 * call & ONE_SUIT if call < SARAS else 0
        kind = 0 if call < SARAS else 2 if call == REDEAL else 1
        aces, kings = count(hand & EACH_SUIT << 12), count(hand & EACH_SUIT << 11)
        middling = count(hand & 0x0700 * EACH_SUIT)
        for feature in range(OWN):
            own[feature] = cross((_CALL, _ROLES), (kind, 128))
        if call != REDEAL:
            own[1] += 3 + count(trumps)
            own[2] += 3 + (trumps >> 7)
            own[3] += 3 + cross((kind, 2), (aces, 4), (kings, 4), (middling, 3))
            own[4] += 3 + cross((count(trumps), 5), (count(trumps & 0x70), 3), (aces, 3))


@inner
def _winners_and_losers(
    table: Record, seats: tuple[int, int, int], no_trumps: int
) -> tuple[int, int]:
    """With three players: the tricks that the hand can count on, and its cards that cannot win."""
    hand, out = table.hands[table.to_act], unseen(table)
    winners = losers = 0
    for start in range(0, 64, 16):
        suit = ONE_SUIT << start
        mine, others = hand & suit, out & suit
        sure = count(mine & above(highest(others))) if others else count(mine)
        if suit == table.trumps:
            sure = max(sure, count(mine) - (count(others) + 1) // 2)
        elif no_trumps & _OPPONENTS != _OPPONENTS:
            is_ruffed = _who(table.void, seats, suit) & ~no_trumps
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
    # With fewer than four players, seat 3 is empty and stands for the missing partner.
    seats = after, seat ^ 2 if players == 4 else 3, before
    sides = (seat & 1, after & 1, before & 1) if table.sides == 2 else (seat, after, before)
    ours, nexts, lasts = table.tricks[sides[0]], table.tricks[sides[1]], table.tricks[sides[2]]
    head_start = 7 - table.target
    hakem = table.first - seat + players * (table.first < seat)
    my_trumps = count(hand & trumps)
    no_trumps = _who(table.void, seats, trumps) if out & trumps else 7
    masters = count(hand & _highest_of_each_suit(hand | out) & ~trumps)
    stage = table.stage
    if stage != PLAY:
        place = 0
    heading = table.best_seat - seat + players * (table.best_seat < seat) if place else 0
    over_best = out & above(table.best) if place else 0
    is_ruffed = place > 0 and not table.led >> table.best & 1

    shared = choices.shared
    shared[0] = cross((ours + head_start, 10), (nexts + head_start, 10), (lasts + head_start, 10))
    trumps_about = cross((my_trumps, 9), (count(out & trumps), 12))
    top_cards = cross((masters, 4), (_top_cards(hand & trumps, out & trumps), 32))
    if players == 3:
        # A tie gives the hand to the third seat, so it matters exactly how many tricks will come.
        sure, losers = _winners_and_losers(table, seats, no_trumps)
        shared[1] = cross((ours, 8), (sure, 9), (count(hand), 18))
        shared[2] = cross((trumps_about, 108), (no_trumps & 1, 2), (no_trumps >> 2, 2), (hakem, 3))
        shared[3] = cross((top_cards, 128), (losers, 5))
    else:
        shared[1] = cross((trumps_about, 108), (trumps == 0, 2))
        shared[2] = cross((no_trumps, 8), (hakem, 4), (ours == 0, 2), (nexts + lasts == 0, 2))
        shared[3] = top_cards
    shared[4] = cross((place, 4), (heading, 4), (is_ruffed, 2), (count(over_best), 7))
    shared[5] = cross(
        (place, 4), (count(out & table.led), 12), (_who(table.void, seats, table.led), 8)
    )
    voids = longest = 0
    shortest = 13
    for start in range(0, 64, 16):
        length = count(hand & ~trumps & ONE_SUIT << start)
        voids += length == 0
        longest, shortest = max(longest, length), min(shortest, length or 13)
    tops = _highest_of_each_suit(hand | out)
    seconds = count(hand & _highest_of_each_suit((hand | out) & ~tops) & ~trumps)
    shared[6] = cross(
        (voids, 4), (shortest, 5), (seconds, 4), (_who(table.opened, seats, trumps), 8)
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
        run = count(mine & above(card) & ((higher & -higher) - 1))
        mine_over = count(mine & above(card)) - run
        role, is_master = (kind, _ROLES), (over == 0, 2)
        top_out = others & 1 << highest(others | 1)

        own = choices.own[choice]
        own[0] = cross(role, (place, 4), (heading, 4), (over, 8))
        own[1] = cross(role, (over, 8), (about - over, 8), (is_trump, 2))
        own[2] = cross(role, (length, 8), (about, 12))
        own[3] = cross(role, (_top_cards(mine, others), 32), (mine_over > 0, 2), (is_trump, 2))
        own[4] = cross(role, (_who(table.void, seats, suit), 8), (no_trumps, 8), is_master)
        own[5] = cross(
            role,
            (_who(table.opened, seats, suit), 8),
            (_who(table.shed, seats, suit), 8),
            is_master,
        )
        own[6] = cross(role, (mine_over, 4), (run, 4), (count(over_best & ~higher), 6))
        own[8] = cross(role, (my_trumps, 6), (length, 5), (hakem, 4))
        own[9] = cross(role, (progress, 16), (over, 3), (is_trump, 2))
        denied, rank = _who(table.denied, seats, top_out), (card & 15, 13)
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
