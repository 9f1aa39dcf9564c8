"""Getting the compiled kernels ready without holding up a table."""

import logging
import subprocess
import sys
import threading
from importlib import import_module
from pathlib import Path

from games.rules import compiler
from games.rules.chance import Chance
from games.rules.match import opening_terms
from games.rules.registry import PLUGINS

logger = logging.getLogger(__name__)

_IN_A_CHILD = (
    "import sys; sys.path.insert(0, sys.argv[1]);"
    "from games.bots.warming import load_kernels; load_kernels()"
)
_warming = threading.Lock()
_warm = threading.Event()


def warm_up() -> None:
    """Block until `strong` and `expert` can answer at once. Without numba they never can."""
    with _warming:
        if _warm.is_set() or not compiler.is_available():
            return
        try:
            # This settles the cache's folder, which the child must share.
            import_module("games.bots.kernel.compiling")
        except (ImportError, OSError) as error:
            logger.error("Every bot plays as `casual`, because numba does not load: %s", error)
            compiler.note_failure()
            return
        # Compiling holds the GIL for seconds on end. A child fills the cache, and we only load it.
        command = [sys.executable, "-c", _IN_A_CHILD, str(Path(__file__).parents[2])]
        try:
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            logger.warning("The bots compile in this process, since a child could not: %s", error)
        load_kernels()
        _warm.set()


def is_warm() -> bool:
    return _warm.is_set()


def load_kernels() -> None:
    """Play a hand of every game, which compiles or loads all that a search needs."""
    from games.bots import search

    for game in (plugin.rules for plugin in PLUGINS.values() if plugin.engine):
        for players in game.player_counts:
            terms = opening_terms(players, game.options_type.parse({}, players), first=0)
            state = game.deal(terms, game.shuffle(players, Chance("warm-up")))
            while (seat := state.to_act) is not None:
                move = search.choose(state.view(seat), search.STYLES["strong"], seed=0, effort=0.01)
                state = state.apply(seat, move)
