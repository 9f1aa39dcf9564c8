"""When a hand is over, and what it is called."""

from dataclasses import dataclass
from enum import StrEnum

from games.hokm.rules.options import HokmOptions
from games.hokm.rules.vocabulary import HokmOutcome
from games.rules.game import BySide, side_count
from games.rules.match import sole_leader
from games.rules.vocabulary import Outcome


def tricks_in_hand(players: int) -> int:
    return 17 if players == 3 else 13


@dataclass(frozen=True, slots=True)
class Tally:
    players: int
    takers: tuple[int, ...]
    """The side that took each trick, in order."""

    @property
    def tricks(self) -> BySide:
        return tuple(self.takers.count(side) for side in range(side_count(self.players)))

    @property
    def remaining(self) -> int:
        return tricks_in_hand(self.players) - len(self.takers)

    def is_sweep(self, options: HokmOptions) -> bool:
        """One side reached the target before any other had a trick."""
        opening = self.takers[: options.hand_target_tricks]
        return len(opening) == options.hand_target_tricks and len(set(opening)) == 1

    def winner(self, options: HokmOptions) -> int | None:
        """The side that has won the hand, or None while it goes on."""
        tricks = self.tricks
        if self.is_sweep(options):
            chasing_baam = options.baam and self.remaining and 0 in tricks
            return None if chasing_baam else self.takers[0]
        if self.players != 3:
            return sole_leader(tricks) if max(tricks) >= options.hand_target_tricks else None
        least, second, most = sorted(tricks)
        if most > second + self.remaining:
            return tricks.index(most)
        return None if self.remaining else tricks.index(least)

    def run_to_the_end(self, side: int, options: HokmOptions) -> int:
        """How many more tricks the hand lasts if they all go to this side."""
        tally = self
        while tally.winner(options) is None:
            tally = Tally(self.players, (*tally.takers, side))
        return self.remaining - tally.remaining


def classify(tally: Tally, hakem_side: int, options: HokmOptions) -> StrEnum:
    """Name a finished hand. The points, the banner, the history and the admin use this answer."""
    if hakem_side not in range(side_count(tally.players)):
        raise ValueError(f"The Hakem's side, {hakem_side}, does not exist.")
    winner = tally.winner(options)
    if winner is None:
        raise ValueError("The hand is unfinished.")
    if not options.kot_enabled or not tally.is_sweep(options):
        return Outcome.NORMAL
    if options.baam and 0 in tally.tricks:
        return HokmOutcome.BAAM
    return HokmOutcome.KOT if winner == hakem_side else HokmOutcome.HAKEM_KOT


def points_for(outcome: StrEnum, options: HokmOptions) -> int:
    return {
        Outcome.NORMAL: options.normal_points,
        HokmOutcome.KOT: options.kot_points,
        HokmOutcome.HAKEM_KOT: options.hakem_kot_points,
        HokmOutcome.BAAM: options.match_target_points,
        Outcome.REDEAL: 0,
    }[outcome]
