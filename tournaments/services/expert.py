"""What `expert` makes of a round's shared deals, with one in every seat."""

import logging

from common.threads import release_connection
from games import bots
from games.bots.playing import play_hand
from games.models import Hand
from games.services import shared_deals
from games.services.history import Played
from tournaments.models import Round

logger = logging.getLogger(__name__)


def play_one_deal() -> None:
    """One at a time, so that the bots at the tables are not kept waiting."""
    waiting = Round.objects.filter(awaits_expert=True).select_related("tournament", "deals")
    of_round = waiting.order_by("pk").first() if bots.is_warm() else None
    if of_round is None:
        return
    done = of_round.expert_moves
    # Another process may play the same deal meanwhile.
    unchanged = Round.objects.filter(pk=of_round.pk, expert_moves=done)
    release_connection()
    try:
        hand = dealt(of_round, len(done) + 1)
        moves = play_hand(hand.dealt(), ["expert"] * hand.players)
    except Exception:
        # It would fail again in the same way, and every later round would wait behind it.
        logger.exception("The expert bot could not play the deals of round %s", of_round.pk)
        unchanged.update(awaits_expert=False)
        return
    unchanged.update(
        expert_moves=[*done, moves], awaits_expert=hand.number < of_round.tournament.hands
    )


def dealt(of_round: Round, number: int) -> Hand:
    assert of_round.deals
    return shared_deals.dealt(of_round.deals, of_round.tournament.setup, number)


def played(of_round: Round, number: int) -> Played | None:
    """None until `expert` has played it, which is after the round."""
    if not 0 < number <= len(of_round.expert_moves):
        return None
    return shared_deals.played_by_bots(dealt(of_round, number), of_round.expert_moves[number - 1])
