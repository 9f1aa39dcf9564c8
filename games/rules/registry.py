"""The games that exist."""

from games.rules.errors import BadRecord, quote
from games.rules.game import Game
from games.rules.hokm import Hokm
from games.rules.pasur import Pasur

GAMES: dict[str, Game] = {game.name: game for game in (Hokm(), Pasur())}
DEFAULT_GAME: Game = next(iter(GAMES.values()))


def find_game(name: object, players: object) -> Game:
    game = GAMES.get(name.strip().lower()) if isinstance(name, str) else None
    if game is None:
        raise BadRecord(f"No game is called {quote(name)}. The games are: {', '.join(GAMES)}.")
    if type(players) is not int or players not in game.player_counts:
        counts = ", ".join(map(str, sorted(game.player_counts)))
        raise BadRecord(f"{game.name} is for {counts} players, not {quote(players)}.")
    return game
