import json
import os
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots.arena import PLAYERS, Contest, NoEnd, Player, Standing, find_player, hold
from games.bots.intervals import Estimate
from games.bots.levels import OPPONENTS, UnknownLevel
from games.bots.program import DEFAULT_SECONDS, Program, ProgramError
from games.rules import compiler
from games.rules.errors import RuleError
from games.rules.registry import DEFAULT_GAME, GAMES, PLUGINS, find_game

_DEALS_A_MATCH = 20
_MOST = 1_000_000
_MOST_SECONDS = 86_400
_PLAIN = ("casual", "random", *OPPONENTS)
_A_COMMAND = 'a command with a space or a slash in it, such as "python bot.py" or ./bot'


class Command(BaseCommand):
    help = "Play two bots against each other on duplicate deals, and print how the first did."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name in "AB":
            parser.add_argument(
                name.lower(), metavar=name, help=f"{', '.join(PLAYERS)}, or {_A_COMMAND}"
            )
        parser.add_argument("--game", default=DEFAULT_GAME.name, help=", ".join(GAMES))
        parser.add_argument("--players", type=int, help="default: the game's usual number")
        parser.add_argument(
            "--deals", type=int, default=200, help="each played from every side (default: 200)"
        )
        parser.add_argument(
            "--matches",
            type=int,
            help=f"whole matches, each played from every side (default: deals/{_DEALS_A_MATCH})",
        )
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="a house rule, such as baam=true; may be repeated",
        )
        parser.add_argument("--seed", type=int, default=0, help="default: 0")
        parser.add_argument("--workers", type=int, help="processes (default: one a core)")
        parser.add_argument(
            "--move-seconds",
            type=float,
            default=DEFAULT_SECONDS,
            help=f"how long a command may take over a move (default: {DEFAULT_SECONDS:g})",
        )
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        a, b = (_tidied(options[name]) for name in "ab")
        if not 0 < options["move_seconds"] <= _MOST_SECONDS:
            raise CommandError(f"--move-seconds must be above 0 and at most {_MOST_SECONDS:,}.")
        try:
            contest = _contest(a, b, options)
        except RuleError as error:
            raise CommandError(error) from None
        except UnknownLevel as error:
            raise CommandError(f"{error} A player may also be {_A_COMMAND}.") from None
        if any(map(_is_compiled, (a, b))) and not compiler.is_available():
            plain = ", ".join(_PLAIN)
            raise CommandError(f"{compiler.MISSING} Only {plain} and commands can play here.")
        deals = _count(options, "deals", 1, _MOST, default=0)
        matches = _count(options, "matches", 0, _MOST, default=max(1, deals // _DEALS_A_MATCH))
        workers = _count(options, "workers", 1, 256, default=os.cpu_count() or 1)
        try:
            standing = hold(contest, deals, matches, min(workers, max(deals, matches)))
        except (ProgramError, NoEnd) as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped before the end.", returncode=130) from None
        if options["json"]:
            self.stdout.write(json.dumps({"a": a, "b": b, **_as_json(contest, deals, standing)}))
        else:
            game = f"{contest.game.name.title()} for {contest.players}"
            self.stdout.write(f"{a} against {b}: {game}, {deals} deals, seed {contest.seed}")
            self.stdout.write("\n".join(_tell(standing)))


def _is_command(player: str) -> bool:
    return any(mark in player for mark in (" ", "/", os.sep))


def _is_compiled(player: str) -> bool:
    return player not in _PLAIN and not _is_command(player)


def _tidied(player: str) -> str:
    player = player.strip()
    return player if _is_command(player) else player.lower()


def _player(name: str, game: str, seconds: float) -> Player:
    if name in OPPONENTS and not PLUGINS[game].opponents:
        raise CommandError(f"{name} does not play {game}.")
    return Program(name, seconds) if _is_command(name) else find_player(name)


def _contest(a: str, b: str, options: dict[str, Any]) -> Contest:
    usual = GAMES.get(options["game"].strip().lower(), DEFAULT_GAME).player_counts[0]
    players = usual if options["players"] is None else options["players"]
    game = find_game(options["game"], players)
    house_rules = game.options_type.parse(dict(map(_house_rule, options["option"])), players)
    first, second = (_player(name, game.name, options["move_seconds"]) for name in (a, b))
    return Contest(first, second, game, players, house_rules, options["seed"])


def _house_rule(text: str) -> tuple[str, object]:
    name, _, value = text.lower().partition("=")
    try:
        return name.strip(), json.loads(value)
    except (ValueError, RecursionError):
        raise CommandError(
            f"--option takes NAME=VALUE, with a number, true or false, not {text!r}."
        ) from None


def _count(options: dict[str, Any], name: str, least: int, most: int, default: int) -> int:
    count: int = default if options[name] is None else options[name]
    if not least <= count <= most:
        raise CommandError(f"--{name} must be from {least} to {most:,}, not {count}.")
    return count


def _as_json(contest: Contest, deals: int, standing: Standing) -> dict[str, Any]:
    return {
        "game": contest.game.name,
        "players": contest.players,
        "options": contest.options.as_json(),
        "seed": contest.seed,
        "deals": deals,
        **{
            name: value._asdict() if isinstance(value, Estimate) else value
            for name, value in standing._asdict().items()
        },
    }


def _tell(standing: Standing) -> Iterator[str]:
    rows = (
        ("Points a hand", standing.points_a_hand, "+.3f", f"{standing.hands} hands"),
        ("Hands won", standing.hands_won, ".1%", f"{standing.hands} hands"),
        ("Matches won", standing.matches_won, ".1%", f"{standing.matches} matches"),
    )
    for title, estimate, form, played in rows:
        if estimate:
            mean, low, high = ("" if n is None else format(n, form) for n in estimate)
            interval = f"95% interval {low} to {high}" if low else "too few for an interval"
            yield f"{title:<14}{mean:>8}   {interval} ({played})"
