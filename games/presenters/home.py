"""How an app above this one adds a section to the home page: it appends to `SECTIONS`."""

from collections.abc import Callable
from typing import NamedTuple


class Section(NamedTuple):
    template: str
    """It is included with this as `section`."""
    content: object = None
    leads: bool = False
    """It stands first, beside the user's tables. Otherwise it follows the ways to play."""


# Each is given the user's id, or None for a visitor who is not logged in.
SECTIONS: list[Callable[[int | None], Section]] = []
