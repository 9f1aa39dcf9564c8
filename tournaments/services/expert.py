"""What `expert` makes of a round's shared deals, with one in every seat."""

from games import bots
from games.models import Hand
from games.rules.match import opening_terms
from games.rules.records import HandRecord
from games.rules.replay import play_out
from games.services.history import Played
from games.services.moves import stored_result
from tournaments.models import Round


def play_one_deal() -> None:
    """One at a time, so that the bots at the tables are not kept waiting."""
    waiting = Round.objects.filter(awaits_expert=True).select_related("tournament", "deals")
    of_round = waiting.order_by("pk").first() if bots.is_warm() else None
    if of_round is None:
        return
    done = of_round.expert_moves
    state = dealt(of_round, len(done) + 1).dealt()
    moves: list[tuple[int, str]] = []
    while (seat := state.to_act) is not None:
        move = bots.choose("expert", state.view(seat), seed=len(moves))
        state = state.apply(seat, move)
        moves.append((seat, str(move)))
    # Another process may have played the same deal meanwhile.
    unchanged = Round.objects.filter(pk=of_round.pk, expert_moves=done)
    unchanged.update(
        expert_moves=[*done, moves], awaits_expert=len(done) + 1 < of_round.tournament.hands
    )


def dealt(of_round: Round, number: int) -> Hand:
    """A shared deal as every table got it. The hand is not saved."""
    assert of_round.deals
    setup = of_round.tournament.setup
    options = setup.options.for_event(duplicate=True)
    proof = of_round.deals.proof(number, setup.players)
    opener = of_round.deals.proof(1, setup.players).first_draw(setup.game).first
    terms = opening_terms(setup.players, options, (opener + number - 1) % setup.players)
    return Hand(
        number=number,
        game=setup.game.name,
        players=setup.players,
        options=options.as_json(),
        first=terms.first,
        score_before=list(terms.score),
        deck=list(proof.deck(setup.game, options)),
        commitment=proof.commitment,
        secret=proof.secret,
        seeds=list(proof.seeds),
    )


def played(of_round: Round, number: int) -> Played | None:
    """None until `expert` has played it, which is after the round."""
    if not 0 < number <= len(of_round.expert_moves):
        return None
    hand = dealt(of_round, number)
    moves = tuple((seat, text) for seat, text in of_round.expert_moves[number - 1])
    state = play_out(hand.dealt(), moves)
    hand.declarer, hand.trump = state.declarer, state.call or ""
    for name, value in stored_result(state).items():
        setattr(hand, name, value)
    every_move = tuple(range(1, len(moves) + 1))
    return Played(hand, HandRecord(hand.first, tuple(hand.deck), moves, hand.proof, every_move))
