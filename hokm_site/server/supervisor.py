"""Keeps several workers alive on one listening socket."""

import fcntl
import logging
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from prometheus_client.multiprocess import mark_process_dead

logger = logging.getLogger(__name__)

# A worker that cannot start is tried again no faster than this.
SHORTEST_LIFE_SECONDS = 2
STOP_WITHIN_SECONDS = 15
_PACKAGES = str(Path(__file__).resolve().parents[2])


class _Worker:
    def __init__(self, listener: socket.socket, counts_dir: str) -> None:
        search_path = os.pathsep.join(filter(None, (_PACKAGES, os.environ.get("PYTHONPATH"))))
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "hokm_site.server.worker", str(listener.fileno())],
            env=os.environ | {"PYTHONPATH": search_path, "PROMETHEUS_MULTIPROC_DIR": counts_dir},
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            # Ctrl-C is for the supervisor, which passes it on.
            start_new_session=True,
        )

    def needs_replacing(self) -> bool:
        is_dead = self.process.poll() is not None
        return is_dead and time.monotonic() - self.started_at > SHORTEST_LIFE_SECONDS

    def reap(self, by: float) -> None:
        try:
            self.process.communicate(timeout=max(0, by - time.monotonic()))
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


@contextmanager
def _counts_folder() -> Iterator[str]:
    """Where workers keep their metrics. systemd clears /tmp of old files, but spares a lock."""
    with tempfile.TemporaryDirectory(prefix="hokm-metrics-") as folder:
        lock = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield folder
        finally:
            os.close(lock)


def supervise(listener: socket.socket, count: int) -> None:
    """Return once a signal has come and every worker has stopped."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    with _counts_folder() as counts_dir:
        workers = [_Worker(listener, counts_dir) for _ in range(count)]
        while not stopping.is_set():
            time.sleep(0.1)
            # Whatever removed it in spite of the lock must not keep workers from starting.
            with suppress(OSError):
                Path(counts_dir).mkdir(mode=0o700, parents=True)
            for place, worker in enumerate(workers):
                if worker.needs_replacing():
                    ended = worker.process
                    logger.warning(
                        "Worker %s ended with %s. Replacing it.", ended.pid, ended.poll()
                    )
                    worker.reap(by=time.monotonic() + 1)
                    mark_process_dead(ended.pid, counts_dir)  # type: ignore[no-untyped-call]
                    workers[place] = _Worker(listener, counts_dir)
        listener.close()
        for worker in workers:
            worker.process.terminate()
        by = time.monotonic() + STOP_WITHIN_SECONDS
        for worker in workers:
            worker.reap(by)
