"""A server in its own process, on loopback, with a data folder that is thrown away."""

import asyncio
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.samples import Sample

from benchmarks.load.client import Line
from tools.servers import free_port

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PATIENCE_SECONDS = 180
_TOKEN = "benchmark"


def total(samples: list[Sample], name: str, **labels: str) -> float:
    """A metric, summed over the labels that are not given."""
    chosen = (one for one in samples if one.name == name and labels.items() <= one.labels.items())
    return sum(sample.value for sample in chosen)


class Server:
    def __init__(self, command: Sequence[str] = (*MANAGE, "serve"), **environment: str) -> None:
        self.port = free_port()
        self.command = [*command, "--port", str(self.port)]
        self.folder = tempfile.TemporaryDirectory(prefix="hokm-benchmark-")
        # No setting of the shell's may point a benchmark at a real site.
        theirs = ("HOKM_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PROMETHEUS_")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(theirs)},
            "HOKM_DATA_DIR": self.folder.name,
            "HOKM_PACE": "0",
            "HOKM_RATE_LIMITS": "off",
            "HOKM_METRICS_TOKEN": _TOKEN,
            **environment,
        }
        self.cwd: Path | str = ROOT
        self.log: list[str] = []

    async def __aenter__(self) -> Self:
        self.start()
        try:
            await self.until_healthy()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, error_type: object = None, *args: object) -> None:
        if error_type:
            print(f"The server's last words:\n{''.join(self.log[-60:])}", file=sys.stderr)
        self.kill()
        self.folder.cleanup()

    def start(self) -> None:
        self.process = psutil.Popen(
            self.command,
            cwd=self.cwd,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        threading.Thread(target=self.log.extend, args=[self.process.stdout], daemon=True).start()

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            for process in (self.process, *self.process.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()

    def workers(self) -> list[psutil.Process]:
        found = []
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                if "hokm_site.server.worker" in child.cmdline():
                    found.append(child)
        return found

    async def run(self, *command: str) -> str:
        """Run a command on this server's data, and return what it printed."""
        done = await asyncio.to_thread(
            subprocess.run,
            command,
            cwd=self.cwd,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    async def health(self) -> int | None:
        with Line(self.port) as line, suppress(OSError):
            return (await line.request("/healthz")).status
        return None

    async def until_healthy(self) -> None:
        give_up = time.monotonic() + PATIENCE_SECONDS
        while await self.health() != 200:
            if self.process.poll() is not None or time.monotonic() > give_up:
                raise RuntimeError(f"The server is not well:\n{''.join(self.log[-40:])}")
            await asyncio.sleep(0.05)

    async def until_warm(self, processes: int = 1) -> None:
        """Wait for the bots to load, which takes time and memory that no move should pay for."""
        while await self.count("hokm_bots_ready") < processes:
            await asyncio.sleep(0.5)

    async def samples(self) -> list[Sample]:
        with Line(self.port) as line:
            reply = await line.request("/metrics", headers={"Authorization": f"Bearer {_TOKEN}"})
        families = text_string_to_metric_families(reply.text)
        return [sample for family in families for sample in family.samples]

    async def count(self, name: str, **labels: str) -> float:
        return total(await self.samples(), name, **labels)

    def memory(self) -> int:
        return sum(process.memory_info().rss for process in (self.process, *self.workers()))

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in (self.process, *self.workers()))
