"""The rules of Hokm on bit masks. A card is sixteen times its suit, plus its strength."""

import numpy as np

from games.bots.kernel.bits import (
    ONE_SUIT,
    RANK_MASK,
    SUIT_BITS,
    Array,
    Record,
    above,
    count,
    highest,
    lowest,
    ranks,
    suit_mask,
)
from games.bots.kernel.compiling import inner
from games.bots.kernel.interface import COMMON_FIELDS, THROWN
from games.bots.kernel.sampling import reshuffle
from games.bots.kernel.tricks import beating, offer_cards, playable, unseen

TRUMP, DISCARD, DRAW, PLAY = range(4)
# In the trump stage, moves 0 to 3 are the suits.
SARAS, NARAS, TAKNARAS, REDEAL = range(4, 8)
PASS, KEEP = range(2)
NORMAL, SWEEP, BAAM = range(3)
BEFORE_PLAY = 99
TWO, SIX, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = 0, 4, *range(6, 13)
PACK = ranks(TWO, ACE)
_PICTURES = ranks(JACK, ACE)
_USUAL_CHANCE = 0.85

TABLE = np.dtype(
    [
        *COMMON_FIELDS,
        ("target", "i8"),
        ("has_baam", "i8"),
        ("has_orders", "i8"),
        ("redeals_left", "i8"),
        ("prizes", "f4", (3, 3)),
        ("trick_worth", "f4"),
        ("stage", "i8"),
        # Moves made in this stage or, in play, in this trick.
        ("place", "i8"),
        ("trumps", "i8"),
        ("unplayed", "i8"),
        ("led", "i8"),
        ("best", "i8"),
        ("best_seat", "i8"),
        ("tricks", "i2", 3),
        ("tricks_played", "i2"),
        ("is_swept", "i2"),
        ("winner", "i2"),
        ("outcome", "i2"),
        # By seat, for the policy: suits shown void, led and thrown, and cards that it passed over.
        ("void", "i8", 4),
        ("opened", "i8", 4),
        ("shed", "i8", 4),
        ("denied", "i8", 4),
        ("last_side_lead", "i8", 4),
    ],
    align=True,
)


@inner
def distinct(table: Record) -> int:
    """The lowest card of each run in the hand whose cards nothing still comes between."""
    hand: int = table.hands[table.to_act]
    gaps: int = PACK & ~hand & ~unseen(table) & ~((1 << table.best) & -(table.led != 0))
    # The carry takes each card up through the gap above it, onto the next card that matters.
    return hand & ~((hand << 1) + gaps)


@inner
def list_moves(table: Record, choices: Record) -> None:
    if table.stage == TRUMP:
        may_redeal = table.redeals_left > 0 and not table.hands[table.first] & _PICTURES
        moves = (1 << (REDEAL if table.has_orders else SARAS)) - 1 | may_redeal << REDEAL
    elif table.stage == DRAW:
        moves = 1 << PASS | 1 << KEEP
    else:
        moves = playable(table)
    offer_cards(choices, moves)


@inner
def canonical_move(table: Record, move: int) -> int:
    return int(highest(distinct(table) & ((2 << move) - 1))) if table.stage == PLAY else move


@inner
def habit_chance(table: Record, card: int) -> float:
    """Of a run, a player leads the top if it is a winner, and otherwise plays the bottom."""
    bottom, higher = canonical_move(table, card), unseen(table) & above(card)
    starts = distinct(table) & above(card)
    run = table.hands[table.to_act] & suit_mask(card) & -(1 << bottom) & (starts & -starts) - 1
    if count(run) == 1:
        return 1.0
    usual = highest(run) if table.place == 0 and not higher else bottom
    return _USUAL_CHANCE if card == usual else float((1 - _USUAL_CHANCE) / (count(run) - 1))


@inner
def reordered(card: int, call: int) -> int:
    rank = card & RANK_MASK
    if call == NARAS:
        return card - rank + ACE - rank
    if call == TAKNARAS and rank != ACE:
        return card - rank + ACE - 1 - rank
    return card


@inner
def all_reordered(cards: int, call: int) -> int:
    result = 0
    while cards:
        result |= 1 << reordered(lowest(cards), call)
        cards &= cards - 1
    return result


@inner
def _name_trump(table: Record, call: int) -> None:
    table.trumps = ONE_SUIT << SUIT_BITS * call if call < SARAS else 0
    if call > SARAS:
        table.unplayed = all_reordered(table.unplayed, call)
        table.hands[table.first] = all_reordered(table.hands[table.first], call)
        for place in range(table.stock_end):
            table.stock[place] = reordered(int(table.stock[place]), call)
    rounds = 1 if table.players == 2 else 4 if table.players == 3 else 3
    for packet in range(1, rounds * table.players):
        seat = (table.first + packet) % table.players
        for _ in range(5 if packet < table.players else 4):
            table.hands[seat] |= 1 << int(table.stock[table.stock_at])
            table.stock_at += 1
    if table.players == 2:
        table.stage = DISCARD
    else:
        table.stage, table.left = PLAY, 51 if table.players == 3 else 52


@inner
def _discard(table: Record, card: int) -> None:
    table.hands[table.to_act] ^= 1 << card
    table.hands[THROWN + table.to_act] |= 1 << card
    table.place += 1
    if table.place == 5:
        table.stage, table.place = DRAW, 0
    table.to_act = table.first if table.place < 3 else 1 - table.first


@inner
def _draw(table: Record, move: int) -> None:
    table.hands[table.to_act] |= 1 << int(table.stock[table.stock_at + 1 - move])
    table.hands[THROWN + table.to_act] |= 1 << int(table.stock[table.stock_at + move])
    table.stock_at += 2
    table.to_act = 1 - table.to_act
    if table.stock_at == table.stock_end:
        table.stage, table.to_act, table.left = PLAY, table.first, 26


@inner
def _winner_of_three(table: Record) -> int:
    one, two, three = table.tricks[0], table.tricks[1], table.tricks[2]
    most, least = max(one, two, three), min(one, two, three)
    second = table.tricks_played - most - least
    if most > second + 17 - table.tricks_played:
        return 0 if one == most else 1 if two == most else 2
    if table.left:
        return -1
    return 0 if one == least else 1 if two == least else 2


@inner
def _close_trick(table: Record) -> None:
    side = table.best_seat & 1 if table.sides == 2 else table.best_seat
    table.to_act, table.place, table.led = table.best_seat, 0, 0
    table.tricks[side] += 1
    table.tricks_played += 1
    winner, outcome = -1, NORMAL
    if table.tricks[side] == table.tricks_played >= table.target:
        table.is_swept = 1
        if not table.has_baam:
            winner, outcome = side, SWEEP
        elif not table.left:
            winner, outcome = side, BAAM
    elif table.is_swept:
        winner, outcome = 1 - side, SWEEP
    elif table.sides == 3:
        winner = _winner_of_three(table)
    elif table.tricks[side] == table.target:
        winner = side
    if winner >= 0:
        table.winner, table.outcome, table.left = winner, outcome, 0


@inner
def _play(table: Record, card: int) -> None:
    seat, bit, suit = table.to_act, 1 << card, suit_mask(card)
    table.hands[seat] ^= bit
    table.unplayed ^= bit
    table.left -= 1
    if table.place == 0:
        table.led, table.best, table.best_seat = suit, card, seat
        table.opened[seat] |= suit
        if suit != table.trumps:
            table.last_side_lead[seat] = suit
    else:
        if suit != table.led:
            table.void[seat] |= table.led
            table.shed[seat] |= suit
        was_partners = table.players == 4 and table.best_seat == seat ^ 2
        if bit & beating(table):
            table.best, table.best_seat = card, seat
        is_last = table.place == table.players - 1
        should_have_won = table.best_seat != seat if is_last else table.place == 2
        if should_have_won and not was_partners:
            table.denied[seat] |= above(table.best) & suit
    table.place += 1
    if table.place == table.players:
        _close_trick(table)
    else:
        table.to_act = seat + 1 if seat + 1 < table.players else 0


@inner
def make(table: Record, move: int, dice: Array) -> None:
    if table.stage == PLAY:
        _play(table, move)
    elif table.stage == DRAW:
        _draw(table, move)
    elif table.stage == DISCARD:
        _discard(table, move)
    elif move == REDEAL:
        # The hand that follows is what a redeal is worth, so play goes straight on with it.
        table.redeals_left -= 1
        reshuffle(table, dice)
    else:
        _name_trump(table, move)


@inner
def horizon(table: Record) -> int:
    return BEFORE_PLAY


@inner
def describe_outlook(table: Record, side: int, choices: Record) -> None:
    """A playout of Hokm always ends the hand, so it needs no outlook."""


@inner
def value(table: Record, side: int) -> float:
    """The side's prize less the others' average. Tricks count a little, to settle ties."""
    others = table.sides - 1
    prize = table.prizes[table.winner, table.outcome]
    lead = table.tricks[side] - (table.tricks_played - table.tricks[side]) / others
    return float((prize if table.winner == side else -prize / others) + table.trick_worth * lead)
