"""Install Hokm with another Python, then play, crash, restart, back up and restore.

    python -m tools.smoke python3.13
    python -m tools.smoke --without-numba python3.13
    python -m tools.smoke wine python.exe

This script itself needs only `websockets`, and runs on any system.
"""

import argparse
import asyncio
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from benchmarks.load.client import PATIENCE_SECONDS, Frame, Line, Person, start_match

ROOT = Path(__file__).resolve().parents[1]
COMPILING_SECONDS = 900
NAME = "دریا"
CROWD = 600
_IN_ITS_OWN_GROUP: dict[str, Any] = (
    {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    if sys.platform == "win32"
    else {"process_group": 0}
)
_HOKM = "from hokm_site.cli import main; main()"
_DESCRIBE = "import platform as p; print('Python', p.python_version(), 'on', p.platform())"


def require(is_true: object, complaint: str) -> None:
    if not is_true:
        raise SystemExit(f"FAILED. {complaint}")


class Installation:
    def __init__(self, python: list[str], folder: Path) -> None:
        theirs = ("HOKM_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PYTHON")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(theirs)},
            "HOKM_DATA_DIR": str(folder / f"data of {NAME}"),
            "HOKM_PACE": "0",
            "HOKM_METRICS_TOKEN": "smoke",
            "NUMBA_CACHE_DIR": str(folder / "kernels"),
        }
        self.python, self.folder = python, folder

    def install(self, without_numba: bool) -> None:
        self.run("-m", "venv", "venv")
        windows = self.folder / "venv/Scripts/python.exe"
        own = windows if windows.exists() else self.folder / "venv/bin/python"
        self.python = [*self.python[:-1], str(own)]
        self.run("-m", "pip", "install", "--quiet", "--no-compile", str(ROOT))
        if without_numba:
            self.run("-m", "pip", "uninstall", "--yes", "numba", "llvmlite")

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [*self.python, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            **_IN_ITS_OWN_GROUP,
        )

    def run(self, *arguments: str, status: int = 0) -> str:
        process = self.start(*arguments)
        said, _ = process.communicate()
        require(process.returncode == status, f"{arguments} gave {process.returncode}:\n{said}")
        return said.strip()

    def hokm(self, *arguments: str, status: int = 0) -> str:
        return self.run("-c", _HOKM, *arguments, status=status)


class Site:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        self.process, self.log = process, [process.stdout.readline()]
        threading.Thread(target=self.log.extend, args=[process.stdout], daemon=True).start()
        address = re.search(r"Hokm is at .*:(\d+)/", self.log[0])
        self.port = int(address[1]) if address else 0

    async def get(self, path: str, headers: dict[str, str]) -> str:
        with Line(self.port) as line:
            reply = await line.request(path, headers=headers)
        require(reply.status == 200, f"{path} answered {reply.status}.")
        return reply.text

    async def metrics(self) -> str:
        return await self.get("/metrics", {"Authorization": "Bearer smoke"})

    def interrupt(self) -> None:
        """As a terminal does, to the whole group: a Windows environment's Python is a launcher."""
        if sys.platform == "win32":
            self.process.send_signal(signal.CTRL_BREAK_EVENT)
        else:
            os.killpg(self.process.pid, signal.SIGINT)
        require(self.process.wait(PATIENCE_SECONDS) == 0, "Ctrl-C did not stop it cleanly.")


@asynccontextmanager
async def serving(hokm: Installation) -> AsyncIterator[Site]:
    """Whatever still runs at the end is killed, as in a crash."""
    site = Site(hokm.start("-c", _HOKM, "serve", "--port", "0"))
    try:
        if not site.port:
            site.process.wait(PATIENCE_SECONDS)
        require(site.port, "It did not start.")
        yield site
        require(not any("Traceback" in line for line in site.log), "It logged a traceback.")
    except BaseException:
        print("".join(site.log), file=sys.stderr)
        raise
    finally:
        site.process.kill()
        site.process.wait()


async def play(site: Site, person: Person, code: str, moves: int) -> Frame:
    """Make this many moves, or end the match. Returns the frame in which it stopped."""
    async with await person.watch(site.port, code) as socket:
        played = -1
        while True:
            frame = Frame.of(await asyncio.wait_for(socket.recv(), PATIENCE_SECONDS))
            is_my_turn = frame.moves and frame.version > played
            if frame.stage == "match_over" or (is_my_turn and not moves):
                return frame
            if is_my_turn:
                move, played, moves = random.choice(frame.moves), frame.version, moves - 1
                with Line(site.port) as line:
                    await person.do(line, f"/t/{code}/move/", move=move, version=played)


async def look_around(site: Site, person: Person, code: str) -> None:
    for path in ("/", f"/t/{code}/", f"/t/{code}/hands/1/", "/history/", "/stats/", "/rules/"):
        page = await site.get(path, person.headers)
        require('dir="rtl"' in page, f"{path} is not in Persian.")
        for asset in set(re.findall(r'"(/static/[^"#]+)', page)):
            await site.get(asset, {})


async def outlast_a_crowd(site: Site) -> None:
    """More connections than Windows lets one process watch. Some may be turned away."""
    with ExitStack() as lines:
        for _ in range(CROWD):
            with suppress(OSError):
                await lines.enter_context(Line(site.port)).request("/alive")
    async with asyncio.timeout(PATIENCE_SECONDS):
        while site.process.poll() is None:
            with suppress(OSError):
                await site.get("/healthz", {})
                return
    require(False, f"{CROWD} connections ended it.")


async def check(hokm: Installation) -> None:
    async with serving(hokm) as site:
        await site.metrics()
        has_numba = not any("numba" in line for line in site.log)
        async with asyncio.timeout(COMPILING_SECONDS):
            while has_numba and "hokm_bots_ready 1" not in await site.metrics():
                await asyncio.sleep(1)
        refusal = hokm.hokm("serve", "--port", "0", status=1)
        require("already running" in refusal and NAME in refusal, f"A second site said: {refusal}")
        with Line(site.port) as line:
            person = await Person.arrive(line, NAME, language="fa")
            code = await start_match(line, [person], bot_level="strong", match_target_points=1)
        left_at = await play(site, person, code, moves=4)
        require("hokm_failed_steps_total 0" in await site.metrics(), "A bot failed.")
    print(f"Played against {'strong' if has_numba else 'casual'} bots, and was killed.")

    async with serving(hokm) as site:
        found = await play(site, person, code, moves=0)
        require(found[:3] == left_at[:3], "The table is not as it was left.")
        await play(site, person, code, moves=1000)
        await look_around(site, person, code)
        await outlast_a_crowd(site)
        print(f"Restarted, ended the hand, and outlasted {CROWD} connections.")
        print(hokm.hokm("backup", "site.gz"))
        site.interrupt()

    hokm.environment["HOKM_DATA_DIR"] = str(hokm.folder / "restored")
    print(hokm.hokm("restore", "site.gz"))
    print(hokm.hokm("audit"))
    async with serving(hokm) as site:
        require(NAME in await site.get(f"/t/{code}/", person.headers), "The login was lost.")
        site.interrupt()


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.smoke", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("python", nargs="+", help="the command that runs the other Python")
    parser.add_argument("--without-numba", action="store_true", help="uninstall numba first")
    parser.add_argument("--installed", action="store_true", help="that Python already has Hokm")
    arguments = parser.parse_args()
    # A shell's background job ignores Ctrl-C, and the site would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    python = [str(Path(word).absolute()) if os.sep in word else word for word in arguments.python]
    with tempfile.TemporaryDirectory(prefix="hokm-smoke-", ignore_cleanup_errors=True) as folder:
        hokm = Installation(python, Path(folder))
        try:
            print(hokm.run("-c", _DESCRIBE))
        except OSError as error:
            sys.exit(f"Cannot run {python[0]}: {error.strerror}.")
        if not arguments.installed:
            hokm.install(arguments.without_numba)
        asyncio.run(check(hokm))
    print("All is well.")


if __name__ == "__main__":
    main()
