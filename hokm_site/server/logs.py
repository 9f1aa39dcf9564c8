"""What the log must not hold."""

import logging
import re

_LOGIN_LINK = re.compile(r"/in/\w+")


class Formatter(logging.Formatter):
    """A failed request is logged with its address, and that of a login link is a secret."""

    def format(self, record: logging.LogRecord) -> str:
        return _LOGIN_LINK.sub("/in/TOKEN", super().format(record))
