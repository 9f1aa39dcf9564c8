"""Why the server closes a socket. A message over the limit gets the standard 1009."""

from enum import IntEnum


class Goodbye(IntEnum):
    TRY_AGAIN = 4000
    NOT_UNDERSTOOD = 4400
    LOGGED_OUT = 4401
    NOT_ADMITTED = 4403
    TOO_MANY_SOCKETS = 4429
    TABLE_IS_FULL = 4430


REASONS = {
    Goodbye.TRY_AGAIN: "Connect again.",
    Goodbye.NOT_UNDERSTOOD: "Only the text 'ping' is read. POST your moves.",
    Goodbye.LOGGED_OUT: "Log in on the site first.",
    Goodbye.NOT_ADMITTED: "There is no such table for you.",
    Goodbye.TOO_MANY_SOCKETS: "You have too many tables open. Close a tab, and try again.",
    Goodbye.TABLE_IS_FULL: "This table has as many spectators as it can take.",
}
