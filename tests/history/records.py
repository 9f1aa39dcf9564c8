"""Records made from the rules alone, as files that somebody might open."""

import itertools
import json
import random

from games.rules.cards import DECK
from games.rules.chance import Chance
from games.rules.match import opening_terms
from games.rules.proof import Proof, commit
from games.rules.records import HandRecord, Record
from games.rules.registry import GAMES


def one_hand(name="hokm", players=4, options=None, *, seed=0, deck=None):
    """A proved hand, played at random, and its last state. A given deck has no proof."""
    game, rng = GAMES[name], random.Random(seed)
    secret = f"{seed:064x}"
    proof = Proof(commit(secret), secret, (f"{seed:032x}", *[""] * (players - 1)))
    terms = opening_terms(
        players, game.options_type.parse(options or {}, players), proof.first_draw(game).first
    )
    state, moves = game.deal(terms, dealt := deck or proof.deck(game, terms.options)), []
    while not state.result:
        moves.append((state.to_act, str(move := rng.choice(state.legal_moves()))))
        state = state.apply(state.to_act, move)
    hand = HandRecord(terms.first, dealt, tuple(moves), None if deck else proof)
    return Record(game, players, terms.options, (hand,)).as_json(), state


def first_hand_where(wanted, *args):
    return next(
        hand for seed in itertools.count() if wanted((hand := one_hand(*args, seed=seed))[1])
    )


def endless_pasur(hands):
    """Level hands, so that nobody ever leads and the match goes on."""
    record, _ = first_hand_where(lambda state: state.result.winner is None, "pasur", 2)
    (hand,) = record["hands"]
    turned = {
        "first": 1 - hand["first"],
        "deck": hand["deck"],
        "moves": [[1 - seat, text] for seat, text in hand["moves"]],
    }
    return record | {"hands": ([hand, turned] * hands)[:hands]}


def pasur_with_a_long_pool(players):
    """No two cards above a five make eleven, so the pool grows to twenty."""
    high = [card for card in DECK if card[0] in "6789T"]
    rest = Chance("rest").shuffled(tuple(card for card in DECK if card not in high))
    return one_hand("pasur", players, deck=(*high, *rest))[0]


def as_file(record):
    return json.dumps(record).encode()
