"""Hands to put in front of a bot."""

import random

from games.rules.cards import DECK, without
from games.rules.chance import Chance
from games.rules.errors import MustFollowSuit
from games.rules.game import side_of
from games.rules.registry import GAMES
from tests.rules.table import PASUR, cards, play, position, stacked, terms_for


def random_hand(name, players, options, seed, choose=None):
    """Every position of one hand, and the moves between them."""
    rng, game = random.Random(seed), GAMES[name]
    terms = terms_for(game, players, rng.randrange(players), **options)
    states, moves = [game.deal(terms, game.shuffle(players, Chance(str(seed)), terms.options))], []
    while (state := states[-1]).result is None:
        legal = [move for move in state.legal_moves() if move.verb != "redeal"]
        moves.append(choose(state.view(state.to_act)) if choose else rng.choice(legal))
        states.append(state.apply(state.to_act, moves[-1]))
    return states, moves


def hokm_after(played, *, known, first=0, trump="H", seed=0, **options):
    """Hokm for four after these cards. `known` gives some seats' cards, and the rest are dealt."""
    rng = random.Random(seed)
    hands = [list(cards(known.get(seat, ""))) for seat in range(4)]
    rest = list(without(DECK, *(card for hand in hands for card in hand)))
    for _ in range(10_000):
        rng.shuffle(rest)
        stock = iter(rest)
        full = [" ".join([*hand, *(next(stock) for _ in range(13 - len(hand)))]) for hand in hands]
        try:
            return play(position(trump, full, first, **options), played)
        except MustFollowSuit:
            continue
    raise AssertionError("No deal allows these plays.")


def pasur_opening(pool, hand):
    """Pasur for two at its first move."""
    others = " ".join(without(DECK, *cards(pool), *cards(hand))[:4])
    return PASUR.deal(terms_for(PASUR, 2), stacked(f"{hand} {others} {pool}", PASUR, 2))


def lead_of(side, points):
    return points[side] - (sum(points) - points[side]) / (len(points) - 1)


def minimax(state, side):
    if state.result:
        return lead_of(side, state.result.points)
    best = max if side_of(state.to_act, state.terms.players) == side else min
    return best(minimax(state.apply(state.to_act, move), side) for move in state.legal_moves())
