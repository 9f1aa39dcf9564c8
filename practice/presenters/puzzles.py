"""A puzzle, shown as the table that it came from."""

from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.bots.coach.puzzles import Puzzle
from games.door import Door
from games.models import Hand, Table
from games.presenters.tables import TableView, table_view
from games.snapshots import Occupant, Snapshot

DIFFICULTIES = {
    "easy": pgettext_lazy("a puzzle", "Easy"),
    "medium": pgettext_lazy("a puzzle", "Medium"),
    "hard": pgettext_lazy("a puzzle", "Hard"),
}


def table_of(puzzle: Puzzle, user: User) -> TableView:
    """It goes the way of a real table's view, so it holds no card that the seat may not see."""
    terms, now = puzzle.terms, timezone.now()
    table = Table(
        game=puzzle.game,
        players=terms.players,
        status=Table.Status.PLAYING,
        started_at=now,
        score=list(terms.score),
        hostless=True,
        fixed_seats=True,
        chat=False,
    )
    bot = Occupant(None, "", "strong", rejected=False, hints_taken=0, seen_at=now)
    solver = Occupant(
        user.pk, user.name, "", rejected=False, hints_taken=0, seen_at=now, avatar=user.shown_avatar
    )
    snapshot = Snapshot(
        table=table,
        options=terms.options,
        seats={
            seat: solver if seat == puzzle.state.to_act else bot for seat in range(terms.players)
        },
        present={user.pk: user.name},
        chat=(),
        door=Door((), frozenset(), {}),
        rematch_code=None,
        hand=Hand(number=1),
        state=puzzle.state,
        move_count=len(puzzle.moves),
        former_owners=(),
        is_damaged=False,
    )
    return table_view(snapshot, user.pk)
