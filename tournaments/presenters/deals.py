"""One deal of duplicate, as each table played it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from common.text import digits
from games.models import Hand
from games.presenters.roster import Owner, Roster, rosters_of_hands
from games.services.soundness import is_damaged
from tournaments.presenters.board import Board, Card
from tournaments.systems.duplicate import shares


class Played(NamedTuple):
    card: Card
    hand: Hand
    roster: Roster
    earned: tuple[float, float]
    """By side, out of the deal's one point."""


def at_each_table(board: Board, round_number: int, number: int) -> list[Played]:
    """The best result for side 0 comes first. A deal that is still sealed has none."""
    matches = board.play.matches[round_number - 1]
    margins = {
        match.table_id: match.margins[number - 1]
        for match in matches
        if len(match.margins) >= number
    }
    cards = dict(zip((match.table_id for match in matches), board.cards(round_number), strict=True))
    stored = Hand.objects.open().filter(table__in=margins, number=number).order_by("table")
    hands = [hand for hand in stored if not is_damaged(hand)]
    share = shares(list(margins.values()))
    played = []
    for hand, roster in zip(hands, rosters_of_hands(hands), strict=True):
        earned = share[margins[hand.table_id]]
        played.append(Played(cards[hand.table_id], hand, roster, (earned, 1 - earned)))
    return sorted(played, key=lambda one: -one.earned[0])


def experts(players: int) -> Roster:
    name = _("Expert %(number)s")
    seats = range(players)
    return Roster(
        players,
        [Owner(seat, name % {"number": digits(seat + 1)}, bot_level="expert") for seat in seats],
    )
