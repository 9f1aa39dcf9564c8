"""The winners go on. In the last round, position 0 is the final and 1 is for third place."""

import math
from collections.abc import Sequence

from tournaments.systems.event import Event, Meeting, Pairing, Standing, System, shared_places

FINAL, THIRD_PLACE = 0, 1


class Knockout(System):
    def round_count(self, event: Event) -> int:
        first_round = 2 * len(event.rounds[0]) if event.rounds else len(event.active)
        return max(1, first_round - 1).bit_length()

    def pair(self, event: Event) -> list[Pairing]:
        if not event.rounds:
            return _first_round(event.active) if len(event.active) > 1 else []
        rounds_left = self.round_count(event) - len(event.rounds)
        going_on: dict[int, tuple[int, ...]] = {}
        for meeting in event.rounds[-1]:
            if meeting.winner is not None and meeting.winner in event.active:
                position = meeting.position // 2
                going_on[position] = (*going_on.get(position, ()), meeting.winner)
        pairings = [Pairing(*one) for one in going_on.items()]
        beaten = tuple(one for one in _losers(event.rounds[-1]) if one in event.active)
        if rounds_left == 1 and len(beaten) == 2:
            return [*pairings, Pairing(THIRD_PLACE, beaten)]
        return pairings if rounds_left and sum(map(len, going_on.values())) > 1 else []

    def standings(self, event: Event) -> list[Standing]:
        """By how far each got. Those who went out in one round share a place.

        If the last who are left all withdraw or forfeit, nobody is first.
        """
        last = self.round_count(event)
        reached = {one.id: 0 if one.is_withdrawn else math.inf for one in event.entrants}
        for number, meetings in enumerate(event.rounds, 1):
            for meeting in meetings:
                if number == last and meeting.position == THIRD_PLACE:
                    reached |= {meeting.winner: number - 0.5} if meeting.winner else {}
                    continue
                for entry in meeting.entries:
                    if meeting.is_over and entry != meeting.winner:
                        reached[entry] = number
                    elif entry not in event.active:
                        reached[entry] = number + 0.75
        places = shared_places({entry: (far,) for entry, far in reached.items()})
        order = sorted(places, key=places.__getitem__)
        for entry in _walked_away(event):
            if reached[entry] <= last:
                places[entry] = max(2, places[entry])
        order.sort(key=places.__getitem__)
        return [Standing(entry, places[entry], event.wins[entry]) for entry in order]


def _first_round(entries: Sequence[int]) -> list[Pairing]:
    """Byes fill the bracket up to a power of two, as far from each other as they can be."""
    depth = (len(entries) - 1).bit_length() - 1
    spread = sorted(range(2**depth), key=lambda position: f"{position:0{depth}b}"[::-1])
    byes, waiting = set(spread[: 2 * len(spread) - len(entries)]), iter(entries)
    return [
        Pairing(position, (next(waiting),) if position in byes else (next(waiting), next(waiting)))
        for position in range(len(spread))
    ]


def _walked_away(event: Event) -> set[int]:
    withdrawn = {entrant.id for entrant in event.entrants if entrant.is_withdrawn}
    unwon = (meeting for meeting in event.meetings if meeting.winner is None)
    return withdrawn | {meeting.entries[side] for meeting in unwon for side in meeting.gave_up}


def _losers(meetings: Sequence[Meeting]) -> list[int]:
    """Not those of a match that nobody won, since neither of them has earned another."""
    won = (meeting for meeting in meetings if meeting.winner is not None)
    return [entry for meeting in won for entry in meeting.entries if entry != meeting.winner]
