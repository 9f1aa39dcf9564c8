"""Matches as lines of a list."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.models import Table
from games.presenters.roster import Roster, rosters_of_tables
from games.rules.game import side_of
from games.services.soundness import is_damaged


@dataclass(frozen=True, slots=True)
class MatchLine:
    table: Table
    roster: Roster
    seat: int | None
    """The reader's, unless they had left by the last deal."""
    is_damaged: bool = False
    """The table's own row cannot be read, so there is no game and no score to show."""

    @property
    def is_secret(self) -> bool:
        """The reader has left, and its score tells of shared deals that they have not played."""
        return self.seat is None and self.table.is_sealed

    @property
    def won(self) -> bool:
        return self.seat is not None and self.table.winner == side_of(self.seat, self.table.players)


def match_lines(tables: Iterable[Table], user_id: int) -> list[MatchLine]:
    listed, lines = list(tables), []
    for table, roster in zip(listed, rosters_of_tables(listed), strict=True):
        if is_damaged(table):
            lines.append(MatchLine(table, Roster(0, []), None, is_damaged=True))
            continue
        seats = (seat for seat in range(roster.players) if roster.owner(seat).user_id == user_id)
        lines.append(MatchLine(table, roster, next(seats, None)))
    return lines
