from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from games import models
from games.admin.company import Company
from games.rules.game import HandState, Outcome, Result
from games.rules.moves import Move


class Step(NamedTuple):
    stored: models.Move
    move: Move
    who: Markup


class Played(NamedTuple):
    """A finished hand, and the rules' replay of it."""

    hand: models.Hand
    state: HandState
    result: Result
    steps: list[Step]
    company: Company


class Report(ABC):
    name: ClassVar[str]
    usual_outcomes: ClassVar[tuple[Outcome, ...]] = ()
    """Those that the dashboard plots even before one has happened. So too the calls."""
    usual_calls: ClassVar[tuple[str, ...]] = ()
    first_wins_label: ClassVar[Any]

    def describe(self, played: Played) -> dict[str, Any]:
        return {"reasons": list(self.reasons(played)), **self.details(played)}

    @abstractmethod
    def reasons(self, played: Played) -> Iterable[Markup]:
        """Why the hand ended as it did. They explain the rules' answer, and never decide one."""

    @abstractmethod
    def details(self, played: Played) -> dict[str, Any]:
        """What the game's template finds under `report`."""
