"""The interface that every game fills. Nothing outside a game's own files needs more."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, TypeAlias

from games.rules.cards import DECK, Cards
from games.rules.chance import Chance
from games.rules.moves import Move, read_play
from games.rules.options import Options
from games.rules.story import Story

BySide: TypeAlias = tuple[int, ...]


def side_count(players: int) -> int:
    return 2 if players == 4 else players


def side_of(seat: int, players: int) -> int:
    return seat % side_count(players)


@dataclass(frozen=True, slots=True)
class Terms:
    """What everybody knows about a hand before a card is dealt."""

    players: int
    options: Options
    first: int
    """The seat that is dealt to first."""
    score: BySide
    redeals: int = 0
    """How many hands running were thrown in just before this one."""


@dataclass(frozen=True, slots=True)
class Result:
    outcome: StrEnum
    winner: int | None
    """The side that did best, if one did."""
    points: BySide
    next_first: int


@dataclass(frozen=True, slots=True)
class FirstDraw:
    """How the first hand's `first` was chosen, with the cards turned up, one a seat."""

    first: int
    start: int
    cards: Cards = ()
    partner: int | None = None
    """With partners by the ace: the seat whose player then moves opposite `first`."""
    receivers: tuple[int, ...] = ()
    """The seat that each card was turned up at, before anybody moved."""

    def seat_after(self, seat: int) -> int:
        """Where this seat's player sits for the deal. It is its own inverse."""
        if self.partner is None:
            return seat
        opposite = (self.first + 2) % 4
        return {self.partner: opposite, opposite: self.partner}.get(seat, seat)


@dataclass(frozen=True, slots=True, kw_only=True)
class View(ABC):
    """All that one seat may know. A spectator's has no seat and no cards."""

    game: ClassVar[str]

    terms: Terms
    seat: int | None
    stage: StrEnum
    to_act: int | None
    cards: Cards
    """The viewer's own, sorted, so that their order tells nothing of the deal."""
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    legal: tuple[Move, ...]
    """Empty unless it is the viewer's turn."""
    result: Result | None

    @property
    def side(self) -> int | None:
        return None if self.seat is None else side_of(self.seat, self.terms.players)

    @property
    @abstractmethod
    def seen(self) -> frozenset[str]:
        """Every card whose face the viewer has seen in this hand."""

    def continued(self, move: Move) -> "View | None":
        """The view after this move, if the viewer confirms it together with their next one."""
        return None


class HandState(ABC):
    """One hand, with every card known. It never changes: a move returns the next state."""

    __slots__ = ()

    lines: ClassVar[Mapping[str, str]] = {}
    """By kind of event, the line that `replay` prints. None of them may name a hidden card."""

    terms: Terms
    hands: tuple[Cards, ...]
    result: Result | None

    @staticmethod
    def parse_move(text: str) -> Move:
        """Read a move in the game's notation, or raise the `RuleError` that says why not."""
        return read_play(text)

    @property
    @abstractmethod
    def stage(self) -> StrEnum: ...

    @property
    @abstractmethod
    def to_act(self) -> int | None:
        """The one seat that may move, or None when the hand is over."""

    @abstractmethod
    def legal_moves(self) -> tuple[Move, ...]: ...

    @abstractmethod
    def apply(self, seat: int, move: Move) -> "HandState":
        """Make a move, or raise the `RuleError` that says why not."""

    @abstractmethod
    def view(self, seat: int | None) -> View: ...

    @abstractmethod
    def tallies(self) -> Mapping[str, BySide]:
        """What the sides have gathered so far, under the names that `replay` prints."""

    def summary(self) -> Mapping[str, object]:
        """What `replay --json` gives of the hand, between its outcome and its points."""
        return {name: list(amounts) for name, amounts in self.tallies().items()}

    @abstractmethod
    def tell(self) -> Story:
        """All that has happened in the hand so far."""

    def story(self) -> tuple[str, ...]:
        """What has happened in everybody's sight, in the lines that `replay` prints."""
        return self.tell().in_lines(self.lines)

    @abstractmethod
    def all_cards(self) -> Cards:
        """Every card, gathered from wherever it now lies."""

    @property
    def declarer(self) -> int | None:
        """The seat whose hand this is, such as the Hakem, or None while that is undecided."""
        return self.terms.first

    @property
    def call(self) -> str | None:
        """What was named as trump, in a game that has one."""
        return None

    @property
    def pause_for(self) -> float:
        """How much there is to take in after the last move, a plain card counting 1."""
        return 1


class Game(ABC):
    name: ClassVar[str]
    player_counts: ClassVar[tuple[int, ...]]
    """The usual number comes first."""
    options_type: ClassVar[type[Options]]
    state_type: ClassVar[type[HandState]]
    outcomes: ClassVar[tuple[StrEnum, ...]]
    calls: ClassVar[tuple[str, ...]] = ()
    """All that a hand's `call` can be."""
    has_negative_points: ClassVar[bool] = False
    pack_varies: ClassVar[bool] = False
    """Whether `pack` depends on the options."""
    has_partners_by_ace: ClassVar[bool] = False

    def parse_move(self, text: str) -> Move:
        return self.state_type.parse_move(text)

    def pack(self, players: int, options: Options | None = None) -> Cards:
        """The cards in use, in the order that the shuffle starts from. None is the usual rules."""
        return DECK

    def is_misdeal(self, deck: Cards, players: int) -> bool:
        return False

    def draw_first(self, players: int, chance: Chance) -> FirstDraw:
        seat = chance.below(players)
        return FirstDraw(first=seat, start=seat)

    def draw_partners(self, chance: Chance) -> FirstDraw:
        """For four, where `has_partners_by_ace`: `draw_first`, carried on to find a partner."""
        raise NotImplementedError

    def shuffle(self, players: int, chance: Chance, options: Options | None = None) -> Cards:
        while self.is_misdeal(deck := chance.shuffled(self.pack(players, options)), players):
            pass
        return deck

    @abstractmethod
    def deal(self, terms: Terms, deck: Cards) -> HandState: ...
