import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.rules.errors import BadRecord, RuleError
from games.rules.game import BySide, HandState, side_count, side_of
from games.rules.match import score_after
from games.rules.records import MAX_BYTES, HandRecord, Record, read_record
from games.rules.replay import Replay, replay


class Command(BaseCommand):
    help = "Check a record against the rules, and print its result."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            record = read_record(_read(options["file"]))
            match = replay(record)
        except RuleError as error:
            if not options["json"]:
                raise CommandError(_tell_refusal(error)) from None
            self.stdout.write(json.dumps({"error": error.as_json()}))
            raise SystemExit(1) from None
        if options["json"]:
            self.stdout.write(json.dumps(match.as_json()))
        else:
            self.stdout.write("\n".join(_tell_match(record, match)))


def _read(name: str) -> bytes:
    """One byte past the limit is enough to know that a record is too large."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"Cannot read {name!r}: {error.strerror}.") from None


def _tell_refusal(error: RuleError) -> str:
    places = {"hand": error.hand, "move": error.move}
    where = "".join(f", {name} {number}" for name, number in places.items() if number)
    return f"The record is refused ({error.code}{where}). {error.message}"


def _tell_match(record: Record, match: Replay) -> Iterator[str]:
    players, options = record.players, record.options
    length = (
        "A fixed number of hands"
        if options.fixed_length
        else f"Target: {options.match_target_points}"
    )
    yield f"{record.game.name.title()} for {players}. {length}."
    changed = [spec.name for spec in options.specs() if getattr(options, spec.name) != spec.default]
    if changed:
        rules = (f"{name} = {json.dumps(getattr(options, name))}" for name in changed)
        yield f"House rules: {', '.join(rules)}."
    sides = (f"side {side} ({_seats(side, players)})" for side in range(side_count(players)))
    yield f"Numbers are given for {', then '.join(sides)}."
    first_number = record.start.hand if record.start else 1
    for number, (hand, end) in enumerate(zip(record.hands, match.hands, strict=True), first_number):
        yield f"\nHand {number}"
        yield from (f"  {line}" for line in _tell_hand(hand, end))
    if match.resigned:
        sides = (f"side {side}" for side in match.resigned)
        yield f"\nResigned by {' and '.join(sides)}, at {_by_side(match.score)}."
        yield f"Side {match.winner} wins the match."
    elif match.winner is None:
        yield f"\nThe match is unfinished, at {_by_side(match.score)}."
    else:
        yield f"\nSide {match.winner} wins the match, {_by_side(match.score)}."


def _tell_hand(hand: HandRecord, end: HandState) -> Iterator[str]:
    yield "The deck matches its proof." if hand.proof else "The deck has no proof."
    if seats := sorted({hand.moves[number - 1][0] for number in hand.bot_moves}):
        yield f"Seats where a bot moved: {', '.join(map(str, seats))}."
    yield from end.story()
    tallies = " ".join(f"{name.title()} {_by_side(won)}." for name, won in end.tallies().items())
    if end.result is None:
        yield f"Unfinished: seat {end.to_act} is to move. {tallies}"
    else:
        points, score = _by_side(end.result.points), _by_side(score_after(end.terms, end.result))
        yield f"Outcome: {end.result.outcome}. {tallies} Points {points}. Score {score}."


def _seats(side: int, players: int) -> str:
    return " and ".join(f"seat {seat}" for seat in range(players) if side_of(seat, players) == side)


def _by_side(amounts: BySide) -> str:
    return (" to " if min(amounts) < 0 else "-").join(map(str, amounts))
