"""Positions in which one move is clearly best, and the files that ship them."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from games.rules.cards import Cards
from games.rules.game import HandState, Terms, View
from games.rules.match import opening_terms
from games.rules.registry import GAMES, PLUGINS
from games.rules.replay import play_out

DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Puzzle:
    game: str
    terms: Terms
    deck: Cards
    moves: tuple[tuple[int, str], ...]
    """Those that lead to the position."""
    answers: tuple[str, ...]
    """The best first. Any others are too close to it to be called wrong."""
    theme: str = ""
    difficulty: str = ""

    @cached_property
    def state(self) -> HandState:
        return play_out(GAMES[self.game].deal(self.terms, self.deck), self.moves)

    @property
    def view(self) -> View:
        return self.state.view(self.state.to_act)


def file_of(game: str) -> Path | None:
    """Beside the game's coach."""
    module = PLUGINS[game].coach.partition(":")[0]
    return Path(import_module(module).__file__ or "").with_name("puzzles.jsonl") if module else None


def key_of(line: dict[str, Any]) -> str:
    """It follows from the position, so a solved puzzle stays solved when the file grows."""
    position = [line[name] for name in ("players", "first", "deck", "moves")]
    return hashlib.sha256(json.dumps(position).encode()).hexdigest()[:10]


def from_line(game: str, line: dict[str, Any]) -> Puzzle:
    rules, players = GAMES[game], line["players"]
    terms = opening_terms(players, rules.options_type.parse({}, players), line["first"])
    deck = tuple(line["deck"].split())
    state = rules.deal(terms, deck)
    moves = []
    for text in filter(None, line["moves"].split(", ")):
        assert state.to_act is not None
        moves.append((state.to_act, text))
        state = state.apply(state.to_act, state.parse_move(text))
    return Puzzle(
        game, terms, deck, tuple(moves), (line["answer"],), line["theme"], line["difficulty"]
    )


@cache
def shipped(game: str) -> dict[str, dict[str, Any]]:
    path = file_of(game)
    return read(path) if path else {}


def read(path: Path) -> dict[str, dict[str, Any]]:
    """The lines of a file of puzzles, by key."""
    lines = path.read_text().splitlines()
    return {key_of(line): line for line in map(json.loads, lines)}
