"""Whether the searching bots can run here. They need numba, which some systems have no build of."""

from importlib.util import find_spec

MISSING = "The strong and expert bots need the library numba, which this Python does not have."

# Found and not imported, since importing it takes a second.
_is_available = find_spec("numba") is not None


def is_available() -> bool:
    return _is_available


def note_failure() -> None:
    """It is installed, and does not work."""
    global _is_available
    _is_available = False
