"""A tournament's rows, and the event that they make for its system."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from tournaments.models import Entry, Match, Round, Tournament
from tournaments.systems import SYSTEMS
from tournaments.systems.event import Entrant, Event, Meeting, Pairing, Standing

_OF_A_TABLE = ("code", "status", "score", "last_hand", "started_at", "damaged_at")
_OF_A_RESULT = ("winner", "points", "resigned")


@dataclass(frozen=True)
class Play:
    tournament: Tournament
    entries: list[Entry]
    rounds: list[Round]
    """Those that have been paired."""
    matches: list[list[Match]]
    """By round."""

    @cached_property
    def event(self) -> Event:
        by_lot = sorted(self.entries, key=lambda entry: (entry.lot, entry.pk))
        return Event(
            [
                Entrant(one.pk, one.first_round, one.is_withdrawn)
                for one in by_lot
                if one.first_round
            ],
            [
                [_meeting(match, one) for match in matches]
                for one, matches in zip(self.rounds, self.matches, strict=True)
            ],
            self.tournament.planned_rounds,
            self.tournament.hands,
        )

    @cached_property
    def standings(self) -> list[Standing]:
        return SYSTEMS[self.tournament.system].standings(self.event)

    @cached_property
    def round_count(self) -> int:
        # A knockout that ends early keeps its bracket.
        if self.tournament.stage == Tournament.Stage.OVER and not self.tournament.is_knockout:
            return len(self.rounds)
        return SYSTEMS[self.tournament.system].round_count(self.event)

    @property
    def round_in_play(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].ended_at else None

    def next_pairings(self) -> list[Pairing]:
        return SYSTEMS[self.tournament.system].pair(self.event)


def read_play(tournament: Tournament) -> Play:
    rounds = list(tournament.rounds.filter(paired_at__isnull=False))
    rows = Match.objects.filter(round__in=rounds).select_related("table", "result")
    wanted = [field.name for field in Match._meta.concrete_fields]
    wanted += [f"table__{name}" for name in _OF_A_TABLE] + [
        f"result__{name}" for name in _OF_A_RESULT
    ]
    by_round = defaultdict(list)
    for match in rows.only(*wanted):
        by_round[match.round_id].append(match)
    # Last, so that it has every entry that the matches name.
    entries = list(tournament.entries.all())
    return Play(tournament, entries, rounds, [by_round[one.pk] for one in rounds])


def _meeting(match: Match, of_round: Round) -> Meeting:
    entries, result, side = match.entry_ids, match.result, match.winning_side
    # How a shared deal went at one table would tell the others what to expect.
    if match.is_in_play or (of_round.deals_id and not of_round.ended_at):
        return Meeting(match.position, entries)
    return Meeting(
        match.position,
        entries,
        is_over=True,
        winner=None if side is None else entries[side],
        lead=_lead(match),
        margins=match.margins,
        gave_up=match.forfeited or (result.resigned if result else ()),
        awarded=match.corrected_points,
    )


def _lead(match: Match) -> int:
    """Nobody gains a tie-break by a ruling, or by resigning while ahead."""
    if match.result is None or match.is_ruled:
        return 0
    lead: int = match.result.points[0] - match.result.points[1]
    return lead if (lead > 0) == (match.result.winner == 0) else 0
