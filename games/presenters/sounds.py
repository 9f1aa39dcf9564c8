"""The sounds that static/js/sounds.js can make. Each game says what they mean at its table."""

from enum import StrEnum


class Sound(StrEnum):
    CARD = "card"
    STRIKE = "strike"
    """A card that is put down hard."""
    CALL = "call"
    """A word that raises the stakes."""
    KNOCK = "knock"
    SPARKLE = "sparkle"
    GATHER = "gather"
    """Like the fanfare, this waits until the move has been shown."""
    FANFARE = "fanfare"
