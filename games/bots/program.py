"""Somebody's own program as a player of the arena, as docs/contributors/own-bot.md describes."""

import atexit
import json
import shlex
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from queue import Empty, SimpleQueue
from typing import Any
from uuid import UUID, uuid4

from games.rules.errors import RuleError, quote
from games.rules.game import HandState, View
from games.rules.moves import Move
from games.rules.options import Options

DEFAULT_SECONDS = 10.0
_LONGEST_ANSWER = 2000
_SECONDS_TO_EXIT = 1


class ProgramError(Exception):
    """A program could not start, or gave no legal move in time."""


def view_line(view: View) -> str:
    return json.dumps({"game": view.game, **_as_json(view)})


def _as_json(value: Any) -> Any:
    if isinstance(value, Move):
        return str(value)
    if isinstance(value, Options):
        return {spec.name: getattr(value, spec.name) for spec in value.specs()}
    if is_dataclass(value):
        return {part.name: _as_json(getattr(value, part.name)) for part in fields(value)}
    if hasattr(value, "_asdict"):
        return {name: _as_json(part) for name, part in value._asdict().items()}
    return list(map(_as_json, value)) if isinstance(value, tuple) else value


class _Process:
    """A thread does the talking, since a stuck program blocks a write as well as a read."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._child = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._talk, daemon=True).start()

    def _talk(self) -> None:
        assert self._child.stdin and self._child.stdout
        with suppress(OSError), self._child.stdout as answers, self._child.stdin as questions:
            while question := self._questions.get():
                questions.write(question)
                questions.flush()
                self._answers.put(answers.readline(_LONGEST_ANSWER))
        self._answers.put(b"")

    def ask(self, line: str, seconds: float) -> str:
        """Empty if the program has ended. Raises `Empty` if it takes too long."""
        self._questions.put(f"{line}\n".encode())
        return self._answers.get(timeout=seconds).decode(errors="replace")

    def close_input(self) -> None:
        self._questions.put(b"")

    def stop(self) -> int:
        """Returns the exit status."""
        self.close_input()
        with suppress(subprocess.TimeoutExpired):
            return self._child.wait(_SECONDS_TO_EXIT)
        self._child.kill()
        return self._child.wait()


# The arena sends a copy of a player with every task, so the processes are kept outside it.
_running: dict[tuple[UUID, int], _Process] = {}


@atexit.register
def stop_programs() -> None:
    for process in _running.values():
        process.close_input()
    while _running:
        _running.popitem()[1].stop()


@dataclass(frozen=True, slots=True)
class Program:
    """Each seat has a process of its own, so that none is shown its partner's cards."""

    command: str
    seconds: float = DEFAULT_SECONDS
    identity: UUID = field(default_factory=uuid4)

    def __call__(self, state: HandState, seed: int) -> Move:
        # The seed comes from the same source as the deck, so it is not passed on.
        seat = state.to_act
        assert seat is not None
        line, process = view_line(state.view(seat)), self._process(seat)
        try:
            answer = process.ask(line, self.seconds)
            if answer:
                move = state.parse_move(answer.strip())
                state.apply(seat, move)
                return move
            fault = f"ended with status {process.stop()}, and gave no answer."
        except Empty:
            fault = f"gave no answer in {self.seconds:g} s. Does it flush each line?"
        except RuleError as error:
            fault = f"answered {quote(answer.strip())}, which is illegal. {error.message}"
        process.stop()
        del _running[self.identity, seat]
        raise ProgramError(f"{self.command!r} in seat {seat} {fault}\nIt had been sent:\n{line}")

    def _process(self, seat: int) -> _Process:
        if (self.identity, seat) not in _running:
            try:
                _running[self.identity, seat] = _Process(shlex.split(self.command))
            except (OSError, ValueError) as error:
                raise ProgramError(f"{self.command!r} could not be started: {error}") from None
        return _running[self.identity, seat]
