"""What a game supplies so that its hands can be replayed and its players' figures counted."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, TypeVar

from markupsafe import Markup

from games.presenters.history.company import Company
from games.rules.cards import Cards
from games.rules.game import HandState
from games.rules.moves import Move

StateT = TypeVar("StateT", bound=HandState)


@dataclass(frozen=True, slots=True)
class Scene:
    """One picture of the cloth. Its keys name the elements of the game's template."""

    zones: Mapping[str, Cards]
    """The cards in each `data-zone`, in order. Any other card is out of sight."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """What each `data-text` says."""
    flags: tuple[str, ...] = ()
    """The `data-when` elements that show."""
    lit: Cards = ()


class Deed(NamedTuple):
    seat: int
    move: Move
    mover: Markup


class Share(NamedTuple):
    """One player's part in one finished hand."""

    side: int
    was_first: bool
    trump: str
    outcome: str
    winner: int | None
    points: Sequence[int]
    tallies: Mapping[str, Sequence[int]]

    @property
    def won(self) -> bool:
        return self.winner == self.side


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""


class Chronicle(ABC, Generic[StateT]):
    name: ClassVar[str]

    @abstractmethod
    def scene(self, state: StateT) -> Scene:
        """The cloth just after a move, with what that move did still in sight."""

    @abstractmethod
    def cleared(self, state: StateT) -> Scene:
        """The cloth of a finished hand, behind its result."""

    @abstractmethod
    def opening(self, state: StateT, company: Company) -> list[Markup]:
        """The deal, in sentences."""

    @abstractmethod
    def tell(self, deed: Deed, before: StateT, after: StateT, company: Company) -> list[Markup]:
        """A move, in sentences."""

    @abstractmethod
    def closing(self, state: StateT, company: Company) -> list[Markup]:
        """How a finished hand was decided, in sentences."""

    @abstractmethod
    def chapter(self, before: StateT) -> str:
        """The heading under which the next move is listed."""

    @abstractmethod
    def figures(self, shares: Sequence[Share]) -> list[Figure]:
        """What this game's players want to know of their own play, beyond wins."""
