"""What a release stored opens whole, from its database and from its backup.

Each folder here was written by the commit that it is named for: see tools/release_fixture.py.
"""

import gzip
import html
import json
import os
import time
import uuid
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
from bs4 import BeautifulSoup

from benchmarks.load.client import Frame
from hokm_site.backups.archive import read_batches, read_header
from tests.ops.commands import hokm
from tests.ops.watching import frame_at
from tests.support.site import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))
WAYS = ["database", "backup", pytest.param("backup-to-postgresql", marks=pytest.mark.servers)]
PLAYERS = ("ava", "بابک")
# Longer than the turn timer that was running when the release stopped.
UPGRADE_SECONDS = 60 * 60
# A restore forgets who was connected, which also stops their tables' timers.
PRESENCE_MODELS = {"games.Worker", "games.Connection"}
PRESENCE_FIELDS = {"seen_at", "edits", "due_at", "deadline"}


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def facts(release):
    return json.loads((release / "facts.json").read_text())


@pytest.fixture(scope="module", params=WAYS)
def upgraded(request, release, facts, tmp_path_factory):
    """The environment of today's site on the release's data, and a backup from before it serves."""
    folder, backup = tmp_path_factory.mktemp("upgraded"), release / "backup.jsonl.gz"
    environment = {
        "DJANGO_SETTINGS_MODULE": "tests.releases.settings",
        "HOKM_TEST_SECONDS_BACK": str(time.time() - facts["ended_at"] - UPGRADE_SECONDS),
        "HOKM_DATA_DIR": str(folder),
        "DATABASE_URL": new_database() if "postgresql" in request.param else "",
        "REDIS_URL": "",
    }
    if request.param == "database":
        database = gzip.decompress((release / "hokm.sqlite3.gz").read_bytes())
        (folder / "hokm.sqlite3").write_bytes(database)
        (folder / "secret_key").write_text(read_header(backup).secret_key)
        succeed("migrate", **environment)
    else:
        succeed("restore", backup, **environment)
    succeed("backup", folder / "upgraded.gz", **environment)
    return environment, folder / "upgraded.gz"


@pytest.fixture(scope="module")
def site(upgraded):
    server = Site(**upgraded[0])
    try:
        server.start()
        yield server
    finally:
        server.kill()


@pytest.fixture
def people(site, facts):
    """Browsers that hold the cookies which the release gave them."""
    with ExitStack() as stack:
        clients = {name: stack.enter_context(site.client()) for name in facts["cookies"]}
        for name, client in clients.items():
            client.cookies.set("sessionid", facts["cookies"][name])
            # A renewed cookie would be dated by the site's clock, and so look expired.
            client.cookies.extract_cookies = lambda response: None
        yield clients


def succeed(*arguments, **environment):
    done = hokm(*arguments, **environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def new_database():
    name, server = f"upgraded_{uuid.uuid4().hex}", os.environ["HOKM_TEST_DATABASE_URL"]
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"{server.rpartition('/')[0]}/{name}"


def rows_by_model(backup):
    found = defaultdict(list)
    for model, fields, rows in read_batches(backup):
        found[model] += [dict(zip(fields, row, strict=True)) for row in rows]
    return found


def test_every_row_is_kept_with_every_value(release, upgraded):
    before, after = rows_by_model(release / "backup.jsonl.gz"), rows_by_model(upgraded[1])
    assert {"games.Move", "sessions.Session", "admin.LogEntry"} <= before.keys()
    for model in before.keys() - PRESENCE_MODELS:
        fields = before[model][0].keys() - PRESENCE_FIELDS
        kept = [{name: row[name] for name in fields} for row in after[model]]
        for row in before[model]:
            assert {name: row[name] for name in fields} in kept, model


def test_each_finished_match_has_its_result(upgraded):
    rows = rows_by_model(upgraded[1])
    finished = [table for table in rows["games.Table"] if table["status"] == "finished"]
    ends = {table["id"]: (table["score"], table["winner"]) for table in finished}
    results = {row["table_id"]: (row["points"], row["winner"]) for row in rows["games.Result"]}
    assert results == ends != {}
    owners = [
        (seat["number"], seat["user_id"]) for seat in rows["games.Seat"] if seat["table_id"] in ends
    ]
    players = [(player["seat"], player["user_id"]) for player in rows["games.ResultPlayer"]]
    assert Counter(players) == Counter(owners)


def test_everybody_stays_logged_in_and_passwords_hold(site, facts, people):
    for name, client in people.items():
        page = BeautifulSoup(client.get("/accounts/").text, "html.parser")
        assert page.select_one("[name=display_name]")["value"] == name
    with site.client() as client:
        form = {"username": "ava", "password": facts["password"]}
        assert client.post("/accounts/login/", data=form).headers["Location"] == "/"


def test_every_route_still_answers(facts, people):
    for path, before in facts["statuses"].items():
        visitor = people["omid" if path.startswith(("/admin/", "/metrics")) else "ava"]
        now = visitor.get(path).status_code
        # Sign-up sends on somebody who has an account, and a review answers 202 until it is ready.
        may_differ = path.endswith(("/signup/", "/review/"))
        assert now == before or (may_differ and now < 400), path


def test_records_read_the_same_and_a_shared_hand_stays_public(site, facts, people):
    for path, record in facts["records"].items():
        assert people["بابک"].get(path).json() == record
    assert site.client().get(f"/hand/{facts['shared']}/").status_code == 200


def test_the_lobby_can_be_started(facts, people):
    assert people["بابک"].post(f"/t/{facts['lobby']}/start/").status_code == 302
    assert Frame.of(people["بابک"].get(f"/t/{facts['lobby']}/frame/").text).stage != "lobby"


def test_matches_in_mid_hand_play_on_to_their_ends(site, facts, people, upgraded):
    for code, version in facts["playing"].items():
        assert html.escape(facts["chat"]) in people["ava"].get(f"/t/{code}/").text
        with ExitStack() as stack:
            sockets = [stack.enter_context(site.socket(people[name], code)) for name in PLAYERS]
            frames = [frame_at(socket, version) for socket in sockets]
            # Nobody's turn or seat was taken while the site was away.
            assert [frame.version for frame in frames] == [version, version]
            assert any(frame.moves for frame in frames)
            while frames[0].stage != "match_over":
                for name, frame in zip(PLAYERS, frames, strict=True):
                    if frame.moves:
                        form = {"move": frame.moves[0], "version": frame.version}
                        assert people[name].post(f"/t/{code}/move/", data=form).status_code == 204
                frames = next_frames(sockets, frames)
    assert "Differences: 0" in succeed("audit", **upgraded[0])


def next_frames(sockets, frames):
    """A later frame from each socket, all of one version. A socket may skip some."""
    version = frames[0].version + 1
    while any(frame.version < version for frame in frames):
        frames = [
            frame if frame.version >= version else frame_at(socket, version)
            for socket, frame in zip(sockets, frames, strict=True)
        ]
        version = max(frame.version for frame in frames)
    return frames
