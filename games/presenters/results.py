"""A finished match in the few words that its picture has."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.text import day, digits
from games.presenters.overview import score_lines
from games.presenters.previews import face_of, game_title, picture_of
from games.presenters.seats import SeatView, seat_views
from games.rules.vocabulary import Outcome
from games.snapshots import Snapshot


class Side(NamedTuple):
    players: list[SeatView]
    points: str
    note: str
    has_won: bool


class MatchResult(NamedTuple):
    title: str
    picture: str
    sides: list[Side]
    """The winners first."""
    facts: list[str]


def match_result(snapshot: Snapshot, user_id: int) -> MatchResult:
    table, face = snapshot.table, face_of(snapshot.table.game)
    seats, count = seat_views(snapshot, user_id, bottom=0), len(table.score)
    notes = dict.fromkeys(table.resigned, _("Resigned"))
    notes[table.winner] = _("Winner") if count == table.players else _("Winners")
    ranked = sorted(range(count), key=lambda side: (side != table.winner, -table.score[side]))
    sides = [
        Side(
            seats[side::count],
            digits(table.score[side]),
            notes.get(side, ""),
            side == table.winner,
        )
        for side in ranked
    ]
    lines = (line for line in score_lines(snapshot) if not line.is_damaged)
    outcomes = Counter(line.outcome for line in lines if line.outcome != Outcome.REDEAL)
    hands = outcomes.total()
    facts = [day(table.ended_at or table.moved_at)]
    if hands:
        facts.append(_("Hands: %(count)s") % {"count": digits(hands)})
    facts += [
        f"{face.outcome_name(outcome)}: {digits(times)}"
        for outcome, times in outcomes.items()
        if outcome != Outcome.NORMAL
    ]
    return MatchResult(game_title(table.game, table.players), picture_of(table.game), sides, facts)
