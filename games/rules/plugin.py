"""What a game's folder hands to the rest of the site. See docs/contributors/adding-a-game.md."""

from dataclasses import dataclass

from games.rules import compiler
from games.rules.game import Game


@dataclass(frozen=True, slots=True)
class Plugin:
    """The parts that need Django or a compiler are named as `module:object`, and load on demand."""

    rules: Game
    face: str
    """A subclass of `games.presenters.face.Face`."""
    casual: str
    """A function from a view to a move."""
    engine: str = ""
    """A `games.bots.engine.Engine`. Without one, `casual` is the game's only bot."""
    coach: str = ""
    """A `games.bots.coach.Coach`. Without one, a hint gives no reason of the game's own."""
    opponents: str = ""
    """A module with a function like `casual` for each of `games.bots.levels.OPPONENTS`."""

    def level_for(self, wanted: str) -> str:
        """The bot that plays when this one is asked for."""
        return wanted if self.engine and compiler.is_available() else "casual"
