"""Where the cards of a hand of Pasur lie at each step of its replay."""

from common.text import digits
from games.pasur.rules.captures import sort_cards
from games.pasur.rules.counting import count_clubs
from games.pasur.rules.state import PasurState
from games.presenters.face import Scene
from games.rules.cards import Cards, without


def scene(state: PasurState) -> Scene:
    if not state.turns:
        return cleared(state)
    # What is left after the last card lies in the pool for one more step.
    turn, pool = state.turns[-1], state.pool or state.swept
    if not turn.taken:
        return _scene(state, {"pool": pool}, lit=(turn.card,))
    zones = {"pool": pool, "played": (turn.card,), "taken": turn.taken}
    return _scene(state, zones, ("capture", "sur") if turn.sur else ("capture",), (turn.card,))


def cleared(state: PasurState) -> Scene:
    return _scene(state, {"pool": state.pool})


def _scene(
    state: PasurState, in_sight: dict[str, Cards], flags: tuple[str, ...] = (), lit: Cards = ()
) -> Scene:
    zones = dict(in_sight)
    lying = [card for cards in in_sight.values() for card in cards]
    for seat, hand in enumerate(state.hands):
        theirs = [turn for turn in state.turns if turn.seat == seat and turn.taken]
        won = [card for turn in theirs for card in (turn.card, *turn.taken)]
        if seat == state.last_taker:
            won += state.swept
        zones[f"hand-{seat}"] = sort_cards(hand)
        zones[f"won-{seat}"] = without(won, *lying)
    piles = tuple(without(pile, *zones["pool"]) for pile in state.piles)
    texts = {"stock": digits(len(state.stock))}
    for side, clubs in enumerate(count_clubs(piles)):
        texts |= {f"clubs-{side}": digits(clubs), f"surs-{side}": digits(state.surs[side])}
    return Scene(zones, texts, flags, lit)
