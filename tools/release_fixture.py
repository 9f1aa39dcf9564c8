"""Remake what tests/releases opens: `python -m tools.release_fixture [COMMIT]`.

It installs that commit from git's history and uses its site as people do. It keeps the SQLite
database and the backup that the site wrote, the people's cookies, what each route answered, and
the names that its rules and bots defined.
"""

import argparse
import asyncio
import gzip
import json
import re
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.load.client import Frame, Line, Person, start_match
from benchmarks.load.server import ROOT, Server
from tools.check_wheel import install
from tools.servers import clean_up_when_terminated

PASSWORD = "saffron-and-barberries"
CHAT = "سلام! Your lead, <Ava>."
UNFINISHED = (
    {"game": "pasur", "players": 3, "match_target_points": 21},
    {"players": 2, "match_target_points": 1},
    {"players": 3, "match_target_points": 1},
    {"players": 4, "match_target_points": 2, "turn_seconds": 60},
)
_LIST_ROUTES = """
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.urls import get_resolver
for _, route, *_ in extract_views_from_urlpatterns(get_resolver().url_patterns):
    print("/" + route)
"""
_LIST_NAMES = """
import importlib, inspect, pkgutil, re, games
for found in pkgutil.walk_packages(games.__path__, "games."):
    if found.name.startswith(("games.rules", "games.bots")):
        source = inspect.getsource(importlib.import_module(found.name))
        defined = re.findall(r"(?m)^(?:def |class |(?=\\w+(?::.*)? = ))([A-Za-z]\\w*)", source)
        print(found.name, *defined)
"""


async def play(line: Line, code: str, people: list[Person], until: Callable[[Frame], bool]) -> int:
    """Each person makes their first legal move. Returns the version that was waited for."""
    while True:
        for person in people:
            frame = Frame.of((await line.request(f"/t/{code}/frame/", None, person.headers)).text)
            if until(frame):
                return frame.version
            if frame.moves:
                await person.do(
                    line, f"/t/{code}/move/", move=frame.moves[0], version=frame.version
                )


def is_in_mid_hand(frame: Frame) -> bool:
    return frame.stage == "play" and frame.version > 12 and bool(frame.moves)


async def fill(line: Line, ava: Person, guest: Person, admin: Person) -> dict[str, Any]:
    people = [ava, guest]
    finished = await start_match(
        line, people, bot_level="casual", game="pasur", match_target_points=21
    )
    await play(line, finished, people, lambda frame: frame.stage == "match_over")
    sharing = await ava.do(line, f"/t/{finished}/hands/1/share/")

    lobby = (await guest.do(line, "/tables/new/")).headers["location"].split("/")[2]
    await (await Person.arrive(line, "Cyrus")).do(line, f"/t/{lobby}/sit/")
    await admin.do(line, "/admin/accounts/user/", action="disable", _selected_action=4)

    playing = {}
    for setup in UNFINISHED:
        code = await start_match(line, people, bot_level="casual", **setup)
        await guest.do(line, f"/t/{code}/chat/", text=CHAT)
        playing[code] = await play(line, code, people, is_in_mid_hand)
    shared = re.findall(r"/hand/([\w-]+)/", sharing.text)[0]
    return {"finished": finished, "shared": shared, "lobby": lobby, "playing": playing}


async def visit(
    line: Line, routes: list[str], facts: dict[str, Any], ava: Person, admin: Person
) -> dict[str, Any]:
    """GET every route whose parameters are known. Those that only take a POST answer 405."""
    known = {
        "<str:code>/setup": f"{facts['lobby']}/setup",
        "<str:code>": facts["finished"],
        "<int:number>": "1",
        "hand/<slug:token>": f"hand/{facts['shared']}",
        "<slug:game>": "pasur",
        "<path:object_id>": "2",
        "<id>": "2",
    }
    statuses, documents = {}, {}
    for path in routes:
        for parameter, value in known.items():
            path = path.replace(parameter, value)
        if "<" not in path:
            visitor = admin if path.startswith(("/admin/", "/metrics")) else ava
            reply = await line.request(path, headers=visitor.headers)
            if reply.status < 400 or reply.status == 405:
                statuses[path] = reply.status
            if path.endswith("record.json"):
                documents[path] = json.loads(reply.text)
    return {"statuses": statuses, "records": documents}


async def use(site: Server, hokm: str, line: Line) -> dict[str, Any]:
    site.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    await site.run(
        hokm, "createsuperuser", "--noinput", "--username", "omid", "--email", "omid@hokm.example"
    )
    passwords = dict.fromkeys(("password", "password1", "password2"), PASSWORD)
    signed_up = await Person().do(line, "/accounts/signup/", username="ava", **passwords)
    logged_in = await Person().do(line, "/accounts/login/", username="omid", **passwords)
    ava, admin = (Person(reply.cookies["sessionid"]) for reply in (signed_up, logged_in))
    guest = await Person.arrive(line, "بابک")
    facts = await fill(line, ava, guest, admin)
    routes = (await site.run(hokm, "shell", "--no-imports", "-c", _LIST_ROUTES)).split()
    return {
        "password": PASSWORD,
        "chat": CHAT,
        "cookies": {"ava": ava.session, "بابک": guest.session, "omid": admin.session},
        **facts,
        **await visit(line, routes, facts, ava, admin),
    }


async def make(hokm: str, target: Path) -> None:
    site = Server((hokm, "serve"), PYTHONPATH="")
    site.cwd = site.folder.name
    async with site:
        with Line(site.port) as line:
            facts = await use(site, hokm, line)
        # The site ends with a player connected, so that the last table's timer is running.
        async with await Person(facts["cookies"]["ava"]).watch(
            site.port, list(facts["playing"])[-1]
        ) as socket:
            await socket.recv()
            site.kill()
        await site.run(hokm, "backup", "--overwrite", str(target / "backup.jsonl.gz"))
        names = await site.run(hokm, "shell", "--no-imports", "-c", _LIST_NAMES)
        (target / "python-names.txt").write_text(names)
        file = Path(site.folder.name, "hokm.sqlite3")
        with closing(sqlite3.connect(file)) as database:
            database.execute("VACUUM")
        (target / "hokm.sqlite3.gz").write_bytes(gzip.compress(file.read_bytes()))
    facts["ended_at"] = int(time.time())
    lines = (
        f"{json.dumps(name)}: {json.dumps(fact, ensure_ascii=False)}"
        for name, fact in facts.items()
    )
    (target / "facts.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.release_fixture", description=__doc__)
    parser.add_argument("commit", nargs="?", default="0e3585c")
    commit = parser.parse_args().commit
    target = ROOT / "tests/releases" / commit
    with tempfile.TemporaryDirectory(prefix="hokm-release-") as folder:
        hokm = install(f"git+{ROOT.as_uri()}@{commit}", Path(folder))
        target.mkdir(parents=True, exist_ok=True)
        asyncio.run(make(hokm, target))


if __name__ == "__main__":
    clean_up_when_terminated()
    main()
