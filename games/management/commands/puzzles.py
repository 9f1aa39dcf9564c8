"""`hokm puzzles GAME`: mine more puzzles from self-play."""

import json
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots.coach import coach_for, puzzles
from games.rules import compiler
from games.rules.registry import GAMES


class Command(BaseCommand):
    help = "Mine positions in which one move is clearly best, and add them to a game's puzzles."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=[name for name in GAMES if coach_for(name).themes])
        parser.add_argument("--hands", type=int, default=500, help="the most hands to play")
        parser.add_argument(
            "--each", type=int, default=30, help="how many of each theme are enough"
        )
        parser.add_argument("--theme", action="append", help="only this theme; it may be repeated")
        parser.add_argument("--no-easy", action="store_true", help="only medium and hard ones")
        parser.add_argument("--seed", type=int, default=0, help="another seed plays other hands")
        parser.add_argument("--out", type=Path, help="the file to add to, if not the game's own")

    def handle(self, *args: Any, **options: Any) -> None:
        if not compiler.is_available():
            raise CommandError(f"{compiler.MISSING} Puzzles are found by the expert.")
        from games.bots.coach import mining

        game, known = GAMES[options["game"]], coach_for(options["game"]).themes
        themes = options["theme"] or known
        if unknown := set(themes) - set(known):
            raise CommandError(
                f"{game.name} has no theme {min(unknown)!r}. Try: {', '.join(known)}."
            )
        path = options["out"] or puzzles.file_of(game.name)
        assert path
        try:
            path.touch()
            lines = puzzles.read(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError):
            raise CommandError(f"{path} is not a file of puzzles.") from None
        counts = Counter(line["theme"] for line in lines.values())

        def is_wanted(theme: str) -> bool:
            return theme in themes and counts[theme] < options["each"]

        hands = max(0, options["hands"])
        found = islice(
            mining.mine(
                game,
                game.player_counts[0],
                options["seed"],
                is_wanted,
                easy_too=not options["no_easy"],
            ),
            hands,
        )
        with path.open("a") as file:
            for line in tqdm(found, total=hands, unit="hand", leave=False, disable=None):
                if line and lines.setdefault(puzzles.key_of(line), line) is line:
                    counts[line["theme"]] += 1
                    print(json.dumps(line), file=file, flush=True)
                if not any(map(is_wanted, themes)):
                    break
        for theme in known:
            self.stdout.write(f"{theme}: {counts[theme]}")
