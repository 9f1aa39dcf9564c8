"""The levels that a seat can be given."""

LEVELS = ("casual", "strong", "expert")
DEFAULT_LEVEL = "strong"
OPPONENTS = ("greedy", "cautious", "counting")
"""Plain players that only the arena seats."""


class UnknownLevel(ValueError):
    def __init__(self, level: object, known: tuple[str, ...] = LEVELS) -> None:
        super().__init__(f"No bot is called {level!r}. The levels are: {', '.join(known)}.")
