"""A few connections that all of a process's threads share.

psycopg's own pool connects in the background, with ever longer pauses. While the database is away,
each request would wait out a time-out and never learn the cause, and the site would come back
later than the database. Here a thread that finds no idle connection opens one itself.
"""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any

from psycopg import Connection, OperationalError
from psycopg.pq import TransactionStatus


class Pool:
    def __init__(self, size: int, patience: float) -> None:
        self._size, self._patience = size, patience
        # Unlike a semaphore, this is safe to use from the garbage collector.
        self._places: SimpleQueue[None] = SimpleQueue()
        for _ in range(size):
            self._places.put(None)
        self._idle: list[Connection[Any]] = []

    def take(self, connect: Callable[[], Connection[Any]]) -> Connection[Any]:
        try:
            self._places.get(timeout=self._patience)
        except Empty:
            raise OperationalError(
                f"This process's {self._size} connections were all busy for {self._patience} s."
            ) from None
        try:
            return self._take_idle() or connect()
        except BaseException:
            self._places.put(None)
            raise

    def give_back(self, connection: Connection[Any]) -> None:
        # One that is broken, or in a transaction, is of no use to the next thread.
        if connection.info.transaction_status == TransactionStatus.IDLE:
            self._idle.append(connection)
        else:
            connection.close()
        self._places.put(None)

    def _take_idle(self) -> Connection[Any] | None:
        while True:
            try:
                connection = self._idle.pop()
            except IndexError:
                return None
            if _is_open(connection):
                return connection
            connection.close()


def _is_open(connection: Connection[Any]) -> bool:
    """It only reads what has arrived, so unlike a query it costs no round trip."""
    try:
        # A server that hangs up may first say why, and only the next read finds the end.
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except OperationalError:
        return False
    return True
