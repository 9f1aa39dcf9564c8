from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from games.pasur.rules.counting import Count
from games.pasur.rules.dealing import PACKET
from games.pasur.rules.options import PasurOptions
from games.rules.cards import DECK, Card, Cards
from games.rules.game import BySide, View


class Turn(NamedTuple):
    seat: int
    card: Card
    taken: Cards
    sur: bool
    """It made a sur that counts, whether that was added or cancelled another."""
    cancelled: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class PasurView(View):
    game: ClassVar[str] = "pasur"

    options: PasurOptions
    pool: Cards
    opening_pool: Cards
    buried: Card | None
    """The jack that everybody saw go from the pool to the bottom of the stock."""
    stock_count: int
    turns: tuple[Turn, ...]
    piles: tuple[Cards, ...]
    """By side. Every card in them was taken face up."""
    surs: BySide
    last_taker: int | None
    """The side that captured last."""
    swept: Cards
    """What was left in the pool after the last card."""
    counts_by_side: tuple[Count, ...]
    """Empty until the hand is over."""

    @property
    def deal_count(self) -> int:
        return (len(DECK) - PACKET) // (PACKET * self.terms.players)

    @property
    def deal_number(self) -> int:
        return self.deal_count - self.stock_count // (PACKET * self.terms.players)

    @property
    def seen(self) -> frozenset[str]:
        taken = (card for pile in self.piles for card in pile)
        buried = [self.buried] if self.buried else []
        return frozenset((*self.cards, *self.pool, *taken, *buried))
