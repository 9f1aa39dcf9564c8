"""None of these tests may touch the database: pytest-django fails any that does."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.rules.records import MAX_BYTES
from tests.rules.table import random_match
from tests.setups import SETUPS

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "docs" / "sample-record.json"
DOC = (ROOT / "docs/contributors/records.md").read_text(encoding="utf-8")


def printed(*arguments):
    call_command("replay", *arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def refusal(path):
    with pytest.raises(SystemExit) as stopped:
        call_command("replay", path, "--json", stdout=(out := io.StringIO()))
    assert stopped.value.code == 1
    return json.loads(out.getvalue())["error"]


@pytest.fixture
def saved(tmp_path):
    def save(record):
        (path := tmp_path / "بازی ما.json").write_text(json.dumps(record))
        return str(path)

    return save


@pytest.fixture
def usurped():
    """The sample, with trump named by the Hakem's partner."""
    record = json.loads(SAMPLE.read_text())
    record["hands"][0]["moves"][0][0] = 1
    return record


def test_the_examples_in_the_docs_are_what_the_command_prints(monkeypatch):
    monkeypatch.chdir(ROOT)
    for_people, as_json = re.findall(r"\$ hokm replay (.*?)\n(.*?)```", DOC, re.DOTALL)
    for arguments, output in (for_people, as_json):
        assert printed(*arguments.split()) == output


def test_a_refusal_is_printed_as_the_docs_show(saved, usurped):
    assert json.dumps({"error": refusal(saved(usurped))}) in DOC


def test_a_person_is_told_where_the_fault_is(saved, usurped):
    with pytest.raises(CommandError, match=r"not_hakem, hand 1, move 1.*Only the Hakem"):
        printed(saved(usurped))


@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_a_match_of_any_game_is_told_to_its_end(saved, name, players, options):
    record, _ = random_match(name, players, options, seed=3)
    path = saved(record.as_json())
    result, story = json.loads(printed(path, "--json")), printed(path)
    assert len(result["hands"]) == story.count("Outcome:") == len(record.hands)
    score = (" to " if min(result["score"]) < 0 else "-").join(map(str, result["score"]))
    assert story.endswith(f"Side {result['winner']} wins the match, {score}.\n")


def test_an_unfinished_hand_from_the_middle_of_a_match_is_told_as_such(saved):
    record = {**json.loads(SAMPLE.read_text()), "start": {"hand": 2, "score": [1, 0]}}
    del record["hands"][0]["moves"][3:], record["hands"][0]["proof"]
    story = printed(saved(record))
    for told in ("Hand 2", "no proof", "AD 2D so far", "seat 1 is to move", "unfinished, at 1-0"):
        assert told in story


def test_a_missing_file_or_a_folder_is_refused_by_name(tmp_path):
    for path in (str(tmp_path / "missing.json"), str(tmp_path)):
        error = refusal(path)
        assert (error["code"], error["hand"], error["move"]) == ("bad_record", None, None)
        assert path in error["message"]


def test_no_more_of_a_huge_input_is_read_than_shows_it_to_be_too_large(monkeypatch):
    huge = io.BytesIO(b" " * 3 * MAX_BYTES)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(huge))
    assert "too large" in refusal("-")["message"]
    assert huge.tell() == MAX_BYTES + 1


def test_the_real_command_reads_standard_input_and_makes_no_database(tmp_path, usurped):
    def run(data):
        return subprocess.run(
            [sys.executable, ROOT / "manage.py", "replay", "-", "--json"],
            input=data,
            capture_output=True,
            env={
                **os.environ,
                "DJANGO_SETTINGS_MODULE": "hokm_site.settings",
                "HOKM_DATA_DIR": str(tmp_path),
            },
        )

    good, bad = run(SAMPLE.read_bytes()), run(json.dumps(usurped).encode())
    assert (good.returncode, json.loads(good.stdout)["winner"]) == (0, 1)
    assert (bad.returncode, json.loads(bad.stdout)["error"]["code"]) == (1, "not_hakem")
    assert good.stderr == bad.stderr == b""
    assert not list(tmp_path.rglob("*.sqlite3"))
