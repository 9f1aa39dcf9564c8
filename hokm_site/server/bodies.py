"""How large a request may be."""

from games.rules.records import MAX_BYTES

LARGEST_BODY = 64 * 1024
LONGEST_MESSAGE = 4 * 1024
RECORD_UPLOAD = "/replay/"


def largest_body(path: str) -> int:
    """A record's upload has room for the record and for the form around it."""
    return MAX_BYTES + LARGEST_BODY if path == RECORD_UPLOAD else LARGEST_BODY
