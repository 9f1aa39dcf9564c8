"""How kernel functions are compiled, and where the machine code is kept."""

import atexit
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar

import numba
import platformdirs

from games.rules.registry import FOLDERS

Function = TypeVar("Function", bound=Callable[..., Any])

# Without numba's runtime nothing can allocate, so no array's references are ever counted.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INNER_OPTIONS = {**OPTIONS, "forceinline": True}
_COMPILED_SOURCES = ("bots/engine.py", "bots/table.py", "bots/policy.py", "bots/outlook.py")


def inner(function: Function) -> Function:
    """Compile a function that only other kernel functions call."""
    compiled: Function = numba.jit(function, no_cpython_wrapper=True, **INNER_OPTIONS)
    return compiled


def entry(function: Function, game: str) -> Function:
    """Compile a function for Python to call on one game's tables, with the GIL released."""
    # A name for each game gives each its own cache file, which racing processes cannot mix up.
    own = FunctionType(function.__code__, function.__globals__)
    own.__qualname__ = f"{function.__name__}_{game}"
    compiled: Function = numba.jit(own, nogil=True, cache=True, **OPTIONS)
    return compiled


def _cache_folder() -> Path:
    """Named after every compiled source: numba itself notices changes to one file only."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    for game in map(Path, FOLDERS.values()):
        sources += [game / name for name in _COMPILED_SOURCES if (game / name).exists()]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("hokm"), digest)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        scratch = tempfile.mkdtemp(prefix="hokm-kernels-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        # Child processes compile into the same place.
        os.environ["NUMBA_CACHE_DIR"] = scratch
        return Path(scratch, digest)
    return folder


CACHE_FOLDER = _cache_folder()
# Numba rereads a changed environment when it compiles, which would undo the setting below.
numba.core.config.reload_config()
numba.core.config.CACHE_DIR = str(CACHE_FOLDER)
