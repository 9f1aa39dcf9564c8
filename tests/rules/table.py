"""Positions written as text, and matches played at random."""

import random
from dataclasses import replace

from games.rules.cards import without
from games.rules.chance import Chance
from games.rules.errors import RuleError
from games.rules.game import side_count
from games.rules.match import match_winner, next_terms, opening_terms
from games.rules.proof import Proof, commit
from games.rules.records import HandRecord, Record
from games.rules.registry import GAMES

HOKM, PASUR = GAMES["hokm"], GAMES["pasur"]


def cards(text):
    return tuple(text.split())


def terms_for(game, players, first=0, score=None, **options):
    terms = opening_terms(players, game.options_type.parse(options, players), first)
    return replace(terms, score=score) if score else terms


def stacked(top, game=HOKM, players=4):
    """A whole deck that starts with these cards."""
    return (*cards(top), *without(game.pack(players), *cards(top)))


def hokm(top="", players=4, first=0, **options):
    return HOKM.deal(terms_for(HOKM, players, first, **options), stacked(top, HOKM, players))


def position(trump, hands, first=0, **options):
    """A hand of Hokm at its first lead, where the seats hold just these cards."""
    dealt = hokm(players=len(hands), first=first, **options)
    return replace(dealt, trump=trump, rest_dealt=True, stock=(), hands=tuple(map(cards, hands)))


def pasur(pool, hands, *, last_deal=False, score=None, surs=None, **options):
    """A hand of Pasur with seat 0 to play. Unless this is the last deal, the stock holds more."""
    players = len(hands)
    dealt = PASUR.deal(
        terms_for(PASUR, players, score=score, **options), PASUR.shuffle(players, Chance("any"))
    )
    rest = without(PASUR.pack(players), *cards(" ".join((pool, *hands))))
    return replace(
        dealt,
        pool=cards(pool),
        hands=tuple(map(cards, hands)),
        stock=() if last_deal else rest[: 4 * players],
        surs=surs or (0,) * side_count(players),
    )


def move(state, *texts):
    """Make each move for whichever seat is to act."""
    for text in texts:
        state = state.apply(state.to_act, state.parse_move(text))
    return state


def play(state, text):
    return move(state, *(f"play {card}" for card in cards(text)))


def take_tricks(winners, players=4, first=0, **options):
    """Play tricks of Hokm that go to these seats in turn: '002' is two to seat 0, one to seat 2."""
    state = position("H", [""] * players, first, **options)
    for winner in map(int, winners):
        hands = tuple(("AS" if seat == winner else f"{seat + 2}S",) for seat in range(players))
        state = replace(state, hands=hands)
        for _ in range(players):
            state = state.apply(state.to_act, state.legal_moves()[0])
    return state


def legal(state):
    return [str(move) for move in state.legal_moves()]


def refusal(state, seat, text):
    """The code with which a move is refused, or None if it is allowed."""
    try:
        state.apply(seat, state.parse_move(text))
    except RuleError as error:
        return error.code
    return None


def random_proof(players, rng):
    secret = rng.randbytes(32).hex()
    seeds = tuple(rng.choice(["", rng.randbytes(16).hex()]) for _ in range(players))
    return Proof(commit(secret), secret, seeds)


def random_match(name, players, options, seed):
    """A whole match of random legal moves: its record, and each hand's every position."""
    rng, game = random.Random(seed), GAMES[name]
    proof = random_proof(players, rng)
    terms = terms_for(game, players, proof.first_draw(game).first, **options)
    hands, histories = [], []
    while match_winner(terms.score, terms.options) is None:
        assert len(hands) < 100, "The match does not end."
        deck = proof.deck(game, terms.options)
        states, moves = [state := game.deal(terms, deck)], []
        while state.result is None:
            assert len(moves) < 100, "The hand does not end."
            chosen = rng.choice(state.legal_moves())
            # These are rarely possible, and would be rarer still if left to chance.
            for rare in {"redeal", "claim"}.intersection(legal(state)):
                chosen = state.parse_move(rare)
            moves.append((state.to_act, str(chosen)))
            states.append(state := state.apply(state.to_act, chosen))
        hands.append(HandRecord(terms.first, deck, tuple(moves), proof))
        histories.append(states)
        terms, proof = next_terms(terms, state.result), random_proof(players, rng)
    return Record(game, players, terms.options, tuple(hands)), histories
