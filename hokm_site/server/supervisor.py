"""Keeps several workers alive on one listening socket, and renews them in turn on SIGHUP."""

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
# After an upgrade, the first new worker compiles the bots, on a machine that is busy.
READY_WITHIN_SECONDS = 600
_LOOK_SECONDS = 0.1
_PACKAGES = str(Path(__file__).resolve().parents[2])


class _Worker:
    def __init__(self, listener: socket.socket, counts_dir: str, *flags: str) -> None:
        search_path = os.pathsep.join(filter(None, (_PACKAGES, os.environ.get("PYTHONPATH"))))
        module = ["-P", "-m", "hokm_site.server.worker"]
        self.started_at, self._counts_dir = time.monotonic(), counts_dir
        self._line, workers_end = socket.socketpair()
        self._line.setblocking(False)
        with workers_end:
            self.process = subprocess.Popen(
                [sys.executable, *module, str(listener.fileno()), *flags],
                env=os.environ
                | {"PYTHONPATH": search_path, "PROMETHEUS_MULTIPROC_DIR": counts_dir},
                stdin=workers_end.fileno(),
                pass_fds=[listener.fileno()],
                # Ctrl-C is for the supervisor, which passes it on.
                start_new_session=True,
            )

    @property
    def age(self) -> float:
        return time.monotonic() - self.started_at

    def is_ready(self) -> bool:
        with suppress(BlockingIOError):
            return bool(self._line.recv(1, socket.MSG_PEEK))
        return False

    def is_dead(self) -> bool:
        return self.process.poll() is not None

    def reap(self, by: float) -> None:
        try:
            self.process.wait(max(0, by - time.monotonic()))
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._line.close()
        mark_process_dead(self.process.pid, self._counts_dir)  # type: ignore[no-untyped-call]


class _Supervisor:
    def __init__(self, listener: socket.socket, counts_dir: str) -> None:
        self.stopping, self.renewing = threading.Event(), threading.Event()
        self._listener, self._counts_dir = listener, counts_dir
        self._workers: list[_Worker] = []

    def run(self, count: int) -> None:
        self._workers = [_Worker(self._listener, self._counts_dir) for _ in range(count)]
        while self._keep_watch():
            if self.renewing.is_set():
                self.renewing.clear()
                if all(map(self._renew, range(count))):
                    logger.info("All %s workers have been restarted.", count)
        self._listener.close()
        _stop(*self._workers)

    def _keep_watch(self) -> bool:
        """Pause, and replace the dead. False once it is time to stop."""
        time.sleep(_LOOK_SECONDS)
        # Whatever removed it in spite of the lock must not keep workers from starting.
        with suppress(OSError):
            Path(self._counts_dir).mkdir(mode=0o700, parents=True)
        for place, worker in enumerate(self._workers):
            if worker.is_dead() and worker.age > SHORTEST_LIFE_SECONDS:
                ended = worker.process
                logger.warning("Worker %s ended with %s. Replacing it.", ended.pid, ended.poll())
                _stop(worker)
                self._workers[place] = _Worker(self._listener, self._counts_dir)
        return not self.stopping.is_set()

    def _renew(self, place: int) -> bool:
        """The old worker stops only when the new one serves, so the site is never one short."""
        new = _Worker(self._listener, self._counts_dir, "--successor")
        while not new.is_ready():
            if new.is_dead() or new.age > READY_WITHIN_SECONDS:
                logger.error("A new worker did not start, so the old ones go on.")
            elif self._keep_watch():
                continue
            _stop(new)
            return False
        old, self._workers[place] = self._workers[place], new
        _stop(old)
        return not self.stopping.is_set()


def _stop(*workers: _Worker) -> None:
    for worker in workers:
        worker.process.terminate()
    by = time.monotonic() + STOP_WITHIN_SECONDS
    for worker in workers:
        worker.reap(by)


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
    """Return once SIGINT or SIGTERM has come and every worker has stopped."""
    with _counts_folder() as counts_dir:
        supervisor, had_terminal = _Supervisor(listener, counts_dir), os.isatty(2)

        def hang_up(*_: object) -> None:
            # A terminal that is closed sends this signal too, and that must still stop the site.
            has_lost_terminal = had_terminal and not os.isatty(2)
            (supervisor.stopping if has_lost_terminal else supervisor.renewing).set()

        signal.signal(signal.SIGHUP, hang_up)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: supervisor.stopping.set())
        supervisor.run(count)
