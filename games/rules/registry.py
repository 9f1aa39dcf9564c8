"""The one list of games. Nothing else outside a game's folder names it."""

from importlib import import_module

from games.rules.errors import BadRecord, quote
from games.rules.game import Game
from games.rules.plugin import Plugin

GAMES: dict[str, Game] = {}
PLUGINS: dict[str, Plugin] = {}
FOLDERS: dict[str, str] = {}
"""By package. Each is a Django app, for its templates, static files and messages."""


def register(*packages: str) -> None:
    """Add the games whose `plugin.py` these packages hold. Call it before the settings load."""
    for package in packages:
        plugin = import_module(f"{package}.plugin").PLUGIN
        GAMES[plugin.rules.name], PLUGINS[plugin.rules.name] = plugin.rules, plugin
        FOLDERS[package] = import_module(package).__path__[0]


register("games.hokm", "games.pasur", "games.shelem")
DEFAULT_GAME: Game = next(iter(GAMES.values()))


def find_game(name: object, players: object) -> Game:
    game = GAMES.get(name.strip().lower()) if isinstance(name, str) else None
    if game is None:
        raise BadRecord(
            f"No game is called {quote(name)}. The games are: {', '.join(GAMES)}.",
            cause="unknown_game",
        )
    if type(players) is not int or players not in game.player_counts:
        counts = ", ".join(map(str, sorted(game.player_counts)))
        raise BadRecord(
            f"{game.name} is for {counts} players, not {quote(players)}.", cause="wrong_players"
        )
    return game
