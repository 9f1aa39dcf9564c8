"""The bidding, all of which is public."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.shelem.rules.options import BID_STEP
from games.shelem.rules.vocabulary import PLAYERS


class Bid(NamedTuple):
    seat: int
    amount: int | None
    """None is a pass."""


@dataclass(frozen=True)
class Auction:
    first: int
    least: int
    most: int
    bids: tuple[Bid, ...] = ()
    """Every bid and pass, in the order of speaking."""

    @cached_property
    def highest(self) -> Bid | None:
        return next((bid for bid in reversed(self.bids) if bid.amount), None)

    @cached_property
    def passed(self) -> frozenset[int]:
        return frozenset(bid.seat for bid in self.bids if bid.amount is None)

    @cached_property
    def to_speak(self) -> int | None:
        """None once the bidding has ended."""
        highest = self.highest
        if highest and highest.amount == self.most:
            return None
        start = self.bids[-1].seat + 1 if self.bids else self.first
        seats = ((start + turn) % PLAYERS for turn in range(PLAYERS))
        seat = next((seat for seat in seats if seat not in self.passed), None)
        return None if highest and seat == highest.seat else seat

    @cached_property
    def contract(self) -> Bid | None:
        """The Hakem's bid, once it has won."""
        return self.highest if self.to_speak is None else None

    @property
    def amounts(self) -> range:
        """What the next bid may be."""
        last = self.highest.amount if self.highest else None
        return range(last + BID_STEP if last else self.least, self.most + 1, BID_STEP)

    def last_of(self, seat: int) -> Bid | None:
        return next((bid for bid in reversed(self.bids) if bid.seat == seat), None)

    def after(self, bid: Bid) -> "Auction":
        return Auction(self.first, self.least, self.most, (*self.bids, bid))
