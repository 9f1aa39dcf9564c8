"""The words that every game uses. A game adds its own, as members of its own `StrEnum`s."""

from enum import StrEnum


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAY = "play"
    HAND_OVER = "hand_over"
    MATCH_OVER = "match_over"


class Outcome(StrEnum):
    NORMAL = "normal"
    REDEAL = "redeal"
    """The hand was thrown in, and counts for nobody."""


class Verb(StrEnum):
    PLAY = "play"
    CLAIM = "claim"
    """“The rest are mine.” It is legal only when it cannot fail."""
