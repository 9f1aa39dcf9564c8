"""An event of bots in each system, while the server is killed again and again."""

import asyncio
import json
import random
from collections import Counter
from contextlib import suppress
from itertools import combinations
from typing import Any

from benchmarks.faults.players import Failure
from benchmarks.load.client import Line, Person
from benchmarks.load.server import MANAGE, Server

ENTRIES, HANDS = 7, 2
ROUNDS = {"knockout": 3, "round_robin": 7, "swiss": 4, "duplicate": 4}
ENDS_WITHIN_SECONDS = 300
_COUNT_TABLES = "from games.models import *; print(Table.objects.count(), Result.objects.count())"

State = dict[str, Any]


async def survive_kills(kills: int) -> str:
    """Every other kill comes just as a round ends. Events are started until the kills are done."""
    async with Server(HOKM_PACE="0.01") as site:
        with Line(site.port) as line:
            organiser = await Person.arrive(line, "Omid")
        paths, states = [], []
        for kill in range(kills):
            if all(state["stage"] == "over" for state in states):
                paths += [await _start(site, organiser, system) for system in ROUNDS]
            if kill % 2:
                await _until_a_round_ends(site, organiser, paths)
            await asyncio.sleep(random.uniform(0, 0.6))
            site.kill()
            site.start()
            await site.until_healthy()
            states = await _read(site, organiser, paths)
        try:
            async with asyncio.timeout(ENDS_WITHIN_SECONDS):
                while any(state["stage"] != "over" for state in states):
                    await asyncio.sleep(1)
                    states = await _read(site, organiser, paths)
        except TimeoutError:
            raise Failure("A tournament did not end.") from None
        matches = sum(map(_check, states))
        await site.run(*MANAGE, "audit")
        stored = (await site.run(*MANAGE, "shell", "-v", "0", "-c", _COUNT_TABLES)).split()
        if stored != [str(matches)] * 2:
            raise Failure(
                f"{matches} matches were paired, and the tables and results are {stored}."
            )
    return f"{len(states)} events and their {matches} matches ended correctly"


async def _start(site: Server, organiser: Person, system: str) -> str:
    plan = {"system": system, "rounds": ROUNDS[system], "hands": HANDS, "break_seconds": 0}
    game = {"players": 2, "hand_target_tricks": 2, "bot_level": "casual"}
    with Line(site.port) as line:
        made = await organiser.do(line, "/tournaments/new/", name=system, **plan, **game)
        path = made.headers["location"]
        await organiser.do(line, f"{path}bots/", count=ENTRIES)
        await organiser.do(line, f"{path}start/")
    return path


async def _read(site: Server, organiser: Person, paths: list[str]) -> list[State]:
    with Line(site.port) as line:
        replies = [
            await line.request(f"{path}state.json", None, organiser.headers) for path in paths
        ]
    return [json.loads(reply.text) for reply in replies]


async def _until_a_round_ends(site: Server, organiser: Person, paths: list[str]) -> None:
    def is_ending(state: State) -> bool:
        return state["stage"] == "play" and all(match["winner"] for match in state["rounds"][-1])

    with suppress(TimeoutError):
        async with asyncio.timeout(5):
            while not any(map(is_ending, await _read(site, organiser, paths[-len(ROUNDS) :]))):
                await asyncio.sleep(0.1)


def _check(state: State) -> int:
    """Returns the number of its matches."""
    system, rounds = state["system"], state["rounds"]
    played = [match for matches in rounds for match in matches if match["table"]]
    meetings = Counter(frozenset(match["entries"]) for match in played)
    wins = Counter(match["winner"] for matches in rounds for match in matches)
    points = {entry["id"]: entry["points"] for entry in state["entries"]}
    seated = [[entry for match in matches for entry in match["entries"]] for matches in rounds]
    holds = {
        "has its rounds": len(rounds) == ROUNDS[system],
        "has a winner of each match": None not in wins,
        "seats nobody twice": all(len(set(entries)) == len(entries) for entries in seated),
        "seats everybody": system == "knockout"
        or {len(entries) for entries in seated} == {ENTRIES},
        "has no repeat": system == "duplicate" or max(meetings.values()) == 1,
        "has all meet": system != "round_robin"
        or meetings.keys() == set(map(frozenset, combinations(points, 2))),
        "counts its points": abs(sum(points.values()) - len(rounds) * HANDS * ENTRIES / 2) < 0.1
        if system == "duplicate"
        else all(points[entry] == wins[entry] for entry in points),
    }
    if broken := [claim for claim, is_true in holds.items() if not is_true]:
        raise Failure(f"It is not true that the {system} event {broken[0]}: {state}")
    return len(played)
