"""The tests' settings, with one more game on the list."""

from games.rules.registry import register

register("tests.wager")

from tests.settings import *  # noqa: E402, F403
