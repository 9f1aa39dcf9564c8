"""Holding what people sent against what the database kept."""

import json
import sys
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from benchmarks.faults.players import Crowd, Failure, Sent
from benchmarks.load.server import MANAGE, Server

SAVED, MOVED_ON, DATABASE_AWAY = 204, 409, 503


class Stored(NamedTuple):
    seat: int
    move: str
    by_bot: bool


def differences(sent: Mapping[int, list[Sent]], stored: Mapping[int, Stored]) -> Iterator[str]:
    for version in sorted(sent.keys() | stored.keys()):
        tries, kept = sent.get(version, []), stored.get(version)
        saved = [move for move in tries if move.status == SAVED]
        # With no answer, or a database that failed as it committed, a move may be in or not.
        possible = [move[:2] for move in tries if move.status in (SAVED, DATABASE_AWAY, None)]
        if odd := {move.status for move in tries} - {SAVED, MOVED_ON, DATABASE_AWAY, None}:
            yield f"version {version}: a legal move was answered with {odd}"
        if len(saved) > 1:
            yield f"version {version}: two moves were acknowledged"
        if saved and kept != (*saved[0][:2], False):
            yield f"version {version}: {saved[0].move!r} was acknowledged, and {kept} is stored"
        if kept and not kept.by_bot and kept[:2] not in possible:
            yield f"version {version}: {kept} is stored, and nobody's request made it"


async def settle(site: Server, crowd: Crowd) -> str:
    """Stop the site, check everything, and return a summary. Raises `Failure`."""
    site.kill()
    everything = json.loads(await site.run(sys.executable, "-m", "benchmarks.faults.stored"))
    faults, unacknowledged = [], 0
    for match in (match for party in crowd.parties for match in party.matches):
        stored = {int(at): Stored(*row) for at, row in everything.get(match.code, {}).items()}
        faults += [f"Table {match.code}, {fault}" for fault in differences(match.sent, stored)]
        acknowledged = {
            at for at, tries in match.sent.items() if SAVED in (move.status for move in tries)
        }
        unacknowledged += sum(not stored[at].by_bot for at in stored.keys() - acknowledged)
    # Only the bot that was made to fail has cause for one.
    if any("Traceback" in line and "bot failed" not in why for why, line in pairwise(site.log)):
        faults.append(f"The server logged a traceback:\n{''.join(site.log)}")
    if faults:
        raise Failure("\n".join(faults))
    audit, answers = (await site.run(*MANAGE, "audit")).strip(), crowd.answers
    return (
        f"{answers[SAVED]:,} acknowledged moves, each stored once; "
        f"{unacknowledged} stored whose answer was lost; "
        f"{answers[MOVED_ON]:,} refused as late, {answers[DATABASE_AWAY]:,} as unsaved. {audit}"
    )
