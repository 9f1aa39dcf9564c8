"""SQLite connections whose checkpoints cannot overlap a commit, in any thread or process.

Before 3.51.3, SQLite can lose committed writes if one connection starts the write-ahead log (WAL)
afresh while another begins a checkpoint. So no connection checkpoints as it commits. Instead, a
thread in each process watches the log's size, and checkpoints while it holds the write lock. The
checkpoint that SQLite makes as the last connection closes is safe, since nobody else is there.
"""

import logging
import sqlite3
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from common import priority

logger = logging.getLogger(__name__)

WAL_BYTES = 4 * 1024 * 1024
LOOK_SECONDS = 0.25
LOCK_WAIT_SECONDS = 20
REST_AFTER_FAILURE_SECONDS = 10
TURN_WAIT_SECONDS = 1
# Each thread has a connection, and each connection these two caches. Larger ones would go on
# filling for hours. The system's own cache of the file is shared.
CACHE_KIB = 256
CACHED_STATEMENTS = 24

_watchers: dict[str, threading.Thread] = {}
_writer = threading.Lock()


class Connection(sqlite3.Connection):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turn = ExitStack()
        self.execute("PRAGMA wal_autocheckpoint = 0")
        # The file shrinks to this when the log starts afresh, so a larger one needs a checkpoint.
        self.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
        self.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        _, _, file = self.execute("PRAGMA database_list").fetchone()
        watcher = threading.Thread(target=_watch, args=[file], name="checkpoints", daemon=True)
        if file and _watchers.setdefault(file, watcher) is watcher:
            watcher.start()

    def wait_for_turn(self) -> None:
        """It is SQLite's own lock that keeps writers apart, so a long wait can be left to that."""
        self.end_turn()
        if _writer.acquire(timeout=TURN_WAIT_SECONDS):
            self._turn.callback(_writer.release)
            # Every move waits for this transaction, so it must not wait for pages.
            self._turn.enter_context(priority.urgent())

    def end_turn(self) -> None:
        self._turn.close()

    def commit(self) -> None:
        super().commit()
        self.end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self.end_turn()

    def close(self) -> None:
        self.end_turn()
        super().close()


def write_in_turn(execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
    """Wraps a query. SQLite polls a busy lock ever more slowly, so newcomers would overtake."""
    if not sql.startswith("BEGIN"):
        return execute(sql, params, many, context)
    connection = context["connection"].connection
    connection.wait_for_turn()
    try:
        return execute(sql, params, many, context)
    except BaseException:
        connection.end_turn()
        raise


def checkpoint(file: str) -> None:
    """The modes that take the write lock themselves go on without it when it is busy."""
    with _connect(file) as writer, _connect(file) as copier:
        writer.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA synchronous = FULL")
        # The second pass copies what a brief reader held back from the first.
        for _ in range(2):
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        writer.rollback()


def _connect(file: str) -> closing[sqlite3.Connection]:
    address = f"{Path(file).as_uri()}?mode=rw"
    return closing(sqlite3.connect(address, LOCK_WAIT_SECONDS, isolation_level=None, uri=True))


def _watch(file: str) -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        try:
            with suppress(FileNotFoundError):
                if Path(f"{file}-wal").stat().st_size > WAL_BYTES:
                    checkpoint(file)
        except (sqlite3.Error, OSError) as error:
            logger.warning("SQLite's log could not be checkpointed: %s", error)
            time.sleep(REST_AFTER_FAILURE_SECONDS)
