"""Every table plays the same deals, and an entry is scored against those who held its cards."""

from collections import Counter
from collections.abc import Sequence

from tournaments.systems.event import Event, Meeting, Pairing, Standing, System, ranked
from tournaments.systems.swiss import pair_by_score

# What a deal that was not played is worth: usually, and when the other side gave up.
UNPLAYED, CONCEDED = 0.5, 0.6


class Duplicate(System):
    def pair(self, event: Event) -> list[Pairing]:
        tenths = {entry: round(10 * points) for entry, points in _totals(event).items()}
        # The deals are new each round, so entries that have run out of opponents meet again.
        return pair_by_score(event, tenths, allows_repeats=True)

    def standings(self, event: Event) -> list[Standing]:
        figures = {entry: (round(points, 2),) for entry, points in _totals(event).items()}
        return ranked(event, figures, shares_places=True)


def shares(margins: Sequence[int]) -> dict[int, float]:
    """For one deal, what side 0 gets for each lead that a table reached. Side 1 gets the rest of 1.

    It is the share of the other tables that it beat, counting half of those that it equalled.
    A deal that only one table finished goes to the side that won it there.
    """
    field = Counter(margins if len(margins) > 1 else [*margins, 0])
    others = field.total() - 1
    return {
        margin: (sum(n for lead, n in field.items() if lead < margin) + (field[margin] - 1) / 2)
        / others
        for margin in set(margins)
    }


def round_points(meetings: Sequence[Meeting], deals: int) -> dict[int, float]:
    """By entry, out of one point a deal."""
    over = [meeting for meeting in meetings if meeting.is_over]
    by_deal = [
        shares([meeting.margins[deal] for meeting in over if deal < len(meeting.margins)])
        for deal in range(deals)
    ]
    points = {}
    for meeting in over:
        played = [by_deal[deal][margin] for deal, margin in enumerate(meeting.margins)]
        earned = (sum(played), len(played) - sum(played))
        for side, entry in enumerate(meeting.entries):
            worth = 0 if side in meeting.gave_up else CONCEDED if meeting.gave_up else UNPLAYED
            total = earned[side] + worth * (deals - len(played))
            points[entry] = meeting.awarded[side] if meeting.awarded else total
    return points


def _totals(event: Event) -> dict[int, float]:
    by_round = [round_points(meetings, event.deals) for meetings in event.rounds]
    return {one.id: sum(points.get(one.id, 0) for points in by_round) for one in event.entrants}
