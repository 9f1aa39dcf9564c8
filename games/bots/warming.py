"""Getting the compiled kernels ready without holding up a table."""

import threading

_warm = threading.Event()


def warm_up() -> None:
    _warm.set()


def is_warm() -> bool:
    return _warm.is_set()
