"""Install the site into a clean environment outside the checkout, and play a match there."""

import argparse
import asyncio
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

from benchmarks.load.client import PATIENCE_SECONDS, Frame, Line, Person, start_match
from benchmarks.load.server import ROOT, Server
from tools.servers import clean_up_when_terminated

_ASSET = re.compile(r'"(/static/[^"#]+)')
_IMPORT = re.compile(r'(?:from|import) "(\.[^"]+)"')


def require(is_true: object, complaint: str) -> None:
    if not is_true:
        raise RuntimeError(complaint)


def build_wheel(folder: Path) -> str:
    """By way of the source archive, so that what is missing from that shows too."""
    build = [sys.executable, "-m", "build", "--outdir", folder, ROOT]
    done = subprocess.run(build, capture_output=True, text=True)
    require(done.returncode == 0, f"The build failed:\n{done.stdout}{done.stderr}")
    return str(next(folder.glob("*.whl")))


def install(source: str, folder: Path) -> str:
    """Return the path of the `hokm` command."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--quiet"]
    subprocess.run([*pip, "--disable-pip-version-check", "--no-compile", source], check=True)
    return str(folder / "bin/hokm")


async def fetch_assets(line: Line, page: str) -> set[str]:
    """All that a page names, and all that those scripts import."""
    wanted, fetched = set(_ASSET.findall(page)), set()
    while wanted:
        reply = await line.request(path := wanted.pop())
        require(reply.status == 200 and reply.text, f"{path} answered {reply.status}.")
        require("immutable" in reply.headers["cache-control"], f"{path} has no current hash.")
        fetched.add(path)
        wanted |= {urljoin(path, module) for module in _IMPORT.findall(reply.text)} - fetched
    return fetched


async def play_match(site: Server, line: Line, person: Person, game: str, **setup: object) -> None:
    code = await start_match(line, [person], game=game, bot_level="strong", **setup)
    page = (await line.request(f"/t/{code}/", headers=person.headers)).text
    require('dir="rtl"' in page and "امتیاز" in page, "The table is not in Persian.")
    assets = await fetch_assets(line, page)
    kinds = {Path(url).suffix for url in assets}
    require(kinds >= {".css", ".js", ".svg", ".woff2"}, "Assets are missing.")
    async with await person.watch(site.port, code) as socket:
        played = -1
        while True:
            frame = Frame.of(await asyncio.wait_for(socket.recv(), PATIENCE_SECONDS))
            if frame.stage == "match_over":
                break
            if frame.moves and frame.version > played:
                move, played = random.choice(frame.moves), frame.version
                await person.do(line, f"/t/{code}/move/", move=move, version=played)
    print(f"Played {game} in Persian against strong bots, with {len(assets)} static files.")


async def check(hokm: str, folder: Path) -> None:
    site = Server((hokm, "serve"), PYTHONPATH="")
    site.cwd = folder
    async with site:
        await site.until_warm()
        with Line(site.port) as line:
            person = await Person.arrive(line, "دریا", language="fa")
            await play_match(site, line, person, "hokm", match_target_points=2)
            await play_match(site, line, person, "pasur", players=2, match_target_points=21)
            await play_match(site, line, person, "shelem", jokers="true", match_target_points=100)
            for path in ("/", "/rules/", "/history/", "/stats/", "/admin/login/"):
                reply = await line.request(path, headers=person.headers)
                require(reply.status == 200, f"{path} answered {reply.status}.")
                await fetch_assets(line, reply.text)
        require(not await site.count("hokm_failed_steps_total"), "A bot failed.")
        print((await site.run(hokm, "audit")).strip())
        require(not any("Traceback" in line for line in site.log), "The server logged a traceback.")


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.check_wheel", description=__doc__)
    parser.add_argument("--git", action="store_true", help="install the last commit by its git URL")
    from_git = parser.parse_args().git
    with tempfile.TemporaryDirectory(prefix="hokm-install-") as name:
        folder = Path(name)
        source = f"git+{ROOT.as_uri()}" if from_git else build_wheel(folder / "dist")
        asyncio.run(check(install(source, folder / "venv"), folder))


if __name__ == "__main__":
    clean_up_when_terminated()
    main()
