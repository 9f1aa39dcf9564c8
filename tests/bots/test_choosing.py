import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from games import bots
from games.bots import choose
from games.bots.levels import LEVELS, UnknownLevel
from games.bots.search import choose_by_policy
from tests.bots.positions import minimax, random_hand
from tests.rules.table import PASUR, cards, hokm, terms_for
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
    return [state.view(state.to_act) for state in random_hand(name, players, options, seed)[0][:-1]]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_every_level_has_a_legal_move_everywhere(level, name, players, options):
    for view in views_of(name, players, options):
        assert choose(level, view, seed=-(10**30), effort=0.01) in view.legal


def test_the_least_effort_still_gives_a_move():
    view = hokm().view(0)
    assert choose("expert", view, effort=1e-9) in view.legal


def test_with_time_for_only_a_guess_or_two_a_bot_goes_by_its_policy():
    views = [view for seed in range(6) for view in views_of("hokm", 4, {}, seed)]
    views = [view for view in views if view.trick and len(view.legal) > 2]
    same = [choose("strong", view, effort=0.05) == choose_by_policy(view) for view in views]
    assert sum(same) > 0.9 * len(views)


def test_a_position_with_one_possible_deal_is_solved_at_any_effort():
    for seed in range(20):
        state = random_hand("pasur", 2, {}, seed)[0][41]
        view = state.view(state.to_act)
        worths = {move: minimax(state.apply(view.seat, move), view.side) for move in view.legal}
        assert worths[choose("strong", view, effort=0.01)] == max(worths.values())


def test_a_pool_with_hundreds_of_captures_gets_an_answer():
    deck = cards("QS QH KS KH QD QC KD KC 5S 5H 7S 7H 5D 5C 7D 7C 9S 9H 9D 9C")
    deck += cards("JS JH 2S 2H JD JC 2D 2C") + tuple(r + s for r in "468T" for s in "SHDC")
    state = PASUR.deal(terms_for(PASUR, 2), deck + cards("AS AH 3S 3H AD AC 3D 3C"))
    while state.stock:
        legal = state.legal_moves()
        state = state.apply(
            state.to_act, next((move for move in legal if "J" in move.card), legal[0])
        )
    view = state.view(state.to_act)
    assert len(view.legal) > 300
    assert choose("strong", view) in view.legal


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
