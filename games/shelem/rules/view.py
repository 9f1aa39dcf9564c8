from dataclasses import dataclass, replace
from typing import ClassVar

from games.rules.cards import Cards, without
from games.rules.game import BySide, View
from games.rules.moves import Move
from games.rules.tricks import Trick
from games.shelem.rules.auction import Auction
from games.shelem.rules.options import ShelemOptions
from games.shelem.rules.tricks import sort_hand
from games.shelem.rules.vocabulary import ShelemVerb


@dataclass(frozen=True, slots=True, kw_only=True)
class ShelemView(View):
    game: ClassVar[str] = "shelem"

    options: ShelemOptions
    auction: Auction
    hakem: int | None
    bid: int | None
    """The Hakem's. Both are None until the bidding has ended."""
    widow: Cards
    """The Hakem's alone."""
    discards: Cards
    """The Hakem's alone, until the hand ends."""
    discards_left: int
    """How many cards the Hakem has still to discard."""
    trump: str | None
    past_tricks: tuple[Trick, ...]
    leader: int
    trick: Cards
    """The cards of the unfinished trick, from the leader."""
    tricks: BySide
    """Of the twelve that are played."""
    taken: BySide
    """The points that the viewer knows of: the discards count only as far as they are seen."""
    shown: Cards
    """The cards of a leader who claimed the rest."""
    claimed: int
    """The tricks that the leader took by claiming them."""

    @property
    def seen(self) -> frozenset[str]:
        played = (card for trick in self.past_tricks for card in trick.cards)
        return frozenset(
            (*self.cards, *self.widow, *self.discards, *played, *self.trick, *self.shown)
        )

    def continued(self, move: Move) -> "ShelemView | None":
        if move.verb != ShelemVerb.DISCARD or self.discards_left == 1:
            return None
        return replace(
            self,
            cards=without(self.cards, move.card),
            counts=tuple(count - (seat == self.seat) for seat, count in enumerate(self.counts)),
            legal=tuple(other for other in self.legal if other != move),
            discards=sort_hand((*self.discards, move.card), None),
            discards_left=self.discards_left - 1,
        )
