"""The one shape in which play reaches the statistics. docs/operators/statistics.md describes it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from games.rules.registry import GAMES

VERSION = 1
RESIGNED = "resigned"
"""The outcome of a finished match that was given up. One that was played out has none."""


class Kind(StrEnum):
    MATCH_STARTED = "match_started"
    MATCH_FINISHED = "match_finished"
    MATCH_ABANDONED = "match_abandoned"
    HAND_FINISHED = "hand_finished"


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """What a spectator could have seen. Its texts come from closed lists, so none can be a name."""

    kind: Kind
    game: str
    players: int
    bots: int
    started: datetime
    finished: datetime | None = None
    outcome: str = ""
    length: int = 0
    """The moves of a hand, or the finished hands of a match."""
    trump: str = ""
    won_by_first: bool | None = None
    """Whether the side of the Hakem, or of the leader, won. None if no side did."""

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise ValueError("An event's game must be one of the rules' own words.")
        for name, allowed in (
            ("kind", tuple(Kind)),
            ("outcome", ("", RESIGNED, *GAMES[self.game].outcomes)),
            ("trump", ("", *GAMES[self.game].calls)),
        ):
            if getattr(self, name) not in allowed:
                raise ValueError(f"An event's {name} must be one of the rules' own words.")

    @property
    def people(self) -> int:
        return self.players - self.bots

    @property
    def seconds(self) -> int:
        return round((self.finished - self.started).total_seconds()) if self.finished else 0
