"""A command as a player of the arena."""

import json
import os
import random
import re
import shlex
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError

from games.bots.program import view_line
from games.rules.chance import Chance
from games.rules.registry import GAMES
from tests.bots.positions import random_hand
from tests.bots.test_commands import arena, standing
from tests.rules.table import terms_for
from tests.setups import SEARCHED_SETUPS, cards_seen

PAGE = (Path(__file__).parents[2] / "docs/contributors/own-bot.md").read_text()
EXAMPLE = PAGE.split("```python\n")[1].split("```")[0]
ONE_DEAL = ("--deals", "1", "--matches", "0")
# It writes down what it is sent, in a file named after its process.
NOTE_TAKER = """
import json, os, pathlib, sys
with pathlib.Path(__file__).with_name(f"{os.getpid()}.log").open("w", buffering=1) as log:
    for line in sys.stdin:
        log.write(line)
        print(json.loads(line)["legal"][0], flush=True)
"""
NEVER_ENDS = "import threading; threading.Event().wait()"


@pytest.fixture
def program(tmp_path):
    def command(code):
        (path := tmp_path / "My Bot.py").write_text(code)
        return shlex.join([sys.executable, "-S", str(path)])

    return command


def is_running(log):
    try:
        os.kill(int(log.stem), 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.parametrize("players", ["2", "3", "4"])
def test_the_example_in_the_docs_has_twenty_lines_and_plays_hokm(program, players):
    found = standing(program(EXAMPLE), "random", "--players", players, *ONE_DEAL)
    assert len(EXAMPLE.splitlines()) == 20
    assert (found["a"], found["hands"]) == (program(EXAMPLE), 6 if players == "3" else 2)


def test_a_programs_result_does_not_depend_on_the_number_of_workers(program, tmp_path):
    arguments = (program(NOTE_TAKER), "casual", "--deals", "4", "--matches", "0")
    assert arena(*arguments, "--workers", "2") == arena(*arguments, "--workers", "1")
    assert not any(map(is_running, tmp_path.glob("*.log")))


@pytest.mark.parametrize("game", ["hokm", "pasur", "shelem"])
def test_each_process_is_shown_one_seat_of_one_player(program, tmp_path, game):
    command = program(NOTE_TAKER)
    found = standing(command, command, "--game", game, "--players", "4", *ONE_DEAL)
    logs = [log.read_text().splitlines() for log in tmp_path.glob("*.log")]
    seats = [{json.loads(line)["seat"] for line in lines} for lines in logs]
    assert sorted(seats, key=min) == [{0}, {0}, {1}, {1}, {2}, {2}, {3}, {3}]
    assert found["hands_won"]["mean"] == 0.5


@pytest.mark.parametrize(("name", "players", "options"), SEARCHED_SETUPS)
def test_a_line_names_no_unseen_card_and_no_field_that_the_docs_lack(name, players, options):
    def keys(value):
        parts = value.values() if isinstance(value, dict) else value
        inner = (key for part in parts if isinstance(part, dict | list) for key in keys(part))
        return {*inner, *(value if isinstance(value, dict) else ())}

    game, (states, moves) = GAMES[name], random_hand(name, players, options, seed=3)
    terms = terms_for(game, players, random.Random(3).randrange(players), **options)
    deck = game.shuffle(players, Chance("3"), terms.options)
    made = [(state.to_act, str(move)) for state, move in zip(states, moves, strict=False)]
    documented = {*re.findall(r"`(\w+)`", PAGE), *(spec.name for spec in terms.options.specs())}
    for number, state in enumerate(states[:-1]):
        line = view_line(state.view(state.to_act))
        named = set(re.findall(r"\b[2-9TJQKAX][SHDCRB]\b", line))
        assert set(state.hands[state.to_act]) <= named
        assert named <= cards_seen(game, terms, deck, made[:number], state.to_act)
        assert keys(json.loads(line)) <= documented


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("raise SystemExit(3)", "ended with status 3, and gave no answer"),
        ("input(); print('trump S', flush=True)", "ended with status 0"),
        ("input(); print('hello')", "answered 'hello', which is illegal. 'hello' is not a move"),
        ("input(); print('play AS')", "answered 'play AS', which is illegal"),
        ("input(); print()", "answered '', which is illegal"),
        ("input(); open(1, 'wb').write(b'\\xff' * 3000)", "which is illegal"),
    ],
)
def test_a_fault_is_reported_with_the_seat_and_what_it_was_sent(program, code, fault):
    with pytest.raises(CommandError, match=f"in seat 0 .*{fault}") as caught:
        standing("casual", program(code), *ONE_DEAL)
    assert json.loads(str(caught.value).splitlines()[-1])["seat"] == 0


def test_a_program_that_never_answers_is_reported_and_killed(program, tmp_path):
    command = program(NOTE_TAKER.replace("log.write(line)", NEVER_ENDS))
    with pytest.raises(CommandError, match=r"gave no answer in 0\.05 s"):
        standing(command, "casual", "--move-seconds", "0.05", *ONE_DEAL)
    assert not any(map(is_running, tmp_path.glob("*.log")))


def test_a_fault_in_a_worker_is_reported_too(program, tmp_path):
    in_a_later_hand = "log.write(line); assert not any(json.loads(line)['terms']['score'])"
    command = program(NOTE_TAKER.replace("log.write(line)", in_a_later_hand))
    with pytest.raises(CommandError, match="ended with status 1"):
        arena(command, "casual", "--deals", "2", "--matches", "2", "--workers", "2")
    # One that was only being started as its worker was stopped ends by itself, a moment later.
    asked = [log for log in tmp_path.glob("*.log") if log.stat().st_size]
    assert asked
    assert not any(map(is_running, asked))


def test_a_contest_in_which_everybody_always_passes_is_given_up(program):
    command = program("import sys\nfor line in sys.stdin: print('pass', flush=True)")
    with pytest.raises(CommandError, match="threw in 500 deals running"):
        standing(command, command, "--game", "shelem", *ONE_DEAL)


@pytest.mark.parametrize("command", ["./no-such-bot", "python 'bot.py"])
def test_a_command_that_cannot_start_is_reported(command):
    with pytest.raises(CommandError, match="could not be started"):
        standing(command, "casual", *ONE_DEAL)


@pytest.mark.parametrize("seconds", ["0", "nan", "inf"])
def test_the_time_for_a_move_must_be_a_real_limit(seconds):
    with pytest.raises(CommandError, match="--move-seconds must be above 0"):
        standing("casual", "casual", "--move-seconds", seconds)


def test_without_numba_a_program_still_meets_the_plain_opponents(program, monkeypatch):
    monkeypatch.setattr("games.rules.compiler.is_available", lambda: False)
    assert standing(program(EXAMPLE), "counting", *ONE_DEAL)["hands"] == 2
    with pytest.raises(CommandError, match="counting and commands can play here"):
        standing(program(EXAMPLE), "strong", *ONE_DEAL)
