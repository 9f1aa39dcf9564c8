"""Deals that several tables play, and the same deals as bots played them away from any table."""

from collections.abc import Sequence

from games.models import Hand, SharedDeals
from games.models.tables import new_secret
from games.rules.match import opening_terms
from games.rules.records import HandRecord
from games.rules.replay import play_out
from games.services.history import Played
from games.services.moves import stored_result
from games.services.tables import Setup


def share(count: int) -> SharedDeals:
    """Commit to deals for several tables. They stay sealed until `unseal`."""
    return SharedDeals.objects.create(secrets=[new_secret() for _deal in range(count)])


def unseal(deals_id: int) -> None:
    SharedDeals.objects.filter(pk=deals_id).update(is_sealed=False)


def dealt(deals: SharedDeals, setup: Setup, number: int) -> Hand:
    """One of them as every table gets it. The hand is not saved."""
    options = setup.options.for_event(duplicate=True)
    proof = deals.proof(number, setup.players)
    opener = deals.proof(1, setup.players).first_draw(setup.game).first
    terms = opening_terms(setup.players, options, (opener + number - 1) % setup.players)
    hand = Hand.unsaved(setup.game.name, terms, proof.deck(setup.game, options), number)
    hand.commitment, hand.secret, hand.seeds = proof.commitment, proof.secret, list(proof.seeds)
    return hand


def played_by_bots(hand: Hand, stored_moves: Sequence[tuple[int, str]]) -> Played:
    moves = tuple((seat, text) for seat, text in stored_moves)
    state = play_out(hand.dealt(), moves)
    hand.declarer, hand.trump = state.declarer, state.call or ""
    for name, value in stored_result(state).items():
        setattr(hand, name, value)
    every_move = tuple(range(1, len(moves) + 1))
    return Played(hand, HandRecord(hand.first, tuple(hand.deck), moves, hand.proof, every_move))
