"""The backend, which Django finds by this module's name.

PgBouncer gives each transaction whichever connection is free, so nothing here outlasts one.
"""

import logging
import weakref
from collections.abc import Callable
from functools import cache, partial
from typing import Any, ClassVar

from django.db.backends.postgresql import base
from psycopg import OperationalError

from hokm_site.postgresql.pool import Pool

logger = logging.getLogger(__name__)

MOST_CONNECTIONS = 10
PATIENCE_SECONDS = 10
_NO_TIME_OUTS = "SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"


class DatabaseWrapper(base.DatabaseWrapper):
    has_time_outs = True
    """While this is off, each transaction lifts them for itself."""
    _shared: ClassVar[Pool | None] = None
    _give_back: Callable[[], None] | None = None

    @classmethod
    def share_connections(cls) -> None:
        """For a process with many threads. From now on, closing a connection gives it back."""
        cls._shared = cls._shared or Pool(MOST_CONNECTIONS, PATIENCE_SECONDS)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self._shared is None:
            return self._connect(conn_params)
        lent = self._shared.take(partial(self._connect, conn_params))
        # A thread that ends without closing it must not cost the process a connection for good.
        self._give_back = weakref.finalize(self, self._shared.give_back, lent)
        return lent

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit and not self.has_time_outs:
            with self.wrap_database_errors:
                self.connection.execute(_NO_TIME_OUTS)

    def chunked_cursor(self) -> Any:
        """`iterator()` keeps its rows on the server only within a transaction."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    def _close(self) -> None:
        """This is the half of `close` that each of Django's backends fills in."""
        if self._give_back:
            self.connection = None
            self._give_back()
        else:
            self.connection.close()

    def _connect(self, parameters: dict[str, Any]) -> Any:
        try:
            return super().get_new_connection(parameters)
        except OperationalError as error:
            if "unsupported startup parameter" not in str(error):
                raise
        _warn_of_lost_options()
        return super().get_new_connection(parameters | {"options": ""})


@cache
def _warn_of_lost_options() -> None:
    logger.warning(
        "PgBouncer does not pass on the time-outs for locks and idle transactions. Set them in "
        "its connect_query, and add `options` to its ignore_startup_parameters."
    )
