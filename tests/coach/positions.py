"""Positions to hold the coach's reasons against."""

import tests.coach.pasur_claims
import tests.coach.trick_claims  # noqa: F401
from games.rules.chance import Chance
from games.rules.match import opening_terms
from games.rules.registry import GAMES
from tests.coach.claims import CLAIMS, Scene


def dealt(name, players, key, **options):
    game, chance = GAMES[name], Chance(key)
    rules = game.options_type.parse(options, players)
    return game.deal(
        opening_terms(players, rules, chance.below(players)), game.shuffle(players, chance, rules)
    )


def turns(state, choose):
    """Each position of a hand, with the cards that its player has seen, from the true deal."""
    seen = [set() for _hand in state.hands]
    while (seat := state.to_act) is not None:
        in_sight = {*getattr(state, "pool", ()), getattr(state, "buried", None)} - {None}
        for own, hand in zip(seen, state.hands, strict=True):
            own.update(hand, in_sight)
        if state.stage == "draw":
            seen[seat].add(state.stock[0])
        move = choose(state)
        yield state, frozenset(seen[seat]), move
        if state.stage == "draw":
            seen[seat].add(state.stock[1])
        for own in seen if move.verb == "play" else ():
            own.add(move.card)
        state = state.apply(seat, move)


def is_true(reason, game, state, move, seen):
    return bool(CLAIMS[reason.kind](Scene(game, state, move, seen), **reason.facts))
