import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from games import bots
from games.bots import choose
from games.bots.levels import LEVELS, UnknownLevel
from tests.bots.positions import random_hand
from tests.rules.table import hokm
from tests.setups import SETUPS

ROOT = Path(__file__).parents[2]


def python(code, **environment):
    command = [sys.executable, "-c", code]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def views_of(name, players, options, seed=0):
    return [it.view(it.to_act) for it in random_hand(name, players, options, seed)[0][:-1]]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_every_level_has_a_legal_move_everywhere(level, name, players, options):
    for view in views_of(name, players, options):
        assert choose(level, view, seed=-(10**30), effort=0.01) in view.legal


def test_the_least_effort_still_gives_a_move():
    view = hokm().view(0)
    assert choose("expert", view, effort=1e-9) in view.legal


def test_threads_get_the_answers_that_one_thread_gets():
    views = views_of("hokm", 4, {}) + views_of("pasur", 2, {})
    alone = [choose("strong", view, seed=3) for view in views]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda view: choose("strong", view, seed=3), views)) == alone


@pytest.mark.parametrize("level", ["random", "all-seeing", ""])
def test_only_the_three_levels_can_sit_at_a_table(level):
    with pytest.raises(UnknownLevel, match="casual, strong, expert"):
        choose(level, hokm().view(0))


@pytest.mark.parametrize("effort", [0, 1.5, float("nan")])
def test_effort_is_a_share(effort):
    with pytest.raises(ValueError, match="Effort"):
        choose("strong", hokm().view(0), effort=effort)


def test_a_seat_that_is_not_to_act_gets_no_move():
    with pytest.raises(ValueError, match="not this viewer's turn"):
        choose("casual", hokm().view(1))


def test_the_casual_bot_needs_no_compiler():
    code = (
        "import sys, games.bots; from tests.rules.table import hokm;"
        "games.bots.choose('casual', hokm().view(0));"
        "print({'numba', 'numpy'} & set(sys.modules), games.bots.is_warm())"
    )
    assert python(code) == "set() False"


def test_warming_up_leaves_the_compiling_to_a_child_and_none_for_later():
    code = """
import games.bots as bots
from numba.core.event import install_recorder
from tests.bots.test_choosing import SETUPS, views_of

with install_recorder("numba:compile") as compiling:
    bots.warm_up()
    with install_recorder("numba:compiler_lock") as loading:
        for view in (view for setup in SETUPS for view in views_of(*setup.values)):
            bots.choose("expert", view, effort=0.001)
print(bots.is_warm(), len(compiling.buffer), len(loading.buffer))
"""
    assert python(code) == "True 0 0"


def test_with_no_folder_to_write_to_the_kernel_is_cached_in_a_temporary_one(tmp_path):
    (blocked := tmp_path / "a-file").touch()
    code = (
        "import numpy; from games.bots.kernel import compiling, bits;"
        "compiling.entry(bits.above.py_func, 'any')(3);"
        "print(compiling.CACHE_FOLDER, len(list(compiling.CACHE_FOLDER.rglob('*.nbc'))))"
    )
    folder, files = python(code, NUMBA_CACHE_DIR=str(blocked), TMPDIR=str(tmp_path)).split()
    assert (Path(folder).is_relative_to(tmp_path), files) == (True, "1")
    assert list(tmp_path.iterdir()) == [blocked]
    assert not list(Path(bots.__file__).parent.rglob("*.nb[ci]"))
