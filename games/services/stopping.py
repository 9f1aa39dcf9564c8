"""How a venue stops play at its tables: for a while, or when a round's time is up."""

from django.utils import timezone

from games.models import Hand, Table
from games.rules.game import HandState
from games.rules.match import score_after, winner_at_the_last_hand
from games.services import results
from games.services.editing import editing


def set_hold(code: str, is_on_hold: bool) -> None:
    with editing(code, new_version=False) as snapshot:
        snapshot.table.is_on_hold = is_on_hold


def call_time(code: str) -> None:
    """The hand in play becomes the last. Between two hands, the match ends at once."""
    with editing(code) as snapshot:
        table, hand, state = snapshot.table, snapshot.hand, snapshot.state
        if table.status not in Table.UNFINISHED:
            return
        table.last_hand = hand.number if hand else 1
        if hand and state and state.result:
            table.winner = winner_after(hand, state)
            table.status, table.ended_at = Table.Status.FINISHED, timezone.now()
            results.record(table)


def winner_after(last: Hand, state: HandState) -> int:
    """Of a match that ends with this hand, whose last state need not be stored yet."""
    earlier = list(
        Hand.objects.filter(table=last.table_id, number__lt=last.number).order_by("number")
    )
    # PostgreSQL does not keep the order of a JSON object's keys.
    tallies = [{name: hand.tallies[name] for name in state.tallies()} for hand in earlier]
    opening = earlier[0].terms if earlier else state.terms
    score = score_after(state.terms, state.result)
    return winner_at_the_last_hand(score, [*tallies, state.tallies()], opening)
