"""The commands, flags and settings of commit 0e3585c. test_stored_data.py uses `restore`."""

import io
import json
import runpy
import sys
from functools import reduce
from ipaddress import ip_network
from operator import getitem
from pathlib import Path

import pytest
from django.core.management import call_command, get_commands, load_command_class

from tests.support.site import ROOT
from tests.support.tables import new_user, play_hand, start_table

RECORD = ROOT / "docs/sample-record.json"
# A variable, a value for it, the path of a Django setting, and what that must then be.
SETTINGS = [
    ("HOKM_URL", "https://hokm.example", "CSRF_TRUSTED_ORIGINS", ["https://hokm.example"]),
    ("HOKM_ALLOWED_HOSTS", "a.example, b.example", "ALLOWED_HOSTS -1", "b.example"),
    ("HOKM_PROXIES", "10.0.0.0/8", "HOKM_PROXIES", [ip_network("10.0.0.0/8")]),
    ("HOKM_METRICS_TOKEN", "token", "HOKM_METRICS_TOKEN", "token"),
    ("HOKM_DATA_DIR", "data", "DATABASES default NAME", Path("data/hokm.sqlite3")),
    ("DATABASE_URL", "postgres://me:p%2Fw@db.example/hokm", "DATABASES default PASSWORD", "p/w"),
    (
        "REDIS_URL",
        "unix:///run/redis",
        "CHANNEL_LAYERS default CONFIG hosts 0",
        "unix:///run/redis",
    ),
    ("HOKM_REDIS_PREFIX", "family", "HOKM_REDIS_PREFIX", "family"),
    ("HOKM_SECRET_KEY", "key", "SECRET_KEY", "key"),
    ("EMAIL_URL", "smtps://mail.example", "EMAIL_PORT", 465),
    ("HOKM_EMAIL_FROM", "us@hokm.example", "DEFAULT_FROM_EMAIL", "us@hokm.example"),
    ("HOKM_PACE", "0.5", "HOKM_PACE", 0.5),
    ("HOKM_TIME_ZONE", "Asia/Tehran", "TIME_ZONE", "Asia/Tehran"),
    ("HOKM_RATE_LIMITS", "off", "HOKM_RATE_LIMITS", False),
]


def run(line, *more):
    printed = io.StringIO()
    call_command(*line.split(), *map(str, more), stdout=printed, stderr=io.StringIO())
    return printed.getvalue()


@pytest.mark.parametrize(("name", "value", "path", "expected"), SETTINGS)
def test_a_variable_still_decides_its_setting(monkeypatch, tmp_path, name, value, path, expected):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "")
    monkeypatch.setenv(name, value)
    keys = [int(key) if key[-1].isdigit() else key for key in path.split()]
    found = reduce(getitem, keys, runpy.run_path(ROOT / "hokm_site/settings.py"))
    assert found == (tmp_path / expected if isinstance(expected, Path) else expected)


def test_serve_takes_its_flags_and_their_variables(monkeypatch):
    def parse(line):
        parser = load_command_class(get_commands()["serve"], "serve").create_parser("hokm", "serve")
        options = parser.parse_args(line.split())
        return options.host, options.port, options.workers

    assert parse("") == ("127.0.0.1", 8000, 1)
    monkeypatch.setenv("HOKM_HOST", "::1")
    monkeypatch.setenv("HOKM_PORT", "8001")
    assert parse("") == ("::1", 8001, 1)
    assert parse("--host localhost --port 8002 --workers 3") == ("localhost", 8002, 3)


def test_replay():
    assert run("replay", RECORD).strip()
    assert json.loads(run("replay --json", RECORD))["hands"]


def test_advise(monkeypatch):
    record = json.loads(RECORD.read_text())
    record["hands"][-1]["moves"] = []
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(record).encode())))
    assert run("advise --bot casual --seed 1").startswith("trump ")


def test_arena():
    flags = "--players 3 --deals 2 --matches 1 --seed 1 --workers 1 --json"
    result = json.loads(run(f"arena casual casual --game pasur --option sur_points=10 {flags}"))
    assert (result["game"], result["players"], result["options"]["sur_points"]) == ("pasur", 3, 10)


def test_audit_cleanup_backup_and_restore(transactional_db, tmp_path):
    table = start_table([new_user()])
    play_hand(table)
    assert "Hands replayed: 1. Differences: 0" in run("audit", table.code)
    assert run("cleanup --dry-run") and run("cleanup")
    run("backup", tmp_path / "site.gz")
    run("backup --overwrite", tmp_path / "site.gz")
    assert "Restored" in run("restore --overwrite", tmp_path / "site.gz")
