"""A deal that proves itself. docs/contributors/shuffle.md gives the method."""

import hashlib
import re
from dataclasses import dataclass

from games.rules.cards import Cards
from games.rules.chance import Chance
from games.rules.game import FirstDraw, Game
from games.rules.options import Options

SECRET_PATTERN = re.compile(r"[0-9a-f]{64}")
SEED_PATTERN = re.compile(r"[0-9a-f]{32}")


def commit(secret: str) -> str:
    return hashlib.sha256(f"hokm-commit-1:{secret}".encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Proof:
    commitment: str
    secret: str
    seeds: tuple[str, ...]
    """One for each seat. It is empty where no browser sent one."""

    def deck(self, game: Game, options: Options | None = None) -> Cards:
        return game.shuffle(len(self.seeds), self._chance("deck"), options)

    def first_draw(self, game: Game, *, partners_by_ace: bool = False) -> FirstDraw:
        if partners_by_ace:
            return game.draw_partners(self._chance("first"))
        return game.draw_first(len(self.seeds), self._chance("first"))

    def _chance(self, purpose: str) -> Chance:
        return Chance(f"hokm-deal-1:{self.secret}:{','.join(self.seeds)}:{purpose}")
