import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any, BinaryIO

from django.core.management.base import BaseCommand, CommandError

from games.bots import choose
from games.bots.levels import LEVELS, UnknownLevel
from games.rules import compiler
from games.rules.errors import BadRecord, RuleError, WrongStage
from games.rules.game import View
from games.rules.records import MAX_BYTES, read_record
from games.rules.replay import replay

_LONGEST_LINE = MAX_BYTES + len(b"\r\n")


class Command(BaseCommand):
    help = "Read unfinished records, one a line, and print for each the move of the seat to act."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--bot", required=True, metavar="LEVEL", help=", ".join(LEVELS))
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")

    def handle(self, *args: Any, **options: Any) -> None:
        level = options["bot"].strip().lower()
        if level not in LEVELS:
            raise CommandError(UnknownLevel(options["bot"]))
        if level != "casual" and not compiler.is_available():
            raise CommandError(f"{compiler.MISSING} Use --bot casual.")
        any_refused = False
        for line in _lines(sys.stdin.buffer):
            try:
                answer = str(choose(level, _view_to_act(line), options["seed"]))
            except RuleError as error:
                answer, any_refused = json.dumps({"error": error.as_json()}), True
            self.stdout.write(answer)
            self.stdout.flush()
        if any_refused:
            raise SystemExit(1)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Lines that are not blank. Of one past the limit, only enough is kept to refuse it."""
    while line := stream.readline(_LONGEST_LINE):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(_LONGEST_LINE)
        line = line.removesuffix(b"\n").removesuffix(b"\r")
        if len(line) > MAX_BYTES or line.decode("utf-8-sig", "replace").strip():
            yield line


def _view_to_act(line: bytes) -> View:
    hands = replay(read_record(line)).hands
    if not hands:
        raise BadRecord("The record has no hand, so there is no move to make.")
    if hands[-1].to_act is None:
        raise WrongStage("The last hand is over, so no seat is to act.", hand=len(hands))
    return hands[-1].view(hands[-1].to_act)
