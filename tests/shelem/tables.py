"""Tables of Shelem at a given moment."""

from games import snapshots
from games.models import Hand, Table
from games.services import moves
from tests.shelem.hands import deck_with
from tests.support.tables import now_at, start_table

STRONG = "AH KH QH JH 9H 7H 4H AS TS 5D 3D 6C"
WIDOW = "TH 8H TD 2C"


def table_with(people, held=STRONG, widow=WIDOW, score=None, settings=None, **options):
    """Seat 0 holds these cards, and bids first."""
    table = start_table(people, "shelem", 4, options, first=0, **settings or {})
    Hand.objects.filter(table=table).update(deck=list(deck_with(held, widow, **options)))
    if score:
        Hand.objects.filter(table=table).update(score_before=score)
        Table.objects.filter(pk=table.pk).update(score=score)
    snapshots.forget_all()
    return table


def make(table, *texts):
    """Make each move for whichever seat is to act, behind the server's back."""
    for text in texts:
        now = now_at(table)
        moves.move_as_bot(table.code, now.to_act, now.table.version, text)
    return table


def won_by_seat_0(table, bid=120):
    return make(table, f"bid {bid}", "pass", "pass", "pass")


def discard(table, cards="5D 3D TD 2C"):
    return make(table, *(f"discard {card}" for card in cards.split()))
