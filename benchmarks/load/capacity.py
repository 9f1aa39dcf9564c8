"""How many people a server holds: at tables of four, alone with bots, and on a mixed evening."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable

from benchmarks.load.bench import Bench
from benchmarks.load.client import Line, Person, company, start_match
from benchmarks.load.players import Habits, Players
from benchmarks.load.server import MANAGE, ROOT, Server
from benchmarks.load.tables import LONG_MATCH

FIRST_RELEASE = "0e3585c"
TRIAL_SECONDS = 20
STEP = 50
"""Tables or people that are added after each trial."""
_SOCKET = re.compile(r'data-socket="([^"]+)"')
_FLAKY = Habits(reconnects_after=120)
_LEARNING = Habits(hints=0.1, reconnects_after=120)

Grow = Callable[[Players, Line], Awaitable[object]]


async def with_bots(bench: Bench) -> None:
    async with bench.server(HOKM_PACE="1") as site:
        people = await _most_held(bench, site, "tables of four people", _four_people)
    async with bench.server(HOKM_PACE="1") as site:
        bots = await _most_held(bench, site, "tables with bots", _alone)
    if bench.postgres:
        async with bench.server((*MANAGE, "serve", "--workers", "2"), HOKM_PACE="1") as site:
            await _most_held(bench, site, "tables with bots on two workers", _alone)
    with tempfile.TemporaryDirectory() as folder:
        source = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=source, cwd=folder, check=True)
        # It is the one library that the site no longer uses.
        install = ("pip", "install", "-q", "--target", folder, "whitenoise==6.12.0")
        subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
        old = bench.server((sys.executable, "manage.py", "serve"), HOKM_PACE="1")
        old.cwd = folder
        async with old:
            first = await _most_held(bench, old, f"tables of {FIRST_RELEASE}", _alone)
    what = "Tables of a person and three bots"
    bench.report(
        f"{what}, against four people", f"{bots} and {people}", "0.8", bots >= 0.8 * people
    )
    bench.report(
        f"{what}, against {FIRST_RELEASE}", f"{bots} and {first}", "1.5", bots >= 1.5 * first
    )


async def an_evening(bench: Bench) -> None:
    async with bench.server(HOKM_PACE="1") as site:
        held = await _most_held(bench, site, "people", _fifty_people, each=50)
        bench.report("People that an evening's server holds", f"{held:,}")
        bench.report("Its memory at the end", f"{site.memory() / 2**20:.0f} MB")


async def _most_held(bench: Bench, site: Server, what: str, grow: Grow, each: int = 1) -> int:
    """The load grows until two trials in a row fail, since noise alone can fail one."""
    await site.until_warm(max(1, len(site.workers())))
    players, count, held, failed = Players(site), 0, 0, 0
    while failed < 2 and count < bench.count(5000):
        with Line(site.port) as line:
            for _ in range((STEP if count else 4 * STEP) // each):
                await grow(players, line)
                count += each
        trial = await players.trial(max(5, TRIAL_SECONDS * bench.scale))
        bench.report(f"{count:,} {what}", str(trial))
        held, failed = (count, 0) if trial.holds else (held, failed + 1)
    await players.leave()
    return held


async def _four_people(
    players: Players, line: Line, habits: Habits | None = None, circle: str = "/"
) -> str:
    people = await company(line)
    if circle != "/":
        for person in people:
            await person.do(line, f"{circle}join/")
            await _open_page(players, line, person, circle)
    code = await start_match(line, people, circle, **LONG_MATCH)
    for person in people:
        players.seat(person, code, habits)
    return code


async def _alone(players: Players, line: Line, habits: Habits | None = None) -> None:
    person = (await company(line, 1))[0]
    code = await start_match(line, [person], bot_level="strong", hints="on", **LONG_MATCH)
    players.seat(person, code, habits)


async def _fifty_people(players: Players, line: Line) -> None:
    """15 play alone, 12 at private tables, 8 in a circle and 8 in a tournament, and 7 look on."""
    for _ in range(15):
        await _alone(players, line, _LEARNING)
    codes = [await _four_people(players, line, _FLAKY) for _ in range(3)]
    keeper, organiser, *spectators = await company(line, 7)
    circle = (await keeper.do(line, "/circles/new/", name="Yalda")).headers["location"]
    await _open_page(players, line, keeper, circle)
    for _ in range(2):
        await _four_people(players, line, _FLAKY, circle)
    await _tournament(players, line, organiser)
    for person in spectators:
        players.seat(person, codes[0], _FLAKY)


async def _tournament(players: Players, line: Line, organiser: Person) -> None:
    """Its matches are of one hand, so that rounds follow each other during the trials."""
    plan = {"name": "Cup", "system": "duplicate", "rounds": 3, "hands": 1, "break_seconds": 0}
    path = (await organiser.do(line, "/tournaments/new/", **plan)).headers["location"]
    people = {f"Entrant {n}": await Person.arrive(line, f"Entrant {n}") for n in range(8)}
    for person in people.values():
        await person.do(line, f"{path}enter/")
    await organiser.do(line, f"{path}start/")
    await _open_page(players, line, organiser, path)
    state = json.loads((await line.request(f"{path}state.json", None, organiser.headers)).text)
    names = {entry["id"]: entry["names"] for entry in state["entries"]}
    for match in state["rounds"][0]:
        for name in (name for entry in match["entries"] for name in names[entry]):
            players.seat(people[name], match["table"].split("/")[2], _FLAKY)


async def _open_page(players: Players, line: Line, person: Person, path: str) -> None:
    socket = _SOCKET.search((await line.request(path, None, person.headers)).text)
    assert socket, path
    players.open_page(person, socket[1])
