"""`advise` and `arena`. None of these tests is given a database."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.bots import choose
from games.bots.intervals import average, share
from games.rules.records import MAX_BYTES, HandRecord, Record
from tests.rules.table import HOKM, hokm, move, random_match, stacked

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
FIVE = "AD KD 9D 4D 3C"


def record_line(*moves):
    hand = HandRecord(0, stacked(FIVE), moves)
    return json.dumps(Record(HOKM, 4, HOKM.options_type(), (hand,)).as_json()).encode()


@pytest.fixture
def advise(monkeypatch):
    def run(data, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        out, status = io.StringIO(), 0
        try:
            call_command("advise", *(arguments or ("--bot", "casual")), stdout=out)
        except SystemExit as stop:
            status = stop.code
        return out.getvalue().splitlines(), status

    return run


def arena(*arguments):
    call_command("arena", *arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def standing(*arguments):
    return json.loads(arena("--workers", "1", "--json", *arguments))


def test_advise_answers_each_line_before_it_reads_the_next():
    command = [*MANAGE, "advise", "--bot", "casual"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as adviser:
        for _ in range(2):
            adviser.stdin.write(record_line() + b"\n")
            adviser.stdin.flush()
            assert adviser.stdout.readline() == b"trump D\n"
    assert adviser.returncode == 0


def test_advice_depends_on_the_level_the_seed_and_the_view_and_not_on_earlier_lines(advise):
    expected = str(choose("strong", move(hokm(FIVE), "trump D").view(0), seed=7))
    line = record_line((0, "trump D"))
    lines, _ = advise(b"\n".join([line, record_line(), line]), "--bot", " Strong", "--seed", "7")
    assert lines == [expected, "trump D", expected]


def test_advise_takes_a_bom_windows_line_ends_and_blank_lines(advise):
    data = b"\xef\xbb\xbf" + record_line() + b"\r\n \r\n\n" + record_line()
    assert advise(data) == (["trump D", "trump D"], 0)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        pytest.param(b"{oops", "bad_record", id="not-json"),
        pytest.param(b"\xff\xfe\xfd", "bad_record", id="not-text"),
        pytest.param(b" " * (3 * MAX_BYTES) + b"{}", "bad_record", id="too-long"),
        pytest.param(
            b'{"format": 1, "game": "hokm", "players": 4, "hands": []}', "bad_record", id="no-hand"
        ),
        pytest.param(record_line((1, "trump S")), "not_hakem", id="illegal"),
        pytest.param(
            json.dumps(random_match("hokm", 4, {}, 1)[0].as_json()).encode(),
            "wrong_stage",
            id="finished",
        ),
    ],
)
def test_advise_refuses_a_bad_line_and_carries_on(advise, line, code):
    (refusal, answer), status = advise(line + b"\n" + record_line())
    assert (json.loads(refusal)["error"]["code"], answer, status) == (code, "trump D", 1)


def test_advise_names_the_levels_when_given_another(advise):
    with pytest.raises(CommandError, match=r"'random'.*casual, strong, expert"):
        advise(b"", "--bot", "random")


@pytest.mark.parametrize("game", ["hokm", "pasur"])
@pytest.mark.parametrize("players", ["2", "3", "4"])
def test_a_bot_is_exactly_even_with_itself_on_duplicate_deals(game, players):
    found = standing(*f"random random --game {game} --players {players} --deals 3".split())
    assert found["hands"] == (18 if players == "3" else 6)
    assert found["points_a_hand"]["mean"] == pytest.approx(0)
    assert found["hands_won"]["mean"] == found["matches_won"]["mean"] == 0.5


def test_the_arena_shows_which_bot_is_better_and_is_the_same_from_the_other_side():
    ahead, behind = (
        standing(*pair, "--deals", "25", "--matches", "0")
        for pair in (("casual", "random"), ("random", "casual"))
    )
    assert ahead["hands_won"]["low"] > 0.5 and ahead["points_a_hand"]["low"] > 0
    assert behind["points_a_hand"]["high"] == pytest.approx(-ahead["points_a_hand"]["low"])
    assert ahead["matches_won"] is None


def test_the_arenas_result_does_not_depend_on_the_number_of_workers():
    arguments = ("casual", "random", "--deals", "6", "--option", "low_hand_redeal=TRUE")
    told = arena(*arguments, "--workers", "2")
    assert told == arena(*arguments, "--workers", "1")
    assert told.count("95% interval") == 3


def test_the_arenas_own_players_play_under_house_rules():
    rules = ("--option", "hand_target_tricks=2", "--option", "no_trump_calls=true")
    found = standing("all-seeing", "policy", "--deals", "1", "--matches", "0", *rules)
    assert (found["hands"], found["options"]["hand_target_tricks"]) == (2, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("casual wizard", "No bot is called 'wizard'"),
        ("casual casual --game chess", "No game is called 'chess'"),
        ("casual casual --players 5", "2, 3, 4 players"),
        ("casual casual --deals 0", "--deals must be from 1"),
        ("casual casual --matches -1", "--matches must be from 0"),
        ("casual casual --workers 0", "--workers must be from 1"),
        ("casual casual --option baam", "NAME=VALUE"),
        ("casual casual --option sur_points=3", "No option is called 'sur_points'"),
        ("casual casual --players 3 --option baam=true", "two or four players"),
    ],
)
def test_the_arena_refuses_bad_arguments_by_name(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        arena(*arguments.split())


def test_intervals_match_the_textbook():
    assert average([1, 2, 3, 4, 5]) == pytest.approx((3, 1.037, 4.963), abs=0.002)
    assert share([1] * 80 + [0] * 20) == pytest.approx((0.8, 0.711, 0.867), abs=0.002)
    assert share([1] * 10) == pytest.approx((1, 0.722, 1), abs=0.002)
    assert average([2]) == (2, None, None)
