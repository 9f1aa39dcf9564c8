from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from games.hokm.rules.options import HokmOptions
from games.hokm.rules.tricks import Trick
from games.rules.cards import Card, Cards
from games.rules.game import BySide, View

HAKEM_DISCARDS = 3
ALL_DISCARDS = 5


class Draw(NamedTuple):
    """One turn at the stock, in Hokm for two. The cards are that seat's secret."""

    seat: int
    kept: bool
    taken: Card
    thrown: Card


@dataclass(frozen=True, slots=True, kw_only=True)
class HokmView(View):
    game: ClassVar[str] = "hokm"

    options: HokmOptions
    hakem: int
    call: str | None
    """The trump suit or the order that was named."""
    past_tricks: tuple[Trick, ...]
    leader: int
    trick: Cards
    """The cards of the unfinished trick, from the leader."""
    tricks: BySide
    shown: Cards
    """The Hakem's five, shown for a redeal, or the cards of a leader who claimed the rest."""
    claimed: int = 0
    """The tricks that the leader took by claiming them."""
    stock_count: int
    discards: Cards
    """The viewer's own."""
    draws: tuple[Draw, ...]
    """The viewer's own."""
    kept: tuple[bool, ...]
    """Whether the first card was kept, for every turn at the stock. The Hakem's turn is first."""
    offered: Card | None
    """The card that the viewer must now keep or pass."""

    @property
    def discards_left(self) -> int:
        """How many more cards the viewer must discard, in Hokm for two."""
        due = HAKEM_DISCARDS if self.seat == self.hakem else ALL_DISCARDS - HAKEM_DISCARDS
        return due - len(self.discards)

    @property
    def seen(self) -> frozenset[str]:
        played = (card for trick in self.past_tricks for card in trick.cards)
        drawn = (card for draw in self.draws for card in (draw.taken, draw.thrown))
        offered = [self.offered] if self.offered else []
        return frozenset(
            (*self.cards, *played, *self.trick, *self.shown, *self.discards, *drawn, *offered)
        )
